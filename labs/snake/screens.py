"""The window, the options screen and the key queue. This is given code: you need not read it."""

import textwrap
from collections.abc import Callable

from artwork import make_looks
from graphics import Entry, GraphWin, Point, Text, update
from graphics_ext import Button, Grid
from themes import load_theme

WIDTH, HEIGHT = 600, 660
BOARD = 560  # the most pixels that the board may take each way
ARROWS = ["Up", "Down", "Left", "Right"]
QUESTIONS = ["Board size (6 to 40)", "Pace (2 to 15 moves a second)", "Food (1 to 10 pieces)"]
LONGEST_ANSWER = 20
NOT_PLAIN = "Type a small whole number in each box, with the digits 0 to 9."
ENDINGS = {"won": "You filled the board. You win!", "lost": "Game over."}


def wait(seconds: float) -> None:
    """Show what has been drawn, pause, and then collect the keys that were pressed.

    The pause ends this many seconds after the last one ended, so drawing does not slow the game.
    """
    update()
    update(1 / seconds)


def open_window() -> tuple[GraphWin, dict]:
    """Return the game's window and its theme. The window changes only when you `wait`."""
    window = GraphWin("Snake", WIDTH, HEIGHT, autoflush=False)
    theme = load_theme(window)
    if theme["problem"]:
        print(theme["problem"])
    return window, theme


def ask_options(window: GraphWin, theme: dict, find_problem: Callable, options: list) -> list:
    """Return the size, pace and food count that the player chose, or [] if the window closes."""
    if window.isClosed():
        return []
    _clear(window, theme)
    _draw_title(window, theme)
    boxes = [_ask(window, theme, row, number) for row, number in enumerate(options)]
    boxes[0].entry.focus_set()
    boxes[0].entry.selection_range(0, "end")  # so that typing replaces it
    boxes[0].entry.icursor("end")
    start = Button(Point(WIDTH / 2, 520), 180, 52, "Start")
    start.setFill(theme["colors"]["head"])
    start.setOutline(theme["colors"]["head"])
    start.setTextColor(theme["colors"]["background"])
    start.setSize(18)
    start.draw(window)
    notice = _write(window, theme, 602, _wrapped(theme["problem"]), "warning")
    notice.setSize(12)
    while _wait_for_player(window, start.contains):
        typed = [box.getText().strip() for box in boxes]
        # "²" and thousands of digits both pass isdigit(), and int() takes neither.
        is_plain = all(text.isascii() and len(text) <= LONGEST_ANSWER for text in typed)
        problem = find_problem(*typed) if is_plain else NOT_PLAIN
        if not problem:
            if _can_be_played(typed):
                return [int(text) for text in typed]
            problem = "The game cannot use these, but options_problem did not say so."
        notice.setText(_wrapped(str(problem)))
    return []


def make_display(window: GraphWin, theme: dict, size: int) -> dict:
    """Show an empty board. Return the "window", "grid", "looks", "label" and "keys" of a game."""
    _clear(window, theme)
    grid = Grid(Point(WIDTH / 2, HEIGHT / 2), size, size, BOARD // size)
    grid.setFill(theme["colors"]["board"])
    grid.setOutline(theme["colors"]["lines"])
    grid.draw(window)
    label = _write(window, theme, 26, "")
    label.setStyle("bold")
    # checkKey keeps only the last key, so it would lose half of a quick double turn.
    keys = []
    for arrow in ARROWS:
        window.master.bind(f"<{arrow}>", lambda event: keys.append(event.keysym))
    looks = make_looks(theme, grid.getCellSize())
    return {"window": window, "grid": grid, "looks": looks, "label": label, "keys": keys}


def show_notice(display: dict, theme: dict, words: str, color: str = "text") -> Text:
    """Write a line under the board."""
    return _write(display["window"], theme, HEIGHT - 25, words, color)


def get_ready(display: dict, theme: dict) -> None:
    """Give the player a moment to find the arrow keys."""
    notice = show_notice(display, theme, "Get ready! Steer with the arrow keys.")
    for _ in range(25):
        if display["window"].isOpen():
            wait(0.05)
    notice.undraw()
    del display["keys"][:-1]


def show_ending(display: dict, theme: dict, outcome: str) -> None:
    """Say how the game ended, and wait until the player has seen it."""
    window = display["window"]
    if window.isOpen():
        words = ENDINGS.get(str(outcome), f"play returned {outcome!r}.")
        color = "head" if outcome == "won" else "warning"
        notice = show_notice(display, theme, f"{words} Press Enter.", color)
        notice.setStyle("bold")
        _wait_for_player(window, lambda click: click is not None)


def _can_be_played(typed: list) -> bool:
    """Say whether the game could run at all. It must not crash before options_problem works."""
    try:
        size, pace, food_count = map(int, typed)
    except ValueError:
        return False
    return size in range(6, BOARD // 4) and pace in range(1, 1000) and food_count < 1000


def _wait_for_player(window: GraphWin, is_wanted: Callable) -> bool:
    """Wait for Enter or for a click that is wanted. Return False if the window closes instead."""
    entered = []
    for key in ["<Return>", "<KP_Enter>"]:
        window.master.bind(key, entered.append)
    window.checkMouse()  # forgets a click from before
    while window.isOpen():
        if is_wanted(window.checkMouse()) or entered:
            return window.isOpen()
        wait(0.02)
    return False


def _clear(window: GraphWin, theme: dict) -> None:
    """Take everything off the window."""
    for shape in list(window.items):
        shape.undraw()
        if isinstance(shape, Entry):
            shape.entry.master.destroy()  # or it would go on taking the keys
    window.focus_set()
    window.setBackground(theme["colors"]["background"])


def _draw_title(window: GraphWin, theme: dict) -> None:
    """Draw the game's name above a snake that is about to eat."""
    title = _write(window, theme, 62, "SNAKE", "head")
    title.setFace(theme["fonts"]["title"])
    title.setStyle("bold")
    title.setSize(36)
    looks = make_looks(theme, 40)
    body = [(2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4), (2, 5), (2, 6)]
    cells = dict.fromkeys([*body, (1, 6), (1, 7)], looks["body"])
    grid = Grid(Point(WIDTH / 2, 180), 3, 11, 40)
    grid.setFill(theme["colors"]["board"])
    grid.setOutline(theme["colors"]["lines"])
    grid.show(cells | {(1, 8): looks["head"]["Right"], (1, 10): looks["food"]})
    grid.draw(window)


def _ask(window: GraphWin, theme: dict, row: int, number: int) -> Entry:
    """Draw one question, and return its text box."""
    y = 305 + 62 * row
    _write(window, theme, y, QUESTIONS[row]).move(-50, 0)
    box = Entry(Point(485, y), 4)
    box.setText(str(number))
    box.setFace(theme["fonts"]["text"])
    box.setSize(int(theme["fonts"]["size"]))
    box.setFill(theme["colors"]["text"])
    box.setTextColor(theme["colors"]["background"])
    return box.draw(window)


def _write(window: GraphWin, theme: dict, y: int, words: str, color: str = "text") -> Text:
    """Draw words in the theme's font, centred at this height."""
    text = Text(Point(WIDTH / 2, y), words)
    text.setFace(theme["fonts"]["text"])
    text.setSize(int(theme["fonts"]["size"]))
    text.setTextColor(theme["colors"][color])
    return text.draw(window)


def _wrapped(words: str) -> str:
    """Break a message into lines that fit the window."""
    return textwrap.fill(words, 56, max_lines=4)
