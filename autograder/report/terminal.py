"""Reports as plain text, for a terminal or the shell of IDLE or Thonny."""

import os
import sys
from textwrap import indent

import click

from autograder.model.result import Failure, Result, StepResult
from autograder.report.text import points, safe

__all__ = ["describe", "echo", "progress", "safe", "show_progress"]

_SIGNS = {"passed": "✓", "failed": "✗", "not started": "○", "grader error": "!"}
_ASCII_SIGNS = {"passed": "+", "failed": "x", "not started": "-", "grader error": "!"}
_COLOURS = {"passed": "green", "failed": "red", "grader error": "yellow"}
_NOT_YOUR_FAULT = "This is a fault in the grader, not in your program. Please tell your instructor."


def describe(failure: Failure) -> str:
    """The call, the message, the student's own line and the hint."""
    return _describe(failure, _place(failure))


def _describe(failure: Failure, place: str) -> str:
    place = ":  ".join(filter(None, [place, failure.source.strip()]))
    hint = failure.hint and f"Hint: {failure.hint}"
    return safe("\n".join(filter(None, [failure.call, failure.message, place, hint])))


def progress(result: Result, signs: dict[str, str] = _SIGNS) -> str:
    """Each step's score, the first thing to fix, and the notes, with ANSI colours."""
    names = max((len(step.name) for step in result.steps), default=0)
    scores = max((len(_score(step)) for step in result.steps), default=0)
    rows = []
    for step in result.steps:
        status = "" if step.status in ("passed", "failed") else step.status
        row = f"{safe(step.name):{names}}  {_score(step):>{scores}}  {status}".rstrip()
        rows.append(f"  {click.style(signs[step.status], fg=_COLOURS.get(step.status))} {row}")
    total = f"{points(result.score)}/{points(result.max_score)} points"
    title = f"{safe(result.title)}: {'no score yet' if result.has_grader_error else total}"
    blocks = [click.style(title, bold=True), "\n".join(rows), _next(result, signs)]
    blocks += [
        _explain(step, signs) + "\n  " + _NOT_YOUR_FAULT
        for step in result.steps
        if step.status == "grader error"
    ][:1]
    blocks.append("\n".join(f"Note: {safe(note)}" for note in result.notes))
    return "\n\n".join(filter(None, blocks))


def show_progress(result: Result) -> None:
    signs = "".join(_SIGNS.values())
    _write(progress(result, _SIGNS if _encodable(signs) == signs else _ASCII_SIGNS))


def echo(text: str = "") -> None:
    """Print text that anyone may have written, on any console."""
    _write(safe(text))


def _next(result: Result, signs: dict[str, str]) -> str:
    if result.problem:
        heading = "" if result.has_grader_error else "Fix this first:\n"
        return heading + indent(describe(result.problem), "  ")
    for step in result.steps:
        if step.status == "failed":
            return "Fix this first:\n" + _explain(step, signs)
    for step in result.steps:
        if step.status == "not started":
            return f"Next, write {safe(step.name)}. The handout, README.md, has a section on it."
    return "" if result.has_grader_error else "Every step above passed. Well done!"


def _explain(step: StepResult, signs: dict[str, str]) -> str:
    heading = f"{signs[step.status]} {safe(step.name)}  {_score(step)}"
    heading = click.style(heading, fg=_COLOURS[step.status], bold=True)
    if not step.failures:
        return heading
    first = step.failures[0]
    own_line = f"Your line {first.line}" if first.line and first.source.strip() else ""
    heading = f"{heading}   {safe(_place(first))}".rstrip()
    return f"{heading}\n{indent(_describe(first, own_line), '  ')}"


def _score(step: StepResult) -> str:
    earned = "?" if step.status == "grader error" else points(step.score)
    return f"{earned}/{points(step.max_score)}"


def _place(failure: Failure) -> str:
    return ", ".join(filter(None, [failure.file, f"line {failure.line}" * bool(failure.line)]))


def _encodable(text: str) -> str:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _write(text: str) -> None:
    try:
        # IDLE's shell says that it is a terminal, but has no descriptor and shows no colour.
        colour = os.isatty(sys.stdout.fileno()) and not os.environ.get("NO_COLOR")
    except (AttributeError, OSError):
        colour = False
    click.echo(_encodable(text), sys.stdout, color=colour)
