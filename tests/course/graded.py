"""A course with one very small lab, whose commands run in this process."""

import csv
import io
import json
import multiprocessing
import os
import zipfile
from contextlib import contextmanager

from click.testing import CliRunner
from nbgrader.api import Gradebook
from nbgrader.plugins import CsvExportPlugin

from autograder.cli import main
from autograder.course.course import load_course
from autograder.files.atomic import write_file
from autograder.files.names import file_stem

ROSTER = "id,name,email,LMS id\ns01,Student One,s01@example.edu,101\n"
ROSTER += 's02,"Deux, Élève",s02@example.edu,102\ns03,Student Three,s03@example.edu,103\n'
BODIES = {"double": "2 * x", "negate": "-x", "square": "x * x"}
RIGHT = "".join(f"def {name}(x):\n    return {body}\n\n\n" for name, body in BODIES.items())
HALF = RIGHT.replace("-x", "x")
BEYOND_THE_GRADER = RIGHT.replace(
    "    return -x", "    import threading\n    threading.Thread().start()\n    return -x"
)


class SmallCourse:
    def __init__(self, folder, roster=ROSTER):
        self.folder = folder
        write_file(folder / "roster.csv", roster)
        self.configure()
        self.set_steps(double=6, negate=4)

    def configure(self, text=""):
        write_file(self.folder / "course.toml", f'id = "cs101"\ntime_zone = "UTC"\n{text}')

    def set_steps(self, **points):
        settings, checks = 'title = "Small Sums"\n', "from autograder.checks import *\n"
        for name, most in points.items():
            settings += f'[[steps]]\nname = "{name}"\n'
            checks += f'@step("{name}", points={most})\ndef test_{name}(student, x=3):\n'
            checks += f'    assert student.{name}(x) == {BODIES[name]}, "That is not right."\n'
        skeleton = "".join(f"def {name}(x):\n    pass\n" for name in BODIES)
        files = {"lab.toml": settings, "test_sums.py": checks, "sums.py": skeleton}
        for name, text in files.items():
            write_file(self.folder / "labs/sums" / name, text)
        write_file(self.folder / "solutions/sums/sums.py", RIGHT)

    def submit(self, student, text, time="2030-01-30 12:00:00.123456"):
        folder = load_course(self.folder).submitted("sums", student)
        write_file(folder / "sums.py", text)
        write_file(folder / "timestamp.txt", f"{time} UTC")

    def run(self, *arguments, code=0):
        return run_here(*arguments, code=code)

    def grade(self, *arguments, code=0):
        return self.run("grade", "sums", "--unconfined", "--workers=1", *arguments, code=code)

    @contextmanager
    def gradebook(self):
        with Gradebook(f"sqlite:///{self.folder}/gradebook.db", "cs101") as gradebook:
            yield gradebook
            gradebook.db.commit()

    def mark(self, student, step, score=None, extra=None, comment=None):
        """As formgrader's handlers do."""
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(step, "sums", "sums", student)
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
            gradebook.find_comment(step, "sums", "sums", student).manual_comment = comment

    def totals(self):
        """By nbgrader's own exporter, which the class's report must agree with where it has one."""
        path = self.folder.parent / "nbgrader.csv"
        with self.gradebook() as gradebook:
            CsvExportPlugin(to=str(path)).export(gradebook)
        theirs = {row["student_id"]: float(row["score"]) for row in rows_of(path)}
        rows = rows_of(self.folder / "reports/sums/grades.csv")
        ours = {row["student"]: float(row["score"]) if row["score"] else None for row in rows}
        assert theirs.keys() == ours.keys()
        assert all(total in (None, theirs[student]) for student, total in ours.items())
        return ours

    def page(self, student):
        return (self.folder / f"reports/sums/students/{file_stem(student)}.html").read_text()

    def results(self):
        return json.loads((self.folder / "reports/sums/results.json").read_text())["students"]

    def download(self, files, name="download.zip", day=1):
        write_file(path := self.folder.parent / name, zipped(files, day))
        return path


def run_here(*arguments, code=0):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done.output


def run_until_killed(arguments, after):
    """Run a command, and kill it at a rename. Return whether it had that many to make."""

    def run():
        me, renames = os.getpid(), iter(range(after))

        def counted(real):
            def rename(*paths, **options):
                if os.getpid() == me and next(renames, None) is None:
                    os.kill(me, 9)
                return real(*paths, **options)

            return rename

        os.rename, os.replace = counted(os.rename), counted(os.replace)
        CliRunner().invoke(main, list(map(str, arguments)))

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    return process.exitcode == -9


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file/sums.py"


def zipped(files, day=1):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2030, 1, day, 0, 0, 0)), text)
    return data.getvalue()


def rows_of(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def enter_small_course(tmp_path, monkeypatch, roster=ROSTER):
    course = SmallCourse(tmp_path / "cs101", roster)
    monkeypatch.chdir(course.folder)
    return course
