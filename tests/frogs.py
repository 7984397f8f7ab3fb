"""Grades variations on the frogs solution, in this process."""

import shutil

from autograder.checks.driver import with_grader
from autograder.model.lab import find_lab
from autograder.model.program import Program

LAB = find_lab("frogs")
SOLUTION = LAB.solution.read_text()
DEFINITIONS = SOLUTION[: SOLUTION.index('if __name__ == "__main__":')]


def grade(source, files=None, lab=LAB, hidden=False, **options):
    data = source.encode() if isinstance(source, str) else source
    program = Program(lab.file_name, {lab.file_name: data, **(files or {})})
    return with_grader(lab, lambda it: it.grade(program, **options), hidden=hidden, secrets=None)


def lost(result):
    """The steps that lost points."""
    return [step.name for step in result.steps if step.score < step.max_score]


def first_failure(result):
    return result.problem or next(step.failures[0] for step in result.steps if step.failures)


def student_folder(tmp_path, source=None, name="frogs"):
    folder = shutil.copytree(LAB.folder, tmp_path / name)
    if source is not None:
        (folder / "frogs.py").write_text(source)
    return folder


def write_lab(root, checks, solution='def f(x):\n    """Do."""\n    return x\n', settings=""):
    """A lab called tiny, with the one step f."""
    folder, solutions = root / "labs" / "tiny", root / "solutions" / "tiny"
    folder.mkdir(parents=True)
    solutions.mkdir(parents=True)
    (folder / "lab.toml").write_text(f'title = "Tiny"\n{settings}\n[[steps]]\nname = "f"\n')
    (folder / "tiny.py").write_text("def f(x):\n    pass\n")
    (folder / "test_tiny.py").write_text("from autograder.checks import *\n" + checks)
    (solutions / "tiny.py").write_text(solution)
    return find_lab(str(folder))
