"""The reference game's pages, settings, extensions and saved files, on the in-memory screen."""

import json

import pytest

from autograder.checks import Student
from autograder.checks.submission import Submission
from autograder.checks.template import Template
from autograder.model.lab import find_lab
from autograder.model.program import Program
from autograder.model.recording import Put
from autograder.runner.runner import Runner

LAB = find_lab("puggy")
HEADING = "Puggy Patterns scores, format 1"
TABS = ["Play", "High scores", "Settings", "How to play"]


class Game:
    def __init__(self, runner, files, source=LAB.solution):
        program = Program(LAB.file_name, {LAB.file_name: source.read_bytes()})
        self.student = Student(Submission(Template(LAB), program, runner, 0), "pages")
        self.start(files)

    def start(self, files=None):
        self.student.restart(files)
        self.run = self.student.start_program()
        self.window = self.student.windows[0]
        heads = [pug.parts["head"] for pug in self.window.shapes("Pug")]
        self.pugs = sorted(heads[1:], key=lambda head: head.center)

    @property
    def words(self):
        return [item.text for item in self.window.texts]

    def find(self, words):
        return next(item for item in self.window.texts if item.text == words)

    def click(self, *targets):
        """Click each, wait until it is ready again, and return the pugs that the last one lit."""
        for target in targets:
            since = self.student.moment
            self.run.click(self.pugs[target] if isinstance(target, int) else self.find(target))
            self.run.wait(0.1)
            assert self.run.until(lambda: self.run.polls, within=60, every=0.5)
        puts = [e.item for e in self.student.recording.events[since:] if isinstance(e, Put)]
        glows = [item for item in puts if "part:glow" in item.tags and not item.hidden]
        return [int(glow.center[0] * 4 / self.window.width) for glow in glows]

    def table(self):
        self.click("High scores")
        rows = [self.words[self.words.index(f"{place}.") + 1] for place in range(1, 11)]
        self.click("Play")
        return [int(row) for row in rows if row != "-"]

    def marked(self):
        buttons = [button.parts for button in self.window.shapes("Button")]
        return [parts["label"].text for parts in buttons if parts["face"].fill == "#2a1f1a"]


@pytest.fixture(scope="module")
def runner():
    with Runner(secrets=None) as runner:
        yield runner


def settings(**chosen):
    return {"settings.json": json.dumps({"format": 1, **chosen})}


@pytest.mark.parametrize(("size", "width"), [("small", 720), ("normal", 900), ("large", 1200)])
def test_every_page_shares_the_frame_and_fits_the_window(runner, size, width):
    game = Game(runner, settings(window=size))
    window = game.window
    assert (window.width, window.background) == (width, "#faf8f2")
    for tab in TABS[::-1]:
        game.click(tab)
        boxes = [item for item in window.items if item.type == "rectangle"]
        bar, footer = (box for box in boxes if box.box[2] - box.box[0] == width)
        assert (bar.fill, footer.fill, footer.box[3]) == ("#f4dfc3", "#f4dfc3", window.height)
        [underline] = [box for box in boxes[1:] if box.box[3] < bar.box[3]]
        assert underline.center[0] == pytest.approx(game.find(tab).center[0])
        assert game.find(tab).fill == "#2a1f1a"
        for left, top, right, bottom in (item.box for item in window.items):
            assert 0 <= left <= right <= width
            assert 0 <= top <= bottom <= window.height


def test_a_paw_follows_the_mouse_and_the_logo_leads_home(runner):
    game = Game(runner, {})
    for tab in TABS:
        game.run.hover(game.find(tab))
        [paw] = game.window.shapes("Group")
        assert 0 < game.find(tab).center[0] - paw.center[0] < 80
    game.run.hover((450, 300))
    assert not game.window.shapes("Group")
    game.click("Settings", "Puggy Patterns")
    assert "Start" in game.words


def test_settings_are_marked_and_last(runner):
    game = Game(runner, {})
    game.click("Settings")
    assert game.marked() == ["Easy", "Fresh", "Normal"]
    game.click("Hard", "Small")
    game.start()
    game.click("Settings")
    assert (game.marked(), game.window.width) == (["Hard", "Fresh", "Small"], 720)
    assert len(game.click("Play", "Start")) == 9


def test_a_round_survives_a_visit_to_another_page(runner):
    game = Game(runner, settings(difficulty="medium"))
    sequence = game.click("Start")
    game.click(*sequence[:2], "How to play")
    game.click("Show me", "Play")
    assert len(game.click(*sequence[2:], "Submit")) == 6


def test_classic_mode_grows_one_sequence_to_31(runner):
    game = Game(runner, settings(difficulty="hard", mode="classic"))
    sequence = game.click("Start")
    for length in [*range(10, 32), 31]:
        for pug in sequence:
            game.run.click(game.pugs[pug], wait=0)
        game.run.wait(0.2 * len(sequence) + 0.1)
        grown = game.click("Submit")
        assert (len(grown), grown[: len(sequence)]) == (length, sequence)
        sequence = grown
    assert {"23", "31", str(sum(range(9, 32)))} <= set(game.words)


