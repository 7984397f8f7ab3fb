"""Generates a lab's files from its solution: the skeleton, drawings and pictures."""

import inspect
import runpy
from collections.abc import Iterator
from pathlib import Path
from string import Template

import msgspec

from autograder.authoring.layout import layout_of
from autograder.authoring.skeleton import skeletons_of
from autograder.checks import CheckFailed, Run, Student, View, drawings
from autograder.checks.collection import author_line
from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.checks.student import for_checks
from autograder.files.atomic import json_text, write_file
from autograder.model.errors import LabError, LabkitError
from autograder.model.lab import DRAWINGS, Lab
from autograder.model.layout import LAYOUT, Layout
from autograder.model.scene import Window
from autograder.report import pictures

TEMPLATES = Path(__file__).parent / "template"
_PURPOSES = {
    "check": "check your work",
    "handin": "hand in your work",
    "update": "fetch corrections and feedback. It never overwrites your work",
}


def build(lab: Lab) -> list[Path]:
    """Write the generated files, and return their paths."""
    lab, scripts = write_skeletons(lab), student_scripts("check", "handin")
    for name, text in scripts.items():
        write_file(lab.folder / name, text)
    paths = [lab.folder / name for name in (*lab.program_files, *scripts, LAYOUT)]
    written = [*filter(Path.exists, paths), lab.skeleton_copy, *_store_drawings(lab)]
    return written + with_grader(lab, lambda it: list(_draw(it)), hidden=False, secrets=None)


def write_skeletons(lab: Lab) -> Lab:
    """Write the skeletons and layout.json, and return the lab with its new layout."""
    skeletons, layout = skeletons_of(lab), layout_of(lab)
    for name, text in (skeletons | {lab.skeleton_copy.name: skeletons[lab.file_name]}).items():
        write_file(lab.folder / name, text)
    if layout == Layout():
        (lab.folder / LAYOUT).unlink(missing_ok=True)
    else:
        write_file(lab.folder / LAYOUT, json_text(layout))
    return msgspec.structs.replace(lab, layout=layout)


def student_scripts(*names: str) -> dict[str, str]:
    """Files that a student runs from an editor, the same in every lab."""
    template = Template((TEMPLATES / "script.py.txt").read_text("utf-8"))
    return {f"{name}.py": template.substitute(name=name, purpose=_PURPOSES[name]) for name in names}


def _store_drawings(lab: Lab) -> Iterator[Path]:
    """Those of the hidden checks stay with the solution."""

    def record(grader: Grader) -> dict[str, Window]:
        calls: dict[str, Window] = {}
        grader.template.drawings.recorded = calls
        grader.learn(solution_program(lab))
        return calls

    public, every = (with_grader(lab, record, hidden=it, secrets=None) for it in (False, True))
    hidden = {key: window for key, window in every.items() if key not in public}
    for folder, calls in ((lab.folder, public), (lab.solution_folder, hidden)):
        path = folder / DRAWINGS
        if calls:
            write_file(path, msgspec.json.encode(drawings.DrawingsFile(1, calls)) + b"\n")
            yield path
        else:
            path.unlink(missing_ok=True)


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
                suffix, data = _render(student, function(for_checks(student)), name)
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
