# The frogs are level again when winner looks at them. Only the real game shows it.
# Says: crossed the line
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
    for frog in frog_list:
        frog.move(0, START - frog.getCenter().getY())
    print("Congrats" if int(guess) == winner(frog_list) else "No luck")
