import random

import pytest

from autograder.model.errors import LabkitError
from autograder.model.program import Program
from autograder.model.recording import Frame, Key
from autograder.record import recorder
from autograder.runner.runner import Runner
from autograder.runner.script import Script, click_at, key_called, read_cues, typed

OPENING = """from graphics import *
win = GraphWin("Demo", 200, 200)
ball = Circle(Point(30, 30), 20).draw(win)
"""


@pytest.fixture(scope="module")
def record():
    with Runner([]) as runner:

        def run(code, *queued, cues=(), seed=0, improvise=False):
            program = Program("demo.py", {"demo.py": (OPENING + code).encode()})
            script = None if improvise else Script(queued, cues)
            return recorder.record(runner, program, script, seed)

        yield run


@pytest.fixture
def cues(tmp_path):
    def read(text):
        (tmp_path / "script.txt").write_bytes(text.encode())
        return read_cues(tmp_path / "script.txt")

    return read


def items(run):
    return list(run.recording.scene().windows[1].items.values())


def test_each_wait_takes_the_next_input_of_its_kind(record):
    code = "for _ in 'abc': print(input(), win.getKey(), win.getMouse().x)"
    keys, clicks = map(key_called, ["Left", "a", "b"]), map(click_at, ["5,6", "7,8"])
    run = record(code, *clicks, *keys, typed("one"), typed(""), typed("three"))
    assert run.status == "waiting"
    assert run.recording.dialogue() == "one\none Left 5.0\n\n a 7.0\nthree\n"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("win.close()", "finished"),
        ("os._exit(0)", "finished"),
        ("os._exit(3)", "error"),
        ("time.sleep(3600); exit()", "finished"),
        ("end = time.time() + 120\nwhile time.time() < end: win.checkMouse()", "finished"),
        ("win.after(60000, win.quit); win.mainloop()", "finished"),
        ("win.getKey()", "waiting"),
        ("win.mainloop()", "waiting"),
        ("while True:\n try: input()\n except: pass", "waiting"),
        ("while not win.checkMouse(): pass", "waiting"),
        ("while True: time.sleep(1)", "limit"),
        ("while True: print('hop' * 100)", "limit"),
        ("import os; os._exit(3)", "error"),
    ],
)
def test_every_program_ends_with_a_status(record, code, status):
    run = record(code)
    assert run.status == status
    assert (run.error is not None) == (status in ("limit", "error"))


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("while True: ball.move(1, 0); update(30)", "limit"),
        ("while not win.checkKey(): ball.move(1, 0); time.sleep(0.02)", "waiting"),
        ("def hop(): ball.move(1, 0); win.after(20, hop)\nhop(); win.mainloop()", "waiting"),
    ],
)
def test_an_endless_animation_shows_how_it_began(record, code, status):
    run = record(code)
    assert run.status == status
    assert 500 < items(run)[0].center[0] < 700
    assert "did not end" in run.notes[0]


def test_ten_thousand_frames_are_all_recorded(record):
    run = record("for _ in range(10000): ball.move(1, 0); win.checkKey(); time.sleep(0.1)")
    assert (run.status, items(run)[0].center) == ("finished", (10030, 30))
    assert sum(type(event) is Frame for event in run.recording.events) >= 10000


def test_a_quarter_of_a_million_pixels_are_all_recorded(record):
    run = record("for n in range(250000): win.plot(n % 500, n // 500, 'red')")
    assert (run.status, len(items(run))) == ("finished", 250001)


def test_the_seed_is_randoms_own(record):
    run = record("import random; print(random.randint(1, 10**9))", seed=7)
    assert int(run.recording.dialogue()) == random.Random(7).randint(1, 10**9)


@pytest.mark.parametrize(
    ("code", "kind"), [("ball.setfill('red')", "Unknown method"), ("if ball", "Syntax error")]
)
def test_errors_are_in_plain_words(record, code, kind):
    error = record(code).error
    assert (error.kind, error.file, error.line, error.source) == (kind, "demo.py", 4, code)


def test_polls_get_input_only_when_nothing_else_would(record):
    polite = "for _ in range(99): assert not win.checkKey(); update(9)\nprint(win.getKey())"
    assert record(polite, key_called("q")).recording.dialogue() == "q\n"
    assert record("while win.checkKey() != 'q': pass", key_called("q")).status == "finished"
    assert "1 key" in record("win.checkKey()", key_called("q")).notes[0]


def test_a_mouse_handler_gets_its_clicks(record):
    code = "win.setMouseHandler(lambda point: print(point.x)); win.mainloop()"
    assert record(code, click_at("1,2"), click_at("3,4")).recording.dialogue() == "1.0\n3.0\n"


def test_a_script_plays_a_game_that_polls(record, cues):
    game = "dx = 0\nwhile True:\n dx = {'Right': 1, 'space': 0}.get(win.checkKey(), dx)\n"
    game += " ball.move(dx, 0); time.sleep(0.1)"
    run = record(game, cues=cues("1.05 key Right\n3.05 key space\n5 stop"))
    assert items(run)[0].center == (50, 30)
    times = [event.time for event in run.recording.events if type(event) is Key]
    assert times == pytest.approx([1.1, 3.1], abs=0.06)


def test_a_script_fills_boxes_types_and_closes(record, cues):
    code = "box = Entry(Point(99, 99), 5).draw(win); name = input(); win.getMouse()\n"
    code += "print(name, box.getText())\nwhile win.isOpen(): win.checkKey()"
    run = record(code, cues=cues("2 type Élève #2\n3 fill 1 4 5\n3 click 9,9\n500 close"))
    assert (run.status, run.recording.dialogue()) == ("finished", "Élève #2\nÉlève #2 4 5\n")


def test_a_script_is_read_as_people_type_it(cues):
    messy = "\ufeff# a game\r\n\r\n 2.0s\tCLICK (3, 4)  # the button\r\n.5  Key  # \r\n3 stop \r\n"
    assert cues(messy) == cues("0.5 key #\n2 click 3,4\n3 stop")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("key Left", "seconds"),
        ("1,5 key Left", "seconds"),
        ("1 key left", "Did you mean Left"),
        ("1 key Enter", "Did you mean Return"),
        ("1 click 5", "position"),
        ("1 jump", "The actions are"),
        ("9999 stop", "latest"),
    ],
)
def test_a_mistake_in_a_script_names_its_line(cues, line, words):
    with pytest.raises(LabkitError, match=f"line 2: .*{words}"):
        cues(f"0 key a\n{line}")


@pytest.mark.parametrize(
    "code",
    [
        "for _ in range(int(input('How many? '))): win.getMouse().draw(win)\nwin.getKey()",
        "ball.setFill(input('Which colour? '))\nwhile input('Again? ') != 'n': pass",
        "while input('Pick: ') not in ('a', 'b'): pass",
        "box = Entry(Point(9, 9), 5).draw(win); win.getMouse(); float(box.getText())",
        "Text(Point(190, 8), 'Go').draw(win)\nwhile win.getMouse().x < 180: pass",
        "while not win.checkMouse(): ball.move(1, 0); update(30)",
    ],
)
def test_made_up_input_gets_to_the_end_and_says_so(record, code):
    run = record(code, improvise=True)
    assert run.status == "finished"
    assert "I made up" in run.notes[0]


def test_made_up_input_runs_out(record):
    run = record("while True: win.getMouse().draw(win)", improvise=True)
    assert (run.status, len(items(run))) == ("waiting", 31)
