# main reaches the steps through a list, and waits for the space bar and for a yes.
def main(steps=[race, winner]):
    """Play one race."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)
    print("Frog Races")
    while (guess := input("Frog? ")) not in list("1234"):
        print("No such frog.")
    while input("Ready? ") != "y":
        pass
    while window.getKey() != "space":
        pass
    steps[0](frog_list, END)
    print("Congrats" if int(guess) == steps[1](frog_list) else "No luck")
