# The width parameter is gone.
# Says: def move_to_starting_line(frog_list, start, width):
def move_to_starting_line(frog_list, start, *, window=None):
    """Line up."""
    for index, frog in enumerate(frog_list):
        frog.move(WIDTH * (index + 1) / 5, start - RADIUS)


def main():
    """Calls it the same way."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START)
    print("Frog Races")
    while (guess := input("Frog? ")) not in list("1234"):
        print("No such frog.")
    race(frog_list, END)
    print("Congrats" if int(guess) == winner(frog_list) else "No luck")
