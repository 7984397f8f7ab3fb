"""`labkit check`: the public checks on the lab in one folder."""

import sys
from pathlib import Path

from autograder.checks.driver import with_grader
from autograder.checks.own_work import own_program
from autograder.files.atomic import write_file
from autograder.model.errors import LabkitError
from autograder.model.lab import REPORT, STYLE, Lab, load_lab
from autograder.model.result import Result
from autograder.report import pages, terminal
from autograder.runner.spelling import likely_name


def lab_here(folder: Path) -> Lab:
    """The lab that a student is working in."""
    for place in (folder, *folder.parents):
        if (place / "lab.toml").is_file():
            return load_lab(place)
    below = [path.parent.name for path in sorted(folder.glob("*/lab.toml"))]
    advice = f"Go into one of these first: {', '.join(below)}." if below else ""
    raise LabkitError(f"{folder} is not a lab's folder: it has no lab.toml. {advice}".strip())


def known_step(lab: Lab, name: str) -> str:
    names = lab.step_names
    if lab.settings.style_points:
        names.append(STYLE)
    if name in names:
        return name
    likely = likely_name(name, names)
    advice = f"Did you mean {likely}?" if likely else f"The steps are: {', '.join(names)}."
    raise LabkitError(f"{lab.settings.title} has no step called {name}. {advice}")


def public_result(lab: Lab, step: str | None = None, replay: bool = True) -> Result:
    only = [known_step(lab, step)] if step else None
    program = own_program(lab)
    return with_grader(
        lab, lambda it: it.grade(program, only=only, replay=replay), hidden=False, secrets=None
    )


def check(lab: Lab, step: str | None = None) -> Result:
    """Check the work, show the progress and write the page."""
    result = public_result(lab, step)
    terminal.show_progress(result)
    page = lab.folder / REPORT
    write_file(page, pages.student_page(result))
    terminal.echo(
        f"\nSee it in pictures, or send this one file when you ask for help:\n{page.as_uri()}"
    )
    return result


def check_beside(script: str) -> None:
    """For a lab's check.py, which is run from an editor, from any folder."""
    try:
        check(lab_here(Path(script).resolve().parent))
    except LabkitError as error:
        print(terminal.safe(str(error)), file=sys.stderr)
