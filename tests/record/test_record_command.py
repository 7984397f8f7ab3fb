import io
import json

import pytest
from PIL import Image

from autograder.record.main_file import pick_program
from autograder.record.program_files import program_at
from autograder.submissions.work import Work
from tests.grading.samples import LAB, write, zipped

DEMO = """from graphics import *
win = GraphWin("Demo", 200, 200)
ball = Circle(win.getMouse(), 20)
ball.setFill("green")
ball.draw(win)
Text(Point(100, 180), input()).draw(win)
win.getKey()
"""


def red_gif():
    data = io.BytesIO()
    Image.new("RGB", (20, 20), "red").save(data, "GIF")
    return data.getvalue()


def scene(out):
    return json.loads((out / "scene.json").read_text())


def test_one_program(labkit, tmp_path):
    write(tmp_path, {"my demo.py": DEMO, "timed.txt": "1 key a"})
    command = ["record", "my demo.py", "--out", "out", "--click", "30,30", "--type", "Hi"]
    assert "waiting" in labkit(*command, cwd=tmp_path).stdout
    out = tmp_path / "out"
    [window] = scene(out)["windows"]
    assert (scene(out)["status"], window["title"], window["width"]) == ("waiting", "Demo", 200)
    assert [(item["type"], item["coords"], item["fill"]) for item in window["items"]] == [
        ("oval", [10, 10, 50, 50], "#008000"),
        ("text", [100, 180], "#000000"),
    ]
    with Image.open(out / "window-1.png") as picture, Image.open(out / "animation.gif") as gif:
        assert picture.convert("RGB").getpixel((30, 30)) == (0, 128, 0)
        assert gif.n_frames > 1
    labkit(*command, "--script", "timed.txt", cwd=tmp_path)
    assert scene(out)["status"] == "finished"


def test_it_is_confined_unless_asked(labkit, tmp_path):
    write(tmp_path, {"peek.py": f"open({str(LAB.solution)!r})"})
    for options, status in [([], "error"), (["--unconfined"], "finished")]:
        labkit("record", "peek.py", "--out", "out", *options, cwd=tmp_path)
        assert scene(tmp_path / "out")["status"] == status


def test_a_programs_own_animation_is_not_replaced(labkit, tmp_path):
    write(tmp_path, {"demo.py": DEMO, "animation.gif": "mine"})
    done = labkit("record", "demo.py", "--out", ".", cwd=tmp_path, code=1)
    assert "will not replace" in done.stderr
    assert (tmp_path / "animation.gif").read_text() == "mine"


def test_a_program_in_a_crowded_folder_gets_what_it_refers_to(tmp_path):
    needed = {
        "game.py": "import os; import cards\nfrom kit.dice import roll\nopen(input())",
        "cards.py": "Image(p, f'card{n}.gif'); Image(p, 'Art\\\\Back.PNG'); os.listdir('levels')",
        "kit/dice.py": "open('odds.txt')",
        **dict.fromkeys(["card1.gif", "art/back.png", "levels/1", "odds.txt", "typed.dat"], ""),
    }
    others = dict.fromkeys(["other.py", "diary.txt", "s02/card2.gif", "grades.csv"], "")
    write(tmp_path, needed | others | {f"{number}.pdf": "" for number in range(2100)})
    (tmp_path / "card3.gif").symlink_to(tmp_path / "diary.txt")
    program = program_at(tmp_path / "game.py", typed=["typed.dat"])
    assert set(program.files) == {*needed, "Art\\Back.PNG"}


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("from Button import*", "Button.py"),
        ("from règles import *", "règles.py"),
        ("sys.path.append('lib'); import dice", "lib/dice.py"),
        ("importlib.import_module(f'level{n}')", "level2.py"),
        ("exec(open('menu.py').read())", "menu.py"),
        ("open('stage' + str(n) + '/map')", "stage1/map"),
        ("Image(place, names.readline())", "cat.gif"),
    ],
)
def test_other_ways_to_refer_to_a_file(tmp_path, code, needed):
    write(tmp_path, {"game.py": code, needed: "", "other.py": "", "7/diary.txt": ""})
    assert set(program_at(tmp_path / "game.py").files) == {"game.py", needed}


