"""Three small labs of the kinds that instructors set, and a way to grade files as handed in."""

from autograder.authoring.build import build
from autograder.checks.driver import with_grader
from autograder.files.atomic import write_file
from autograder.grading.results import result_of
from autograder.model.lab import load_lab
from autograder.submissions.program import Chooser
from autograder.submissions.work import work_of

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
IMPORT = "from graphics import *\n"
DRAWING = """\
win = GraphWin("Hut", 300, 300)
a, b = win.getMouse(), win.getMouse()
Rectangle(a, b).draw(win)
top = win.getMouse()
Rectangle(Point(top.x - 10, top.y), Point(top.x + 10, a.y)).draw(win)
Polygon(Point(a.x, b.y), win.getMouse(), b).draw(win)
"""
HEADER = f"# Draw a hut.\n{IMPORT}"
SCRIPT = f"{HEADER}{DRAWING}win.getMouse()\nwin.close()\n"
HUT = {
    "labs/hut/lab.toml": 'title = "Hut"\nstyle_points = 1\n[[steps]]\nname = "frame"\n'
    '[[steps]]\nname = "front door"\n[[steps]]\nname = "roof-top"\n',
    "labs/hut/README.md": "# Frame\n3 points\n# Front door\n3 points\n# Roof-top\n3 points\n"
    "# Style\n1 point\n",
    "labs/hut/test_hut.py": """from autograder.checks import *
def play(student):
    run = student.start_program()
    for place in (50, 250), (250, 120), (100, 180), (150, 40):
        run.click(place)
    return student.windows[0]
@step("frame", points=3)
def test_frame(student):
    expect(play(student)).to_show(rectangle((50, 120, 250, 250)))
@step("front door", points=3)
def test_door(student):
    expect(play(student)).to_show(rectangle((90, 180, 110, 250)))
@step("roof-top", points=3)
def test_roof(student):
    expect(play(student)).to_show(polygon([(50, 120), (150, 40), (250, 120)]))
""",
    "solutions/hut/hut.py": f"{IMPORT}{BEGIN}\n# Draw a hut.\n{DRAWING}{END}\n",
}

BUTTON = f"""{IMPORT}
class Button:
    def __init__(self, win, center, label):
        {BEGIN}
        self.center_of_the_button, self.is_active = center, False
        Text(center, label).draw(win).setStyle("bold italic")
        {END}

    def activate(self):
        {BEGIN}
        self.is_active = True
        {END}

    def clicked(self, point):
        {BEGIN}
        return self.is_active and abs(point.x - self.center_of_the_button.x) < 20
        {END}
"""
DOOR = f"""{IMPORT}from button import Button
{BEGIN}
class Door:
    def __init__(self, win, center):
        self.knob_of_the_door = Button(win, center, "closed")
    def describe_yourself(self):
        return "a door that is closed"
{END}
"""
MAIN = f"""{IMPORT}from button import Button
from door import Door
def main():
    {BEGIN}
    win = GraphWin()
    Door(win, Point(50, 50))
    win.getMouse()
    {END}
main()
"""
DOORS = {
    "labs/doors/lab.toml": 'title = "Doors"\n[[steps]]\nname = "Button.__init__"\n[[steps]]\n'
    'name = "Button.clicked"\n[[steps]]\nname = "Door"\n[[steps]]\nname = "main"\n',
    "labs/doors/README.md": "# Button.__init__\n2 points\n# Button.clicked\n2 points\n"
    "# Door\n3 points\n# main\n3 points\n",
    "labs/doors/test_doors.py": """from autograder.checks import *
@step("Button.__init__", points=2)
def test_making(student):
    window = student.window(200, 200)
    student.make("Button", window, student.point(50, 50), "Quit")
    expect(window).to_show(text("Quit"))
@step("Button.clicked", points=2)
def test_clicking(student):
    button = student.Button(student.window(200, 200), student.point(50, 50), "Quit")
    button.activate()
    expect(button.clicked(student.point(60, 50))).to_equal(True)
@step("Door", points=3)
def test_door(student):
    door = student.Door(student.window(200, 200), student.point(50, 50))
    expect(door.describe_yourself()).to_equal("a door that is closed")
@step("main", points=3)
def test_main(student):
    expect(student.start("main").window).to_show(text("closed"))
""",
    "solutions/doors/button.py": BUTTON,
    "solutions/doors/door.py": DOOR,
    "solutions/doors/doors.py": MAIN,
    "solutions/doors/doors_plus.py": "print('An unmarked file is no part of the lab.')\n",
}

ART = {
    "labs/art/lab.toml": 'title = "Art"\n[[steps]]\nname = "my picture"\n'
    'rubric = { "Has a background" = 4, "Uses a loop" = 6 }\n',
    "labs/art/README.md": "# My picture\n10 points\n",
}


def write_files(folder, files):
    for name, text in files.items():
        write_file(folder / name, text)


def built(root, files):
    write_files(root, files)
    [folder] = root.glob("labs/*")
    build(load_lab(folder))
    return load_lab(folder)


def graded(lab, files):
    work = work_of({name: text.encode() for name, text in files.items()})
    return with_grader(lab, lambda it: result_of(it, Chooser(lab), work), hidden=True, secrets=None)


def scores(result):
    return [step.score for step in result.steps]
