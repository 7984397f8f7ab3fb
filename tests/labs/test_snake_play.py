"""`labkit play snake` in a real window, with real keys, through a loss and a win."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from PIL import ImageGrab

# A snake does not wait for a busy machine. So each pause of the game reports the window's texts,
# and lasts until the test sends a line. Nothing else about the game is changed.
IN_STEP = """
import json, sys
if sys.orig_argv[-1] == "snake.py":
    import graphics
    def update(rate=None):
        if rate:
            [window] = [canvas for top in graphics._root.winfo_children()
                        for canvas in top.winfo_children() if isinstance(canvas, graphics.GraphWin)
                       ] or [None]
            texts = [window.itemcget(item, "text") for item in window.find_all()
                     if window.type(item) == "text"] if window else []
            print(json.dumps([rate, " ".join(" ".join(texts).split())]), flush=True)
            if sys.stdin.readline() == "close\\n":
                window.close()
        graphics._root.update()
    graphics.update = update
"""
HEAD, BODY = (0xB5, 0xE6, 0x55), (0x7C, 0xC2, 0x42)
STEPS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}


class Game:
    def __init__(self, process, xdotool, display):
        self.process, self.xdotool, self._display = process, xdotool, display["DISPLAY"]
        self._listen()
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "^Snake$")
        xdotool("windowmove", "--sync", self.window, 5, 5, "windowfocus", "--sync", self.window)

    def _listen(self):
        self.rate, self.words = json.loads(self.process.stdout.readline())

    def step(self, *keys):
        if keys:
            self.xdotool("key", "--delay", 0, *keys)
        print(file=self.process.stdin, flush=True)
        self._listen()

    def until(self, condition):
        for _ in range(2000):
            if condition(self.words):
                return
            self.step()
        pytest.fail(f"The window still says {self.words!r}.")

    def get_ready(self):
        self.until(lambda words: "Get ready" in words)
        self.until(lambda words: "Get ready" not in words)

    def cells(self, color):
        """The cells of the 6 by 6 board whose middles have this colour on the real screen."""
        picture = ImageGrab.grab(xdisplay=self._display).convert("RGB")
        cells = [(row, column) for row in range(6) for column in range(6)]
        return [(r, c) for r, c in cells if picture.getpixel((72 + 93 * c, 102 + 93 * r)) == color]


@pytest.fixture
def game(display, xdotool, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(IN_STEP)
    environment = display | {"XDG_CONFIG_HOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-m", "autograder", "play", "snake"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        command, env=environment, text=True, start_new_session=True, **pipes
    ) as process:
        try:
            yield Game(process, xdotool, display)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def tour(row, column):
    """The way round every cell: to and fro up the rows, then down column 0."""
    if column == 0:
        return "Down" if row < 5 else "Right"
    if row % 2:
        return "Right" if column < 5 else "Up"
    return "Left" if column > 1 or row == 0 else "Up"


def test_a_refusal_a_loss_and_a_win(game):
    game.step()
    game.step("5", "Return")
    game.until(lambda words: "The size must be from 6 to 40" in words)
    game.step("BackSpace", "6", "Tab", "4", "Tab", "1", "0", "Return")
    game.get_ready()
    assert (game.cells(HEAD), game.cells(BODY)) == ([(3, 2)], [(3, 0), (3, 1)])

    game.step("Left")
    assert game.cells(HEAD) == [(3, 3)]
    game.step("Up", "Left")
    assert game.cells(HEAD) == [(2, 3)]
    game.step()
    assert game.cells(HEAD) == [(2, 2)]
    game.until(lambda words: "Game over" in words)
    assert game.cells(HEAD) == [(2, 0)]

    game.step("Return")
    game.until(lambda words: "Start" in words)
    game.xdotool("mousemove", "--window", game.window, 300, 520, "click", 1)
    game.get_ready()
    head, going, rates = (3, 2), "Right", {}
    while "Press Enter" not in game.words:
        rates[game.words[-7:]] = game.rate
        keys, going = [tour(*head)] * (tour(*head) != going), tour(*head)
        head = head[0] + STEPS[going][0], head[1] + STEPS[going][1]
        game.step(*keys)
    assert "Score 33 Level 3" in game.words
    assert "You win" in game.words
    assert (game.cells(HEAD), len(game.cells(BODY))) == ([head], 35)
    assert rates == pytest.approx({"Level 1": 4, "Level 2": 5, "Level 3": 6})

    _, errors = game.process.communicate("close\n", timeout=60)
    assert (game.process.returncode, errors) == (0, "")
