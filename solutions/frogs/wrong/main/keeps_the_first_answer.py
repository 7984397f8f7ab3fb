# The answer that follows a bad one is tested, but the first is compared.
# Says: The guess is the last answer
def main():
    """Play."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    guess = answer = input("Frog? ")
    while answer not in list("1234"):
        answer = input("No such frog. Which? ")
    race(frog_list, END)
    print("Congrats" if guess == str(winner(frog_list)) else "No luck")
