"""Times real nbgrader autograde and check50 beside labkit. It needs a display."""

import json
import os
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from peer_lab.tk_checks import CHECKS
from timing import LAB, LABKIT, run

STUDENTS = [f"s{number:02}" for number in range(8)]
TK_CHECKS = Path(__file__).parent / "peer_lab" / "tk_checks.py"


def hand_in(folder: Path) -> Path:
    folder.mkdir(parents=True)
    shutil.copyfile(LAB.solution, folder / "frogs.py")
    return folder


def nbgrader(home: Path, **settings: str) -> float:
    """One `nbgrader autograde` for the class, as it is normally run."""
    source = home / "source" / "frogs"
    source.mkdir(parents=True)
    shutil.copy(TK_CHECKS, source)
    notebook = nbformat.v4.new_notebook()
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "3", "language": "python"}
    for at in range(len(CHECKS)):
        cell = nbformat.v4.new_code_cell(f"from tk_checks import CHECKS\nCHECKS[{at}]()")
        cell.metadata.nbgrader = {"grade": True, "grade_id": f"check{at}", "points": 1}
        cell.metadata.nbgrader |= {"solution": False, "locked": True, "schema_version": 3}
        notebook.cells.append(cell)
    nbformat.write(notebook, source / "frogs.ipynb")
    course = "--CourseDirectory.course_id=bench"
    run("nbgrader", "generate_assignment", "frogs", course, cwd=home)
    for student in STUDENTS:
        folder = hand_in(home / "submitted" / student / "frogs")
        shutil.copy(home / "release" / "frogs" / "frogs.ipynb", folder)
    seconds, _ = run("nbgrader", "autograde", "frogs", course, cwd=home, **settings)
    with Gradebook(f"sqlite:///{home / 'gradebook.db'}", "bench") as book:
        assert {book.find_submission("frogs", each).score for each in STUDENTS} == {len(CHECKS)}
    return seconds


def check50(home: Path, **settings: str) -> float:
    """One `check50` for each student, as many at once as there are cores."""
    checks = home / "checks"
    (checks / "tk_checks").mkdir(parents=True)
    shutil.copy(TK_CHECKS, checks / "tk_checks" / "__init__.py")
    for folder in (checks, checks / "tk_checks"):
        (folder / ".cs50.yml").write_text("check50: true\n")
    one = (
        '@check50.check()\ndef check{0}():\n    "Check {0}."\n    sys.path.insert(0, os.getcwd())\n'
    )
    one += "    tk_checks.CHECKS[{0}]()\n"
    start = "import os, sys, check50\ntk_checks = check50.import_checks('tk_checks')\n"
    (checks / "__init__.py").write_text(start + "".join(map(one.format, range(len(CHECKS)))))
    folders = [hand_in(home / student) for student in STUDENTS]

    def check(folder: Path) -> None:
        report = folder.with_suffix(".json")
        run(
            "check50",
            "--dev",
            checks,
            "-o",
            "json",
            "--output-file",
            report,
            cwd=folder,
            **settings,
        )
        results = json.loads(report.read_text())["results"]
        assert [result["passed"] for result in results] == [True] * len(CHECKS), results

    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(check, folders))
    return time.perf_counter() - began


def labkit(home: Path, **settings: str) -> float:
    for student in STUDENTS:
        hand_in(home / "class" / student)
    seconds, _ = run(*LABKIT, "grade", "frogs", "class", "--out", "out", cwd=home, **settings)
    students = json.loads((home / "out" / "results.json").read_text())["students"]
    assert all(each["score"] == each["max_score"] for each in students.values())
    return seconds


if __name__ == "__main__":
    print(f"Seconds per submission, for {len(STUDENTS)} submissions, start-up included")
    for title, settings in (("as written", {}), ("sleep patched out", {"NO_SLEEP": "1"})):
        times = {}
        for grader in (labkit, nbgrader, check50):
            with tempfile.TemporaryDirectory() as name:
                times[grader.__name__] = grader(Path(name), **settings) / len(STUDENTS)
        row = [f"{who} {took:.2f} ({took / times['labkit']:.1f}x)" for who, took in times.items()]
        print(f"{title}: {', '.join(row)}")
