# main waits for a click on a button, and complains in the window.
from graphics import Text
from graphics_ext import Button


def main():
    """Play one race."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START - 10, WIDTH)
    notice = Text(Point(350, 300), "").draw(window)
    print("Pick a frog, then press Go.")
    while (guess := input("> ")) not in list("1234"):
        notice.setText(f"There is no frog {guess}")
    go = Button(Point(350, 400), 80, 30, "Go").draw(window)
    while not go.contains(window.getMouse()):
        pass
    race(frog_list, END)
    print("congrats" if int(guess) == winner(frog_list) else "no luck")
