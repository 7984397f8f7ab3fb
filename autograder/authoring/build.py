"""Generates a lab's files from its solution: the skeleton and the handout's pictures."""

import inspect
import runpy
from collections.abc import Iterator
from pathlib import Path

from autograder.authoring.skeleton import skeleton_of
from autograder.checks import CheckFailed, Run, Student, View
from autograder.checks.collection import author_line
from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.model.errors import LabError, LabkitError
from autograder.model.lab import Lab
from autograder.report import pictures
from autograder.report.files import write_file


def build(lab: Lab) -> list[Path]:
    """Write the generated files, and return their paths."""
    written = [lab.folder / lab.file_name, lab.skeleton_copy]
    skeleton = skeleton_of(lab)
    for path in written:
        write_file(path, skeleton)
    return written + with_grader(lab, lambda it: list(_draw(it)), hidden=False, secrets=None)


def _draw(grader: Grader) -> Iterator[Path]:
    """Each function of `student` in pictures.py returns a window for a PNG or a run for a GIF."""
    lab = grader.lab
    script = lab.solution_folder / "pictures.py"
    if not script.is_file():
        return
    solution = grader.examine(solution_program(lab))
    try:
        for name, function in runpy.run_path(str(script), run_name="pictures").items():
            is_own = inspect.isfunction(function) and function.__module__ == "pictures"
            if is_own and list(inspect.signature(function).parameters) == ["student"]:
                student = Student(solution, name)
                suffix, data = _render(student, function(student), name)
                write_file(path := lab.folder / "pictures" / f"{name}{suffix}", data)
                yield path
    except LabkitError:
        raise
    except Exception as error:
        said = error.message if isinstance(error, CheckFailed) else repr(error)
        raise LabError(f"{author_line(error, lab)}: {said}") from None


def _render(student: Student, subject: object, name: str) -> tuple[str, bytes]:
    if isinstance(subject, View):
        return ".png", pictures.png(student.scene, subject.id)
    if isinstance(subject, Run):
        return ".gif", pictures.gif(student.recording)
    raise LabError(f"pictures.py: {name} must return a window or a run.")
