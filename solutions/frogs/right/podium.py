# The winner jumps to a podium and the others leave, before the message is printed.
def main():
    """Play one race."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    while (guess := input("Frog? ")) not in list("1234"):
        print("No such frog.")
    race(frog_list, END)
    first = winner(frog_list)
    for number, frog in enumerate(frog_list, 1):
        if number == first:
            frog.move(WIDTH / 2 - frog.getCenter().getX(), -250)
        else:
            frog.undraw()
    print("Congrats" if int(guess) == first else "No luck")
