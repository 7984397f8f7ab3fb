"""The programs that lie in a lab's own folders."""

from autograder.checks.template import Template
from autograder.files.folders import read_folder
from autograder.model.errors import LabkitError
from autograder.model.lab import GENERATED, REPORT, Lab
from autograder.model.program import Program
from autograder.runner.spelling import likely_name


def own_program(lab: Lab) -> Program:
    """What the student has in the lab's folder."""
    files, _ = read_folder(lab.folder)
    for name in (REPORT, *GENERATED):  # large, and every check copies the folder
        files.pop(name, None)
    if lab.file_name not in files:
        near = likely_name(lab.file_name, [name for name in files if lab.role_of(name) == "other"])
        advice = f"If {near} is your work, rename it." if near else "Put your work there."
        raise LabkitError(f"There is no {lab.file_name} in {lab.folder}. {advice}")
    return Program(lab.file_name, files)


def solution_program(lab: Lab) -> Program:
    """For a lab that needs no solution, this is its skeleton."""
    if lab.needs_no_solution:
        return Program(lab.file_name, Template(lab).sources)
    files = {}
    for name in lab.program_files:
        path = lab.solution_folder / name
        if not path.is_file():
            raise LabkitError(f"The solution, {path}, is missing.")
        files[name] = path.read_bytes()
    return Program(lab.file_name, files)
