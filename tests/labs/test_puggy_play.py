"""Puggy Patterns in a real window, played with real clicks."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

# Logs what Tk's canvas holds at each update, so a slow machine cannot make the test miss a flash.
# With no window manager there is no close box, so it also calls that box's handler on request.
SPY = """
import json, os, tkinter

FOLDER, update, last = os.path.dirname(__file__), tkinter.Misc.update, None

def logged_update(window):
    global last
    update(window)
    if not isinstance(window, tkinter.Canvas) or window.isClosed():
        return
    texts = [item for item in window.find_all() if window.type(item) == "text"]
    glows = [i for i in window.find_withtag("part:glow") if window.itemcget(i, "state") != "hidden"]
    state = {
        "texts": {window.itemcget(item, "text"): window.coords(item) for item in texts},
        "lit": [sum(window.bbox(item)[::2]) // 2 for item in glows],
        "paw": bool(window.find_withtag("part:pad")),
    }
    if state != last:
        with open(FOLDER + "/log", "a") as log:
            print(json.dumps(last := state), file=log)
    if os.path.exists(FOLDER + "/close"):
        window.tk.eval(window.master.protocol("WM_DELETE_WINDOW"))

tkinter.Misc.update = logged_update
"""
PUG_Y = 350


class Player:
    def __init__(self, folder, xdotool):
        self._log, self._xdotool, self._seen = folder / "log", xdotool, 0
        self.wait_for("Can you remember the pugs?")
        self._window = xdotool("search", "--sync", "--onlyvisible", "--name", "Puggy Patterns")

    def wait_until(self, condition):
        """Return the states since the last wait, up to the first that meets the condition."""
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline:
            lines = self._log.read_text().split("\n")[self._seen : -1]
            states = [json.loads(line) for line in lines]
            for count, state in enumerate(states, 1):
                if condition(state):
                    self._seen, self.texts = self._seen + count, state["texts"]
                    return states[:count]
            time.sleep(0.02)
        raise AssertionError(f"The window never showed it. It last showed {states[-1:]}")

    def wait_for(self, *words):
        return self.wait_until(lambda state: state["texts"].keys() >= set(words))

    def watch(self):
        """The x of each pug that lights up, until the button says Submit."""
        self.wait_for("Watch...")
        return [x for state in self.wait_for("Submit") for x in state["lit"]]

    def point_at(self, target, *more):
        x, y = self.texts[target] if isinstance(target, str) else target
        self._xdotool("mousemove", "--window", self._window, round(x), round(y), *more)

    def click(self, target):
        self.point_at(target, "click", 1)


@contextmanager
def playing(folder, display, xdotool):
    (folder / "sitecustomize.py").write_text(SPY)
    (folder / "log").write_text("")
    (folder / "close").unlink(missing_ok=True)
    with subprocess.Popen(
        [sys.executable, "-m", "autograder", "play", "puggy"],
        env=display | {"XDG_CONFIG_HOME": str(folder), "PYTHONPATH": str(folder)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as game:
        try:
            yield Player(folder, xdotool)
            (folder / "close").touch()
            assert game.communicate(timeout=60) == (None, b"")
            assert game.returncode == 0
        finally:
            if game.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(game.pid, signal.SIGKILL)


def test_two_wins_and_a_loss_reach_the_high_scores(tmp_path, display, xdotool):
    with playing(tmp_path, display, xdotool) as player:
        scores_link = player.texts["High scores"]
        player.click("Start")
        for length in 1, 2, 3:
            sequence = player.watch()
            assert len(sequence) == length
            for x in sequence[:2]:
                player.click((x, PUG_Y))
            player.click("Submit")
        player.wait_for("You scored 3. Press Start to play again.", "Start")
        player.point_at("Settings")
        player.wait_until(lambda state: state["paw"])
        player.click("Settings")
        player.wait_for("Medium")
        player.click("Medium")
        player.click(scores_link)
        player.wait_for("1.", "3")

    with playing(tmp_path, display, xdotool) as player:
        player.click("High scores")
        player.wait_for("1.", "3")
        player.click("Puggy Patterns")
        player.wait_for("Start")
        player.click("Start")
        assert len(player.watch()) == 5
        player.click("Submit")
        player.wait_for("Start")
        player.click("Start")
        player.wait_until(lambda state: state["lit"])  # so it is closed during playback
