"""`labkit play frosty` in a real window, with real keys and clicks."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from string import ascii_lowercase

from PIL import ImageGrab

BOX, SUBMIT, CLOSE = (625, 216), (755, 216), (625, 216)
# A pixel that shows each state, and its colour then.
READY, CLOSABLE = ((700, 216), "2f6fb3"), ((570, 216), "2f6fb3")
CUP, HAT = ((240, 140), "ffcb2f"), ((235, 225), "262b36")


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "the game never got there"
        time.sleep(0.03)
    return value


class Game:
    def __init__(self, process, display, xdotool, save):
        self.process, self.display, self.xdotool, self.save = process, display, xdotool, save
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "^Frosty$")
        xdotool("windowmove", "--sync", self.window, 0, 0)
        self.wait_to_see(READY)
        xdotool("windowfocus", "--sync", self.window)
        self.click(BOX)

    def click(self, at):
        self.xdotool("mousemove", "--window", self.window, *at, "click", 1)

    def type(self, letters):
        """Each letter and Return, faster than anyone can type."""
        keys = [key for letter in letters for key in (letter, "Return")]
        self.xdotool("key", "--delay", 1, *keys)

    def screenshot(self):
        return ImageGrab.grab((0, 0, 920, 600), xdisplay=self.display["DISPLAY"]).convert("RGB")

    def wait_to_see(self, state):
        eventually(lambda: bytes(self.screenshot().getpixel(state[0])).hex() == state[1])

    def saved_after(self, guesses):
        def read():
            with suppress(FileNotFoundError):
                session = json.loads(self.save.read_bytes())["session"]
                return session["guess_count"] == guesses and session

        return eventually(read)

    def close(self):
        self.wait_to_see(CLOSABLE)
        self.click(CLOSE)
        assert self.process.communicate(timeout=60) == (b"", b"")
        assert self.process.returncode == 0


@contextmanager
def playing(display, xdotool, home):
    command = [sys.executable, "-m", "autograder", "play", "frosty"]
    environment = display | {"XDG_CONFIG_HOME": str(home)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as process:
        try:
            yield Game(process, display, xdotool, home / "labkit/play/frosty/frosty_save.json")
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def test_a_loss_and_then_a_win_over_two_runs(display, xdotool, tmp_path):
    with playing(display, xdotool, tmp_path) as game:
        game.click(SUBMIT)  # an empty guess, which does not count
        game.type("j" * 8)
        assert game.saved_after(8)["guess_image"] == 8
        game.wait_to_see(HAT)
        game.screenshot().save(tmp_path / "lost.png")
        game.close()

    with playing(display, xdotool, tmp_path) as game:
        xdotool("key", "Q")
        game.click(SUBMIT)
        begun = game.saved_after(1)
        assert (begun["guess_tracked"], begun["guess_image"]) == ("q", 1)

    with playing(display, xdotool, tmp_path) as game:
        letters = [letter for letter in ascii_lowercase if letter in begun["secretWord"]]
        game.type(letters)
        won = game.saved_after(1 + len(letters))
        assert won["guess_secretWord"] == begun["secretWord"]
        assert won["game_started"] == begun["game_started"]
        game.wait_to_see(CUP)
        game.screenshot().save(tmp_path / "won.png")
        game.close()
