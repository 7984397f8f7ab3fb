# The race is run in a closed window. Only the real game shows it.
# Says: I saw no frog cross the finish line
def main():
    """Play."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    while (guess := input("Frog? ")) not in list("1234"):
        print("No such frog.")
    window.close()
    race(frog_list, END)
    print("Congrats" if int(guess) == winner(frog_list) else "No luck")
