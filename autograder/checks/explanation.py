"""Completes a failure: the call, the student's line, a likelier cause and the replay."""

import re
from contextlib import suppress

from autograder.checks import wording
from autograder.checks.call_record import CallRecord
from autograder.checks.causes.places import trace_back
from autograder.checks.connection import EVENTS_KEPT_AT_LIMIT
from autograder.checks.failure import CheckFailed
from autograder.checks.program_run import ProgramRun
from autograder.checks.student import Student
from autograder.checks.student_code import SourceFile, StudentCode
from autograder.checks.submission import Submission
from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.model.recording import Recording
from autograder.model.result import Failure
from autograder.runner.protocol import Raised
from autograder.runner.session import Halt

_MOST_CHARACTERS = 5000
_MOST_CLICKS = 8


def explain(
    error: CheckFailed | Halt,
    submission: Submission,
    step: str = "",
    student: Student | None = None,
) -> Failure:
    is_halted, facts = isinstance(error, Halt), error.facts
    if isinstance(error, Halt):
        error = wording.explain_halt(error, submission.lab.settings.limits)
        if student and student.loop_hint and error.kind == "Endless loop":
            error.hint, error.is_cause = student.loop_hint, False
    run = error.during or (student.last_run if student else None)
    if student:
        student.failed_run = run
    is_whole = isinstance(run, ProgramRun)  # then every line ran, in Python's own order
    load_error = None if is_whole else submission.home(run.name if run else step).load_error
    name = re.search("`(.*?)`", error.message)
    if error.lacks == "name" and load_error:
        error = load_error
    elif error.lacks == "name" and name and not is_whole:
        declared = rf"\bglobal\b.*\b{re.escape(name[1])}\b"
        if re.search(declared, submission.source(submission.program.main)):
            error.is_fault = False
            error.hint = "Another function sets it, but each step is run alone. Use the parameters."
    file, line = _place(error, submission, step, run)
    hints = next((known.hints for known in submission.lab.settings.steps if known.name == step), ())
    failure = _failure_of(error, file, line)
    failure.call = _story(run, facts) if run and error is not load_error else ""
    failure.hint = error.hint or next(iter(hints), "")
    if not error.hint and run and run.has_stopped:  # a step's hints are about getting it right
        failure.hint = "Python stopped at this line. Look at the values that it uses there."
    failure.stand_ins = list(student.stand_ins) if student else []
    _locate(failure, submission.code.file(file))
    if error.pictures:
        failure.recording, failure.expected = error.pictures
    elif student and student.recording.events:
        _attach_replay(failure, student.recording, error.during)
    if is_halted and run and failure.recording:
        failure.recording = Recording(
            failure.recording.events[: run.first_moment + EVENTS_KEPT_AT_LIMIT]
        )
    if isinstance(run, ProgramRun) and run.crash and run.crash is not error:
        where = f" on line {run.crash.line} of {run.crash.file}" if run.crash.line else ""
        failure.message += f"\nYour program had already stopped{where}. {run.crash.message}"
        if not error.line:  # something is missing, so the crash may be all that is wrong
            failure.hint, failure.is_cause = f"Mend that first. {run.crash.hint}".strip(), True
    elif student and run:
        _name_likelier_cause(failure, error, run, student)
        is_other_method = (
            "." in run.name and run.name != step and run.name in submission.lab.step_names
        )
        if is_other_method and run.has_stopped:
            failure.message += f"\nI cannot check `{step}` until `{run.name}` works."
    for part in ("kind", "message", "call", "hint", "source"):
        if len(words := getattr(failure, part)) > _MOST_CHARACTERS:
            setattr(failure, part, f"{words[:_MOST_CHARACTERS]}... ({len(words):,} characters)")
    return failure