def test_a_game_that_is_saved_on_the_way_takes_one_place(runner):
    game = Game(runner, {"scores.txt": f"{HEADING}\n1\n10\n9\n"})
    sequence = game.click(*game.click("Start"), "Submit")
    game.click("Save score", "Save score")
    assert game.table() == [10, 9, 1, 1]
    game.click(*sequence, "Submit", "Submit")
    game.start()
    assert game.table() == [10, 9, 3, 1]


def test_reset_needs_two_clicks_in_a_row(runner):
    game = Game(runner, {"scores.txt": "7"})
    game.click("Settings", "Reset the scores", "Easy", "Reset the scores")
    assert game.table() == [7]
    game.click("Settings", "Reset the scores", "Click again to erase them all")
    assert game.table() == []


def test_files_saved_by_an_editor_read_the_same(runner):
    files = {
        "scores.txt": f"\ufeff{HEADING} \r\n\r\n 9\r\n015\u00a0\r\n120",
        "settings.json": '\ufeff{\r\n"difficulty": "Medium"\r\n}\r\n',
    }
    game = Game(runner, files)
    assert game.table() == [120, 15, 9]
    assert len(game.click("Start")) == 5


@pytest.mark.parametrize(
    ("name", "data", "says"),
    [
        ("scores.txt", b"12\nlots\n", "'lots' is not a score"),
        ("scores.txt", "12\n".encode("utf-16"), "UTF-8"),
        ("scores.txt", b"Puggy Patterns scores, format 2\n12\n", "format 1"),
        ("settings.json", b'{"format": 1,\n"diffic', "line 2"),
        ("settings.json", b'{"difficulty": "extreme"}', "difficulty cannot be 'extreme'"),
        ("settings.json", b'{"format": 2}', '"format": 1'),
        ("settings.json", b"[]", '"format": 1'),
    ],
)
def test_a_damaged_file_gets_a_message_and_is_kept(runner, name, data, says):
    older = name.replace(".", "-damaged-1.")
    game = Game(runner, {name: data, older: b"older"})
    assert any(name in words and says in words for words in game.words)
    assert game.student.files[name] == data
    game.click(*game.click("Start"), "Submit", "Submit", "Settings", "Hard")
    assert game.table() == [1]
    files = game.student.files
    assert (files[older], files[name.replace(".", "-damaged-2.")]) == (b"older", data)


def test_a_save_that_fails_says_so_and_leaves_the_old_file(runner):
    game = Game(runner, {"scores.txt": "7\n"})
    game.student.make("os.mkdir", f"scores.txt.{game.student.make('os.getpid')}.tmp")
    game.click(*game.click("Start"), "Submit", "Save score")
    assert "could not save" in game.student.output()
    assert any("not saved" in words for words in game.words)
    assert game.table() == [7]


@pytest.mark.parametrize(
    ("clicks", "seconds"),
    [([], 0), (["Settings"], 0), (["How to play", "Show me"], 1)]
    + [(["Start"], seconds) for seconds in (0.1, 0.8, 1.2, 9)]
    + [(["Start", "Submit"], 0)],
)
def test_closing_the_window_ends_it_quietly(runner, clicks, seconds):
    game = Game(runner, settings(difficulty="hard"))
    for words in clicks[:-1]:
        game.click(words)
    for words in clicks[-1:]:
        game.run.click(game.find(words), wait=0.02 + seconds)
    game.run.close(wait=1)
    assert game.run.finished
    assert game.student.output() == ""


def test_the_skeleton_runs_and_says_what_is_missing(runner):
    game = Game(runner, {}, LAB.skeleton_copy)
    for clicks, says in [
        (["Start"], "practice round"),
        ([2, 0, 3], "Write is_correct"),
        (["Save score"], "Win a round"),
        (["High scores"], "Write high_scores"),
        (["Settings", "Hard"], "not saved"),
    ]:
        game.click(*clicks)
        assert says in " ".join(game.words)
    assert game.click("How to play", "Show me") == []


def test_the_first_two_steps_make_a_game_that_can_be_won_and_lost(runner, tmp_path):
    steps = """
def play_sequence(pugs, sequence):
    for number in sequence:
        pugs[number].highlight()

def is_correct(sequence, answer):
    return sequence == answer

"""
    source = tmp_path / "puggy.py"
    source.write_text(LAB.skeleton_copy.read_text().replace("def main(", steps + "def main("))
    game = Game(runner, {}, source)
    assert game.click(*game.click("Start")) == [2, 0, 3]  # won, so another round plays
    game.click(2, 0, 1)
    assert {"That was not it.", "Start"} <= set(game.words)
