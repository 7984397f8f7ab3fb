"""What the solution of Frosty does beyond its checks: saved files, and a window that closes."""

import json

import pytest

from autograder.checks import CheckFailed, Student
from autograder.checks.driver import with_grader
from autograder.checks.own_work import solution_program
from autograder.model.lab import find_lab
from autograder.model.program import Program

LAB = find_lab("frosty")
SAVE = "frosty_save.json"
SESSION = {
    "secretWord": "espresso",
    "secretWord_hint": "a café drink",
    "secretWord_array": list("espresso"),
    "secretWord_len": 8,
    "guess_secretWord": "_s___ss_",
    "guess_count": 2,
    "guess_count_wrong": 1,
    "guess_tracked": "sz",
    "guess_image": 1,
    "guess_letter": "z",
    "game_started": "2020-01-01 10:00:00",
    "game_lastGuess": "2020-01-01 10:01:00",
}


def saved(number=1, **changes):
    return json.dumps(
        {"format": number, "session": SESSION | changes}, indent=2, ensure_ascii=False
    )


def play(script, program=None):
    def work(grader):
        script(Student(grader.examine(program or solution_program(LAB)), "test"))

    with_grader(LAB, work, hidden=False, secrets=None)


def guess(student, run, letters):
    for letter in letters:
        run.fill(student.windows[0].text_boxes[0], letter)
        run.press("Return")


def test_a_save_resumes_however_an_editor_saved_it():
    def script(student):
        for encoding in ["utf-8", "utf-8-sig", "utf-16"]:
            student.restart({SAVE: saved().replace("\n", "\r\n").encode(encoding)})
            student.start_program()
            texts = {item.text for item in student.windows[0].texts}
            assert {"_ S _ _ _ S S _", "Hint: a café drink"} <= texts
            assert student.output() == ""

    play(script)


def test_every_damaged_save_is_reported_and_outlives_the_next_game():
    damaged = [b"", b"\xff\x00\x80", saved().encode()[:99], saved().encode("cp1252")]
    texts = [saved(2), saved(guess_image=9), saved(guess_count="2"), saved(secretWord="espress")]
    damaged += [text.encode() for text in [*texts, saved(guess_secretWord="x_______")]]

    def script(student):
        for contents in damaged:
            student.restart({SAVE: contents})
            guess(student, student.start_program(), "e")
            assert f"{SAVE} is damaged" in student.output()
            assert json.loads(student.files[SAVE])["session"]["guess_count"] == 1
        assert set(damaged) <= set(student.files.values())

    play(script)


def test_a_save_that_fails_halfway_leaves_the_last_one():
    def script(student):
        student.restart({SAVE: saved()})
        with pytest.raises(CheckFailed, match="serializable"):
            student.save_session(SESSION | {"guess_letter": {"z"}}, SAVE)
        assert student.files[SAVE] == saved().encode()

    play(script)


def test_closing_the_window_ends_it_quietly():
    def script(student):
        for letters in ["", "e", "epro", "zzzzzzz"]:
            student.restart({SAVE: saved()})
            run = student.start_program()
            guess(student, run, letters)
            assert not run.finished
            run.close()
            assert run.finished and student.output() == ""

    play(script)


def test_the_skeleton_runs_until_close_is_clicked():
    def script(student):
        run = student.start_program()
        assert not run.finished
        run.click(student.windows[0].shapes("Button")[0])
        assert run.finished and student.windows[0].closed

    play(script, Program(LAB.file_name, {LAB.file_name: LAB.skeleton_copy.read_bytes()}))


@pytest.mark.parametrize("steps_written", [0, 1, 2, 3, 4])
def test_practice_plays_with_the_steps_written_so_far(steps_written):
    solution, skeleton = (
        path.read_text().split("\ndef ") for path in (LAB.solution, LAB.skeleton_copy)
    )
    code = "\ndef ".join(solution[: steps_written + 1] + skeleton[steps_written + 1 :])
    code += '\nWORDS = {"Snowball": "a toy"}\n'
    files = {LAB.file_name: code.encode()}

    def script(student):
        run = student.begin("frosty_practice", "practise")
        guess(student, run, ["L", "", "x"])
        texts = {item.text.replace(" ", "").lower() for item in student.windows[0].texts}
        assert ("______ll" if steps_written else "________") in texts
        assert ("1of8" in texts) == (steps_written == 4)
        run.close()
        assert run.finished

    play(script, Program(LAB.file_name, files))
