# The def and the call are misspelt alike, so the program runs.
# Says: Rename that to `winner`
def Winer(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    return heights.index(max(heights)) + 1


def main():
    """Play."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    while (guess := input("Frog? ")) not in list("1234"):
        print("No such frog.")
    race(frog_list, END)
    print("Congrats" if int(guess) == Winer(frog_list) else "No luck")
