"""The expected picture, on a student's machine and in an author's folder."""

import re
import zlib

import pytest

from autograder.authoring.build import write_skeletons
from autograder.model.lab import EXPECTED, load_lab
from autograder.model.recording import Put
from autograder.release.pack import release, require_passable
from autograder.report.timeline import Timeline
from autograder.student.check import public_result
from autograder.student.handin import hand_in
from tests.course.making import append, fetch
from tests.frogs import write_lab

SOLUTION = """
import random, time
from graphics import *

def advance():
    return 1

def f(window):
    ### BEGIN SOLUTION
    label, score = Text(Point(50, 50), "Score 0").draw(window), 0
    box = Entry(Point(50, 80), 5).draw(window)
    window.bind_all("<Return>", lambda event: box.setText(""))
    print("the solution's own words")
    for turn in range(6):
        time.sleep(0.5)
        window.update()
        score += advance()
        label.setText(f"Score {score}")
    ### END SOLUTION
"""
CHECKS = """
@step("f")
def test_the_score_is_shown(student):
    advance, window = student.replace("advance", 1), student.window(100, 100)
    run = student.start("f", window, seconds=0.1)
    run.fill(window.text_boxes[0], "abc")
    run.press("Return")
    run.finish()
    if window.texts[0].text != "Score 6":
        fail("Wrong score", "It is wrong.", moment=advance.calls[2].moment)
"""
# It is slower too, so that the clock cannot find the moment.
WRONG = SOLUTION.replace("{score}", "{-score}").replace("0.5", "0.9")


@pytest.fixture
def labs(tmp_path):
    """The author's lab, and a student's copy of it."""
    lab = write_lab(tmp_path, CHECKS, SOLUTION)
    (lab.folder / "README.md").write_text("## f\n")
    hidden = lab.public_checks.read_text().replace("shown", "secret")
    (lab.solutions / "test_tiny_hidden.py").write_text(hidden)
    lab = write_skeletons(lab)
    fetch(release(lab, None, tmp_path, require_passable(lab)), tmp_path / "home/desk/tiny")
    return lab, load_lab(tmp_path / "home/desk/tiny")


def failure_of(lab, source=WRONG):
    (lab.folder / "tiny.py").write_text(source)
    [failure] = public_result(lab).failures
    return failure


def score_in(recording, moment=None):
    return recording.scene(moment).windows[1].items[1].text


def test_it_is_at_the_same_move_and_only_an_example_after_chance(labs):
    for lab in labs:
        failure = failure_of(lab)
        assert score_in(failure.recording, failure.moment) == "Score -2"
        assert (score_in(failure.expected), failure.is_example) == ("Score 2", False)
    assert failure_of(lab, WRONG.replace("0.9", "0.9 + random.random()")).is_example


def test_the_file_has_only_public_pictures_and_is_dropped_when_it_does_not_fit(labs):
    lab = labs[1]
    data = (lab.folder / EXPECTED).read_bytes()
    assert not re.search(rb'secret|own words|"line":', zlib.decompress(data))
    (lab.folder / EXPECTED).write_bytes(data[:-9])
    assert failure_of(lab).expected is None
    (lab.folder / EXPECTED).write_bytes(data)
    append(lab.public_checks, "# changed\n")
    assert failure_of(lab).expected is None
    append(lab.folder / "handout.html", "saved again")
    assert "handout.html" not in hand_in(lab).files


def test_a_replay_shows_what_was_typed_before_the_key_that_empties_the_box(labs):
    recording = failure_of(labs[1]).recording
    timeline = Timeline(recording)
    moments = list(timeline.clock)
    before_key = moments[moments.index(min(timeline.inputs)) - 1]
    assert recording.scene(before_key).windows[1].items[2].text == "abc"
    boxes = [event.item for event in recording.events if type(event) is Put and event.item.widget]
    assert boxes[-1].text == ""
