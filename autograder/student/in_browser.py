"""The buttons of a lab's web page: Run, Check and Hand in. This runs in a browser's worker."""

import importlib
import io
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from autograder.files.atomic import write_folder
from autograder.files.folders import read_folder
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab, load_lab
from autograder.model.program import Program
from autograder.model.result import Failure
from autograder.report.next_thing import next_thing
from autograder.runner.protocol import Raised
from autograder.runner.runner import Runner
from autograder.runner.session import Halt
from autograder.student import live

_RELEASED = Path("/lab.zip")  # the worker puts it there
_FOLDER = Path("/home/lab")
_FOR_A_CHECK = (
    "pluggy", "pygments.lexers.python", "pytest", "autograder.checks", "jinja2", "markdown_it",
    "autograder.student.public_checks", "autograder.student.handin", "autograder.report.handout",
)  # fmt: skip


class Job(Struct):
    button: Literal["run", "check", "handin"]
    files: dict[str, bytes]  # the student's own
    program: str = ""  # the file to run


class Outcome(Struct, omit_defaults=True):
    failures: list[Failure] = []  # in words only
    page: str = ""
    score: tuple[float, float] | None = None
    next_step: str = ""  # the one to give hints on
    receipt: str = ""
    handin: bytes = b""
    trouble: str = ""  # why the job could not be done


def warm_up() -> Iterator[None]:
    """Import and compile what a check needs. It pauses often, so that a button can be answered."""
    for module in _FOR_A_CHECK:
        importlib.import_module(module)
        yield
    from autograder.report.pages import warm_up

    warm_up()


def do(request: str) -> str:
    """Take a Job and return its Outcome, both as JSON."""
    job = msgspec.json.decode(request, type=Job)
    try:
        lab = _lay_out(job.files)
        if job.button == "run":
            outcome = _run(lab, job.program)
        elif job.button == "check":
            outcome = _check(lab)
        else:
            outcome = _hand_in(lab)
    except LabkitError as error:
        outcome = Outcome(trouble=str(error))
    return msgspec.json.encode(outcome).decode()


def _lay_out(own: dict[str, bytes]) -> Lab:
    """Make the folder that the student would have on their own computer."""
    with zipfile.ZipFile(_RELEASED) as released:
        files = {name: released.read(name) for name in released.namelist()}
    shutil.rmtree(_FOLDER, ignore_errors=True)
    write_folder(_FOLDER, files | own)
    return load_lab(_FOLDER)


def _run(lab: Lab, main: str) -> Outcome:
    files, _ = read_folder(lab.folder)
    program = Program(main, files, lab.settings.given, tuple(lab.program_files))
    error: Raised | Halt | None
    try:
        with Runner(secrets=None) as runner:
            error = live.play(runner, program, lab.settings.limits)
    except live.TooManyShapes:
        trouble = (
            f"I stopped your program, because this page can show only {live.MOST_SHAPES:,} "
            "shapes at once. Is there a loop that draws for ever?"
        )
        return Outcome(trouble=trouble)
    except Halt as halt:
        error = halt
    if not error:
        return Outcome()
    from autograder.checks.explanation import explain_ending  # late: it brings in pytest

    return Outcome(failures=[explain_ending(error, program, lab.settings.limits)])


def _check(lab: Lab) -> Outcome:
    from autograder.student.check import report_page, reported_result

    result = reported_result(lab)
    step = next_thing(result).step
    is_scored = not result.has_grader_error and result.max_score > result.unmarked_points
    return Outcome(
        failures=[failure.in_words() for failure in result.failures],
        next_step=step.name if step else "",
        page=report_page(lab, result, has_buttons=True),
        score=(result.score, result.max_score - result.unmarked_points) if is_scored else None,
    )


def _hand_in(lab: Lab) -> Outcome:
    from autograder.student.handin import hand_in, show_receipt

    receipt = hand_in(lab)
    path = Path(receipt.path)
    receipt.path = path.name
    with redirect_stdout(io.StringIO()) as words:
        show_receipt(receipt)
    return Outcome(receipt=words.getvalue(), handin=path.read_bytes())
