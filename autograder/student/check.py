"""`labkit check`: the public checks on the lab in one folder."""

import sys
from pathlib import Path

from msgspec.structs import replace

from autograder.files.atomic import write_file
from autograder.files.folders import read_folder
from autograder.model.errors import LabkitError
from autograder.model.lab import HANDOUT, REPORT, STYLE, Lab, load_lab
from autograder.model.result import Failure, Result, StepResult
from autograder.report import pages, terminal
from autograder.report.next_thing import next_thing
from autograder.runner.runner import Runner
from autograder.runner.spelling import likely_name
from autograder.student.editor import folder_of
from autograder.student.name_clashes import clash_notes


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


def public_result(lab: Lab, step: str | None = None, in_full: bool = True) -> Result:
    """`in_full` adds the replay, the search for the faulty line, and the expected pictures."""
    only = [known_step(lab, step)] if step else None
    with Runner(secrets=None) as runner:
        # Late, so that the runner's process starts up while pytest is being imported.
        from autograder.student.public_checks import run_public_checks

        return run_public_checks(runner, lab, only, in_full)


def reported_result(lab: Lab, step: str | None = None) -> Result:
    """The public result, with any file that hides one of Python's modules as its crash."""
    result = public_result(lab, step)
    clashes = clash_notes(lab)
    if clashes:  # real Python would stop there, before any other crash
        result.crash = Failure(kind="A file hides a module", message="\n".join(clashes))
    return result


def check(lab: Lab, step: str | None = None) -> Result:
    """Check the work, show the progress and write the page."""
    result = reported_result(lab, step)
    if step:
        terminal.show_progress(
            replace(result, title=f"{result.title}, one step only"), lab.handout_name
        )
        terminal.echo(f"\nOnly {step} was checked. For the whole lab, type: labkit check")
    else:
        terminal.show_progress(result, lab.handout_name)
    page = lab.folder / REPORT
    write_file(page, report_page(lab, result, step))
    terminal.echo(
        f"\nSee it in pictures, or send this one file when you ask for help:\n{page.as_uri()}"
    )
    return result


def report_page(
    lab: Lab, result: Result, step: str | None = None, has_buttons: bool = False
) -> str:
    """`has_buttons` is for a lab's web page, where there are no commands to type."""
    section = _handout_section(lab, next_thing(result).step)
    return pages.check_page(result, section, lab.handout_name, step, has_buttons)


def _handout_section(lab: Lab, step: StepResult | None) -> str:
    if not step:
        return ""
    from autograder.report.handout import section_html  # late: a passing check does not need it

    files, _ = read_folder(lab.folder)
    markdown = files.get(HANDOUT, b"").decode(errors="replace")
    return section_html(markdown, step.name, files.get)


def check_beside(script: str) -> None:
    """For a lab's check.py, which is run from an editor, from any folder."""
    try:
        with folder_of(script) as folder:
            check(lab_here(folder))
    except LabkitError as error:
        print(terminal.safe(str(error)), file=sys.stderr)
