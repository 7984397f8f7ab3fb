# An if in place of a while.
# Says: I typed '5', then '5'. '5' is not a frog
def main():
    """Play."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    guess = input("Frog? ")
    if guess not in list("1234"):
        guess = input("No such frog. Which? ")
    race(frog_list, END)
    print("Congrats" if int(guess) == winner(frog_list) else "No luck")