def explain_ending(error: Raised | Halt, program: Program, limits: Limits) -> Failure:
    """The error or the limit that ended a program which a person was playing."""
    told = (
        wording.explain_halt(error, limits) if isinstance(error, Halt) else wording.explain(error)
    )
    failure = _failure_of(told, told.file, told.line)
    _locate(failure, StudentCode(program).file(told.file))
    return failure


def _failure_of(error: CheckFailed, file: str, line: int) -> Failure:
    return Failure(
        kind=error.kind,
        message=error.message,
        hint=error.hint,
        is_cause=error.is_cause and bool(error.hint),
        file=file,
        line=line,
        is_fault=error.is_fault,
        marks=list(error.marks),
        moment=error.moment,
    )


def _locate(failure: Failure, code: SourceFile) -> None:
    """Move its line to where the mistake began, and quote that line."""
    with suppress(RecursionError):
        trace_back(failure, code)
    if 0 < failure.line <= len(code.lines):
        failure.source = code.lines[failure.line - 1].strip()


def _story(run: CallRecord, facts: list[str]) -> str:
    """The call, the input that it was given, and what the check says of the case."""
    told = []
    if isinstance(run, ProgramRun) and run.clicks:
        places = ", ".join(map(str, run.clicks[:_MOST_CLICKS]))
        more = " and more" if len(run.clicks) > _MOST_CLICKS else ""
        told.append(f"I clicked at the pixels {places}{more}.")
    if run.typed:
        lines = ", then ".join(repr(line) if line else "an empty line" for line in run.typed)
        told.append(f"I typed {lines}.")
    return " ".join(filter(None, [run.description, *told, *facts]))


def _place(
    error: CheckFailed, work: Submission, step: str, run: CallRecord | None
) -> tuple[str, int]:
    if error.line:
        return error.file or work.program.main, error.line
    if error.kind == "File missing":
        return "", 0
    # A failure in a method is shown at that method, whichever step was being checked.
    name = run.name if run and ("." in run.name or error.kind == "Wrong parameters") else step
    # Where it returned says something of its result, and where it waits says something of a wait.
    is_telling = error.kind in ("Wrong result", "Returns a value", "Keeps waiting")
    if run and run.finished and run.value and f"but it was {run.value!r}." in error.message:
        is_telling = True
    if run and run.name in (name, "") and is_telling and run.place.line:
        return run.place.file, run.place.line
    file = work.home(name)
    return file.name, file.line_of(name) or file.line_of(name.partition(".")[0])


def _attach_replay(failure: Failure, whole: Recording, during: CallRecord | None) -> None:
    failure.recording = whole
    if during:
        before = Recording.still(whole.scene(during.first_moment)).events
        failure.recording = Recording(before + during.recording.events)
        if failure.moment is not None:
            failure.moment += len(before) - during.first_moment


def _name_likelier_cause(
    failure: Failure, error: CheckFailed, run: CallRecord, student: Student
) -> None:
    printed = run.recording.dialogue().strip()
    if error.lacks == "result" and printed:
        failure.kind = "Prints in place of returning"
        failure.message += f" It printed {printed.splitlines()[-1]!r}."
        failure.hint = "`print` shows a value to a person. Use `return` to give it to the caller."
        failure.is_cause = True
    if error.lacks != "shape":
        return
    if run.undrawn:
        name, kind = next(iter(run.undrawn.items()))
        failure.kind = "Shape never drawn"
        failure.message += f" Your {kind} `{name}` was made but never drawn."
        failure.hint = f"A shape appears only after `{name}.draw(window)`."
    elif len(student.windows) > 1 and sum(bool(window.items) for window in student.windows) == 1:
        failure.kind = "Drawn in another window"
        failure.message += " Your shapes are in a different window."
        failure.hint = "Draw in the window that the function is given. Do not open a new one."
    elif not any(window.items for window in student.windows):
        failure.kind = "Shape never drawn"
        failure.hint = "A shape appears only after you call its `draw` method with the window."
    else:
        return
    failure.is_cause = True
