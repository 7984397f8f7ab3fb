# `in` on a string lets in 12 and the empty line.
# Says: '12' is not a frog
def main():
    """Play."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    while (guess := input("Frog? ")) not in "1234":
        print("No such frog.")
    race(frog_list, END)
    print("Congrats" if int(guess) == winner(frog_list) else "No luck")
