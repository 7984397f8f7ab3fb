import subprocess
import sys

import pytest

from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner
from tests.frogs import LAB


def play(display, xdotool, tmp_path, guess):
    """Play one race in a real window, with a fixed seed, and return what was printed."""
    (tmp_path / "sitecustomize.py").write_text("import random\nrandom.seed(5)\n")
    settings = {"XDG_CONFIG_HOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-m", "autograder", "play", "frogs"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, env=display | settings | {"PYTHONUNBUFFERED": "1"}, **pipes
    ) as game:
        game.stdin.write(f"frog\n{guess}\n")
        game.stdin.close()
        said = ""
        while "Click" not in said:
            said += (line := game.stdout.readline())
            assert line
        window = xdotool("search", "--sync", "--name", "Frog Races")
        xdotool("mousemove", "--window", window, 50, 50, "click", 1)
        assert game.wait(60) == 0
    return said


def test_a_loss_and_a_win_in_a_real_window(display, xdotool, tmp_path):
    first = play(display, xdotool, tmp_path, 1)
    winner = int(first.split(" won")[0][-1])
    second = play(display, xdotool, tmp_path, 2 if winner == 1 else winner)
    assert "no such frog" in first
    assert sorted("Congrat" in said for said in (first, second)) == [False, True]


def test_play_says_when_there_is_no_display(labkit):
    assert "a display" in labkit("play", "frogs", code=1).stderr


@pytest.mark.parametrize(
    ("path", "ending"),
    [(LAB.folder / "sample.py", "Click"), (LAB.solutions / "frogs_plus.py", "You leave with $")],
)
def test_the_other_programs_run_to_their_end(path, ending):
    inputs = {"line": wire.Input("line", text="5"), "click": wire.Input("click", x=65, y=120)}
    with Runner(secrets=None) as runner:
        session = runner.start(Program(path.name, {path.name: path.read_bytes()}), Limits(), 0)
        outcome = session.request(wire.RunFile(5)).outcome
        while isinstance(outcome, wire.Paused):
            given = inputs.get(outcome.wanted, inputs["click"])
            outcome = session.request(wire.Resume([given], session.now + 5)).outcome
    assert isinstance(outcome, wire.Returned)
    texts = [item.text for item in session.scene.windows[1].items.values()]
    assert ending in session.recording.dialogue() + "".join(texts)
