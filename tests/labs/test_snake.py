"""The snake lab's given code, on the in-memory screen: themes, closing and the skeleton."""

import io

import pytest
from PIL import Image

from autograder.checks import Student
from autograder.checks.driver import with_grader
from autograder.model.lab import find_lab
from autograder.model.program import Program

LAB = find_lab("snake")
THEME = (LAB.folder / "theme.ini").read_text()
BLUE = THEME.replace("#7cc242", "Light Blue").replace("text = helvetica", "text = courier")


def each_run(cases, look, source=LAB.solution):
    """What `look` finds when the program is started with each case's files."""

    def work(grader):
        found = {}
        for name, files in cases.items():
            student = Student(
                grader.examine(Program("snake.py", {"snake.py": source.read_bytes()})), ""
            )
            student.restart(files)
            found[name] = look(name, student, student.start_program())
        return found

    return with_grader(LAB, work, hidden=False, secrets=None)


def words(window):
    return " ".join(" ".join(item.text for item in window.texts).split())


def png(width, height):
    Image.new("RGB", (width, height), "purple").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_theme_is_read_however_it_was_saved():
    themes = {
        "clean": BLUE,
        "from Notepad": "\ufeff" + BLUE.replace("\n", "\r\n"),
        "indented": BLUE.replace("\nbody", "\n    body"),
        "quoted, with a remark": BLUE.replace("Light Blue", '"Light Blue"  # like the sky'),
        "in part": "[Colours]\nBody: light blue\n[fonts]\ntext=Courier",
    }

    def look(name, student, run):
        run.press("Return")
        [window] = student.windows
        body = {item.fill for item in window.items if "part:body" in item.tags}
        return body, {item.font.family for item in window.texts}, student.output()

    found = each_run({name: {"theme.ini": theme} for name, theme in themes.items()}, look)
    assert found == dict.fromkeys(themes, ({"#add8e6"}, {"courier"}, ""))


def test_a_mistake_in_a_theme_is_named_and_the_game_still_plays():
    themes = {
        'no colour called "blurple"': BLUE.replace("#f2545b", "blurple"),
        'no colour called ""': BLUE.replace("#f2545b", ""),
        "but no bodie": "[colors]\nbodie = red",
        "[font] should be": "[font]\nsize = 12",
        "line 2 should look like": "[colors]\nbody red",
        "line 3 repeats": "[colors]\nbody = red\nbody = blue",
        "line 1 comes before": "body = red",
        "UTF-8": BLUE.encode("utf-16"),
        "format 2": BLUE.replace("format = 1", "format = 2"),
        "from 10 to 18": BLUE.replace("size = 15", "size = 99"),
        '"comic sans"': BLUE.replace("courier\n", "Comic Sans\n"),
        '"gone.png"': "[pictures]\nfood = gone.png",
        '"snake.py"': "[pictures]\nfood = snake.py",
    }

    def look(says, student, run):
        [window], kept = student.windows, student.files["theme.ini"]
        assert says in words(window)
        assert says in student.output()
        run.press("Return")
        assert student.files["theme.ini"] == kept
        return {item.fill for item in window.items if "part:body" in item.tags}

    found = each_run({says: {"theme.ini": theme} for says, theme in themes.items()}, look)
    assert found == {says: {"#7cc242"} for says in themes}


def test_pictures_of_any_size_are_fitted_to_the_cells():
    theme = "[pictures]\nhead = a b.png\nbody = a b.png\nfood = a b.png"
    sizes = [(8, 8), (35, 35), (69, 40), (200, 300)]

    def look(size, student, run):
        run.press("Return")
        return [max(item.size) for item in student.windows[0].items if item.type == "image"]

    cases = {size: {"theme.ini": theme, "a b.png": png(*size)} for size in sizes}
    for sides in each_run(cases, look).values():
        assert len(sides) == 3 + 3
        assert all(30 <= side <= 35 for side in sides)


@pytest.mark.parametrize("source", [LAB.solution, LAB.skeleton_copy], ids=["solution", "skeleton"])
def test_closing_at_any_moment_ends_it_quietly(source):
    def look(seconds, student, run):
        if seconds:
            run.press("Return", wait=seconds)
        assert not run.finished
        run.close()
        return run.finished, student.output()

    moments = [0, 0.001, 0.03, 0.6, 1.26, 1.5, 2.01, 3.4, 6]
    assert each_run({at: {} for at in moments}, look, source) == dict.fromkeys(moments, (True, ""))


def test_what_passes_isdigit_but_not_int_is_refused_on_the_options_screen():
    def look(typed, student, run):
        [window] = student.windows
        run.fill(window.text_boxes[1], typed)
        run.press("Return")
        return run.finished, "digits 0 to 9" in words(window)

    cases = {typed: {} for typed in ["²", "1²", "③", "9" * 5000]}
    uses_isdigit = LAB.solution.parent / "right" / "from_the_handout.py"
    assert each_run(cases, look, uses_isdigit) == dict.fromkeys(cases, (False, True))


def test_the_skeleton_refuses_options_that_would_crash_it():
    def look(typed, student, run):
        [window] = student.windows
        run.fill(window.text_boxes[1], typed)
        run.press("Return")
        return "did not say so" in words(window)

    assert each_run({"ten": {}, "0": {}}, look, LAB.skeleton_copy) == {"ten": True, "0": True}


def test_the_snake_is_seen_moves_steers_and_crashes_in_the_first_four_steps(tmp_path):
    def look(name, student, run):
        run.press("Return", wait=1.5)
        run.press("Down", wait=3)
        [window] = student.windows
        heads = [item for item in window.items if item.tags and "part:head" in item.tags[-1]]
        [(x, y)] = [head.center for head in heads]
        return ((y - 50) // 35, (x - 20) // 35), "Game over" in words(window)

    def after(count):
        solved, blank = (
            file.read_text().split("\ndef ") for file in (LAB.solution, LAB.skeleton_copy)
        )
        (tmp_path / "snake.py").write_text("\ndef ".join(solved[: count + 1] + blank[count + 1 :]))
        return each_run({"": {}}, look, tmp_path / "snake.py")[""]

    assert after(1) == ((2, 3), False)
    assert after(2) == ((2, 6), False)  # once round the board
    assert after(3) == ((4, 4), False)
    assert after(4) == ((15, 4), True)
