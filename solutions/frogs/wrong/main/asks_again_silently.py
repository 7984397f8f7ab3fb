# It never says what was wrong.
# Says: '5' is not a frog. I expected to be told so
def main():
    """Play."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    while (guess := input("Frog? ")) not in list("1234"):
        pass
    race(frog_list, END)
    print("Congrats" if int(guess) == winner(frog_list) else "No luck")
