# The guess is still a string.
# Says: the string '4'. `winner` returned the number 4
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
    print("Congrats" if guess == winner(frog_list) else "No luck")
