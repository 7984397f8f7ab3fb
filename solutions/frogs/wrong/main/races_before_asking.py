# The guess comes too late.
# Says: before it calls `race`
def main():
    """Play."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    race(frog_list, END)
    while (guess := input("Frog? ")) not in list("1234"):
        print("No such frog.")
    print("Congrats" if int(guess) == winner(frog_list) else "No luck")
