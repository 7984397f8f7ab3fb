"""A course with a free drawing and model-written answers."""

from autograder.files.atomic import write_file
from tests.assignments.making import built
from tests.course.graded import rows_of, run_here

LAB = {
    "labs/art/lab.toml": 'title = "Art"\n[[steps]]\nname = "picture"\n'
    'rubric = { "Has a background" = 4, "Uses a loop" = 6 }\n',
    "labs/art/README.md": "# Picture\n10 points\n",
}
NAMES = ["Ada Green", "José Ñúñez", "Kim <b>Lee</b>", "Noor Haddad", "Wen Zhao", "Zed Absent"]


def drawing(name, size):
    return (
        f"# By {name}\nfrom graphics import *\nwin = GraphWin({name + ' draws'!r}, 300, 200)\n"
        f"win.setBackground('sky blue')\nfor x in range(30, 300, 60):\n"
        f"    Circle(Point(x, 100), {size}).draw(win).setFill('green')\n"
        "Text(Point(150, 20), '</script><img src=x onerror=alert(1)>').draw(win)\n"
        "win.getMouse()\n"
    )


class ArtClass:
    """The last student hands in nothing."""

    def __init__(self, folder, names=NAMES, sections=None):
        self.folder, roster = folder, "id,name,LMS id" + (",section\n" if sections else "\n")
        built(folder, LAB)
        for number, name in enumerate(names, 1):
            section = f",{sections[number - 1]}" if sections else ""
            roster += f"s{number:02},{name},{100 + number}{section}\n"
            if number < len(names):
                self.submit(f"s{number:02}", drawing(name, 5 + number))
        write_file(folder / "roster.csv", roster)
        write_file(folder / "course.toml", 'id = "cs101"\ntime_zone = "UTC"\n')

    def submit(self, student, text, day=1):
        write_file(self.folder / f"submitted/{student}/art/art.py", text)
        write_file(
            self.folder / f"submitted/{student}/art/timestamp.txt", f"2030-01-0{day} 12:00:00.0 UTC"
        )

    def grade(self):
        return run_here("grade", "art", "--unconfined")

    def take(self, *texts, options=(), code=0):
        paths = [self.folder.parent / f"marks{number}.csv" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            write_file(path, text)
        return run_here("mark", "art", *paths, *options, code=code)

    def totals(self):
        return [row["score"] for row in rows_of(self.folder / "reports/art/grades.csv")]

    def page(self, student):
        return (self.folder / f"reports/art/students/{student}.html").read_text()
