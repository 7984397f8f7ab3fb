"""Given code: the window, its text box and its button. The handout says how to use them."""

import time

from frosty_art import HEIGHT, WIDTH, Frosty, Prize, World
from graphics import Entry, GraphWin, Point, Text
from graphics_ext import Button

PANEL = 440
LEFT, MIDDLE = WIDTH + 30, WIDTH + PANEL / 2
INK, SOFT_INK, ACCENT = "#1f2d44", "#5a6b84", "#b3343c"
ROWS = {
    "length": "Word length",
    "guesses": "Guesses",
    "wrong": "Wrong guesses",
    "right": "Right answers",
    "letters": "Letters guessed",
    "started": "Started",
    "last_played": "Last played",
}
displays = []  # all that have been made, so that the checks can see what main adds to one


def make_display() -> dict:
    """Open the window, and return a dict of the things in it."""
    # With autoflush off, all the changes for one guess appear together.
    window = GraphWin("Frosty", WIDTH + PANEL, HEIGHT, autoflush=False)
    window.setBackground("#f6faff")
    display = {"window": window, "snowman": Frosty(World(window)).draw(window)}

    _text(window, MIDDLE, 36, 15, "Find the word before Frosty is built!").setStyle("bold")
    display["word"] = _text(window, MIDDLE, 100, 20)
    display["word"].setFace("courier")
    display["word"].setStyle("bold")
    display["hint"] = _text(window, MIDDLE, 150, 13)
    display["hint"].setStyle("italic")
    display["message"] = _text(window, MIDDLE, 292, 14, color=ACCENT)
    for row, (key, caption) in enumerate(ROWS.items()):
        y = 364 + 34 * row
        _text(window, LEFT, y, 12, caption, SOFT_INK, anchor="w")
        display[key] = _text(window, LEFT + 135, y, 12, anchor="w")

    display["box"] = Entry(Point(MIDDLE - 75, 216), 4)
    display["box"].setSize(22)
    display["box"].setFill("white")
    display["box"].draw(window)
    display["button"] = Button(Point(MIDDLE + 55, 216), 130, 42, "Submit")
    display["button"].setFill("#2f6fb3")
    display["button"].setOutline("#2f6fb3")
    display["button"].setTextColor("white")
    display["button"].draw(window)
    displays.append(display)
    return display


def wait_for_guess(display: dict) -> str | None:
    """Wait for the button or Return. Return what was in the box, or None if the window closed."""
    window = display["window"]
    if window.isOpen() and "submitted" not in display:
        _listen(display)
    while window.isOpen() and not display["submitted"]:
        time.sleep(0.04)
        window.update()
    return display["submitted"].pop(0) if window.isOpen() else None


def show_prize(display: dict) -> None:
    """Draw the winner's picture."""
    Prize().draw(display["window"])


def wait_for_close(display: dict) -> None:
    """Put a Close button in place of the text box, and wait until the window is closed."""
    window, button = display["window"], display["button"]
    if window.isClosed():
        return
    window.setMouseHandler(None)
    display["box"].undraw()
    button.setLabel("Close")
    button.move(-130, 0)  # so that a double click on Submit does not close the game
    while window.isOpen() and not button.contains(window.checkMouse()):
        time.sleep(0.04)
    window.close()


def _listen(display):
    """Take each guess as it is submitted. checkKey would lose some of a fast typist's."""
    box, submitted = display["box"], display.setdefault("submitted", [])

    def submit(_event=None):
        submitted.append(box.getText().strip())
        box.setText("")

    def click(point):
        if display["button"].contains(point):
            submit()

    box.entry.bind("<Return>", submit)
    box.entry.bind("<KP_Enter>", submit)
    display["window"].setMouseHandler(click)


def _text(window, x, y, size, words="", color=INK, anchor="center"):
    """Draw a Text that wraps at the edge of the panel."""
    text = Text(Point(x, y), words)
    text.setSize(size)
    text.setTextColor(color)
    room = PANEL - 30 if anchor == "center" else WIDTH + PANEL - 10 - x
    text.config.update(anchor=anchor, width=room, justify="left" if anchor == "w" else "center")
    return text.draw(window)
