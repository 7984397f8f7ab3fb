"""Builds a lab's Gradescope autograder from this installation, which need not be a checkout."""

from importlib import metadata
from pathlib import Path

from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.files.archives import zip_of
from autograder.files.folders import own_files
from autograder.model.lab import Lab
from autograder.release.edition import package_files


def autograder_zip(lab: Lab) -> tuple[bytes, float]:
    """The zip, and the points that it gives. The lab's solution must pass its checks."""
    solution = solution_program(lab)

    def full_marks(grader: Grader) -> float:
        grader.learn(solution)
        return grader.grade(solution, replay=False).max_score

    most = with_grader(lab, full_marks, hidden=True, secrets=None)
    scripts = own_files(Path(__file__).with_name("templates"))
    needed = [line for line in metadata.requires("graphics-labkit") or () if "extra ==" not in line]
    files = scripts | {"requirements.txt": "\n".join([*needed, ""]).encode()}
    parts = {
        "packages": package_files(),
        f"labs/{lab.name}": own_files(lab.folder),
    }
    if lab.solutions:
        parts[f"solutions/{lab.name}"] = own_files(lab.solutions)
    for folder, inside in parts.items():
        files |= {f"{folder}/{name}": data for name, data in inside.items()}
    return zip_of(files, executable=scripts), most
