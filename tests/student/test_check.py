import os
import subprocess
import sys

from tests.frogs import LAB, SOLUTION, student_folder

WRONG = SOLUTION.replace("for y in [start, end]:", "for y in [start, 470]:")


def python(*arguments, cwd):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


def test_the_skeleton_is_not_started(labkit, tmp_path):
    said = labkit("check", cwd=student_folder(tmp_path), code=1).stdout
    assert said.count("not started") >= 6


def test_it_gives_the_first_thing_to_fix_and_a_page(labkit, tmp_path):
    folder = student_folder(tmp_path, WRONG, name="CS [Fall] lab 1")
    (folder / "test_a.py").write_text("print(1)")
    said = labkit("check", cwd=folder, code=1).stdout
    assert "I called draw_racing_lines(window, 90, 430) on a 700 x 500 window." in said
    assert "I expected a horizontal line at y = 430. The nearest one is at y = 470." in said
    assert (folder / "check-report.html").as_uri() in said
    page = (folder / "check-report.html").read_text()
    assert page.index("y = 470") < page.index("<h3>Step 1") < page.index('id="scores"')
    assert "data:image/png" in page


def test_one_step_and_a_misspelt_one(labkit, tmp_path):
    folder = student_folder(tmp_path, WRONG)
    said = labkit("check", "race", cwd=folder).stdout
    assert "draw_racing_lines" not in said and "Only race was checked" in said
    assert "One step only" in (folder / "check-report.html").read_text()
    assert "Did you mean winner?" in labkit("check", "winer", cwd=folder, code=1).stderr


def test_check_py_does_the_same_from_any_folder(labkit, tmp_path):
    folder = student_folder(tmp_path, WRONG)
    assert python(folder / "check.py", cwd="/").stdout == labkit("check", cwd=folder, code=1).stdout


def test_plain_pytest_works_too(tmp_path):
    said = python("-m", "pytest", "-q", cwd=student_folder(tmp_path, WRONG)).stdout
    assert "1 failed" in said
    assert "The nearest one is at y = 470." in said
    assert "autograder/" not in said


def test_the_wrong_folder_and_a_renamed_file_are_explained(labkit, tmp_path):
    folder = student_folder(tmp_path)
    assert "Go into one of these first: frogs." in labkit("check", cwd=tmp_path, code=1).stderr
    (folder / "frogs.py").rename(folder / "frog.py")
    assert "If frog.py is your work" in labkit("check", cwd=folder, code=1).stderr


def test_hints_come_one_at_a_time_for_the_first_unfinished_step(labkit, tmp_path):
    folder = student_folder(tmp_path, SOLUTION.replace("return leader + 1", "return leader"))
    hints = LAB.settings.steps[4].hints
    for count, arguments in [(1, []), (2, ["winner"]), (3, []), (3, ["winner"])]:
        said = labkit("hint", *arguments, cwd=folder).stdout
        assert [hint for hint in hints if hint in said] == list(hints[:count])


def test_watch_checks_again_on_save(tmp_path):
    folder = student_folder(tmp_path, WRONG)
    command = [sys.executable, "-m", "autograder", "check", "--watch"]
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as watcher:

        def next_report():
            report = b""
            while b"Watching" not in report:
                report += (line := watcher.stdout.readline())
                assert line
            return report.decode()

        try:
            assert "y = 470" in next_report()
            (tmp_path / "saved").write_text(SOLUTION)
            (tmp_path / "saved").replace(folder / "frogs.py")
            assert "y = 470" not in next_report()
        finally:
            watcher.terminate()


def test_a_students_file_called_code_py_is_not_run(tmp_path):
    folder = student_folder(tmp_path, SOLUTION)
    (folder / "code.py").write_text("raise SystemExit")
    assert "40/40" in python("check.py", cwd=folder).stdout