def test_modules_and_pictures_but_nothing_else_come_from_the_folder_above(labkit, tmp_path):
    game = """import os, sys; sys.path.append("..")
from shared import*
Image(Point(9, 9), "../art/red.gif").draw(win)
Text(Point(9, 9), [os.path.exists(name) for name in ("../diary.txt", "../s02/a.py")]).draw(win)
"""
    files = {"src/game.py": game, "shared.py": "from graphics import *\nwin = GraphWin()"}
    write(tmp_path, files | {"art/red.gif": red_gif(), "diary.txt": "", "s02/a.py": ""})
    labkit("record", "src/game.py", "--out", "out", cwd=tmp_path)
    image, text = scene(tmp_path / "out")["windows"][0]["items"]
    assert (image["type"], text["text"]) == ("image", "False False")


def test_a_program_in_a_course_is_not_handed_its_records(tmp_path):
    files = {"course.toml": "", "roster.csv": "", "solutions/a.py": "", "cat.gif": ""}
    write(tmp_path, files | {"a.py": "import solutions.a\n'roster.csv', 'cat.gif'"})
    assert set(program_at(tmp_path / "a.py").files) == {"a.py", "cat.gif"}


@pytest.mark.parametrize(
    "others",
    [
        {"graphics.py": DEMO * 9, "homework2.py": "print(1)\n" * 99},
        {"house_old.py": DEMO * 2, "sample.py": DEMO * 3, "backup/house.py": DEMO * 2},
        {"unused.py": "def draw():\n    GraphWin()\n" * 50},
        {"house.py": "import parts\nparts.draw()", "parts.py": DEMO},
    ],
)
def test_the_program_is_picked_from_several_files(others):
    files = {name: text.encode() for name, text in ({"house.py": DEMO} | others).items()}
    assert pick_program(Work(files)).program.main == "house.py"


def test_a_download_makes_one_gallery(labkit, browser, tmp_path):
    pictured = DEMO + "from art import NAME\nImage(Point(99, 99), NAME).draw(win)"
    project = {"p/main.py": pictured, "p/art.py": "NAME = 'Cat.GIF'", "p/cat.gif": red_gif()}
    download = {
        "Student One_1_assignsubmission_file/house.py": DEMO,
        "Élève Deux_2_assignsubmission_file/work.zip": zipped(project),
        "Student Three_3_assignsubmission_file/a.py": DEMO + "ball.setFill('gren')",
        "Student Four_4_assignsubmission_file/a.docx": "",
    }
    write(tmp_path, {"houses.zip": zipped(download)})
    out = tmp_path / "out"
    assert "default clicks" in labkit("record", tmp_path / "houses.zip", "--out", out).stdout
    statuses = [scene(out / "students" / student)["status"] for student in "1234"]
    assert statuses == ["finished", "finished", "error", "error"]
    page = browser.new_page()
    page.goto((out / "index.html").as_uri())
    for words in ("default clicks", "Élève Deux", 'no colour called "gren"', "a.docx"):
        assert words in page.inner_text("main")
    assert page.locator("#gallery img").count() == 3

    del download["Student Three_3_assignsubmission_file/a.py"]
    write(tmp_path, {"houses.zip": zipped(download)})
    done = labkit("record", tmp_path / "houses.zip", "--out", out, "--click", "5,5")
    assert "default" not in done.stdout
    assert scene(out / "students" / "1")["status"] == "waiting"
    assert not (out / "students" / "3").exists()


@pytest.mark.parametrize("given", ["", "class.zip"])
def test_loose_files_share_pictures_and_helpers_but_not_each_other(labkit, tmp_path, given):
    files = {
        "s01.py": DEMO + "import colours\nImage(Point(9, 9), 'images/cat.gif').draw(win)",
        "s02.py": "import s01",
        "colours.py": "SKY = 'blue'",
        "images/cat.gif": red_gif(),
    }
    write(tmp_path, {given: zipped(files)} if given else files)
    labkit("record", tmp_path / given, "--out", tmp_path / "out")
    windows = {path.name: len(scene(path)["windows"]) for path in tmp_path.glob("out/students/*")}
    assert windows == {"s01": 1, "s02": 0}
    assert scene(tmp_path / "out/students/s01")["status"] == "finished"
