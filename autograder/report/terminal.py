"""Reports as plain text, for a terminal or the shell of IDLE or Thonny."""

import os
import sys
from collections.abc import Iterator
from textwrap import indent

import click

from autograder.model.lab import HANDOUT
from autograder.model.result import Failure, Result, StepResult
from autograder.report.escape_codes import obeys_escape_codes
from autograder.report.next_thing import next_thing
from autograder.report.text import hint_label, points, safe

__all__ = ["describe", "echo", "progress", "rubric_lines", "safe", "show_progress"]

_SIGNS = {"passed": "✓", "failed": "✗", "not started": "○", "grader error": "!", "not marked": "?"}
_ASCII_SIGNS = _SIGNS | {"passed": "+", "failed": "x", "not started": "-"}
_COLOURS = {"passed": "green", "failed": "red", "grader error": "yellow"}
_WIDEST_CODE = 56  # notes line up after lines of up to this length
_NOT_YOUR_FAULT = "This is a fault in the grader, not in your program. Please tell your instructor."


def describe(failure: Failure) -> str:
    """The call, the message, the student's own line and the hint."""
    return _describe(failure, _place(failure))


def _describe(failure: Failure, place: str) -> str:
    place = ":  ".join(filter(None, [place, failure.source.strip()]))
    if failure.excerpt:
        place = _excerpt(failure)
    hint = failure.hint and f"{hint_label(failure)}: {failure.hint}"
    more = failure.general_help and f"General help: {failure.general_help}"
    return safe("\n".join(filter(None, [failure.call, failure.message, place, hint, more])))


def _excerpt(failure: Failure) -> str:
    """The student's numbered lines, each with what it did."""
    has_notes = any(line.note for line in failure.excerpt)
    rows = [f"{_place(failure)}{', and what each line did in that call' if has_notes else ''}:"]
    widths = [len(line.text) for line in failure.excerpt if line.note]
    width = min(max(widths, default=0), _WIDEST_CODE)
    for line in failure.excerpt:
        is_pointed_at = line.number == failure.line and not line.text.lstrip().startswith("def ")
        row = f"{'>' if is_pointed_at else ' '} {line.number:>3} | {line.text}"
        rows.append(f"{row:{width + 8}}  # {line.note}" if line.note else row)
    return "\n".join(rows)


def progress(result: Result, signs: dict[str, str] = _SIGNS, handout: str = HANDOUT) -> str:
    """Each step's score, the first thing to fix, and the notes, with ANSI colours."""
    names = max((len(step.name) for step in result.steps), default=0)
    scores = max((len(_score(step)) for step in result.steps), default=0)
    rows = []
    for step in result.steps:
        status = "" if step.status in ("passed", "failed") else step.status
        row = f"{safe(step.name):{names}}  {_score(step):>{scores}}  {status}".rstrip()
        rows.append(f"  {click.style(signs[step.status], fg=_COLOURS.get(step.status))} {row}")
        for line in rubric_lines(step):
            rows.append(f"      {line}")
    title = f"{safe(result.title)}: {_total(result)}"
    blocks = [click.style(title, bold=True), "\n".join(rows), *_to_do(result, signs, handout)]
    blocks += [
        _explain(step, signs) + "\n  " + _NOT_YOUR_FAULT
        for step in result.steps
        if step.status == "grader error"
    ][:1]
    blocks.append("\n".join(f"Note: {safe(note)}" for note in result.notes))
    return "\n\n".join(filter(None, blocks))


def rubric_lines(step: StepResult) -> list[str]:
    """Such as "Uses a loop (6)"."""
    return [f"{safe(wanted)} ({points(worth)})" for wanted, worth in step.rubric.items()]


def show_progress(result: Result, handout: str = HANDOUT) -> None:
    signs = "".join(_SIGNS.values())
    _write(progress(result, _SIGNS if _encodable(signs) == signs else _ASCII_SIGNS, handout))


def echo(text: str = "") -> None:
    """Print text that anyone may have written, on any console."""
    _write(safe(text))


def _total(result: Result) -> str:
    if result.has_grader_error:
        return "no score yet"
    unmarked, checked = result.unmarked_points, result.max_score - result.unmarked_points
    so_far = f"{points(result.score)}/{points(checked)} points"
    if not unmarked:
        return so_far
    if not checked:
        return f"{points(unmarked)} points, which your instructor marks"
    return f"{so_far}, and {points(unmarked)} more that your instructor marks"


def _to_do(result: Result, signs: dict[str, str], handout: str) -> Iterator[str]:
    """What to fix or write next, and any crash."""
    first = next_thing(result)
    if result.problem:
        heading = "" if result.has_grader_error else "Fix this first:\n"
        yield heading + indent(describe(result.problem), "  ")
    elif first.kind == "failed" and first.step:
        yield "Fix this first:\n" + _explain(first.step, signs)
    if result.crash and (first.kind == "crash" or not first.tells_of(result.crash)):
        yield "Your program did not reach its end:\n" + indent(describe(result.crash), "  ")
    if first.step and first.kind != "failed":
        yield f"Next, write {safe(first.step.name)}. The handout, {handout}, has a section on it."
    if first.kind == "done" and result.unmarked_points:
        yield "Before you hand in, compare your picture with each line above that a person marks."
    elif first.kind == "done":
        yield "Every step above passed. Well done!"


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
    earned = points(step.score) if step.is_scored else "?"
    return f"{earned}/{points(step.max_score)}"


def _place(failure: Failure) -> str:
    line = f"line {failure.line}" if failure.line else ""
    return ", ".join(filter(None, [failure.file, line]))


def _encodable(text: str) -> str:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _write(text: str) -> None:
    colour = obeys_escape_codes() and not os.environ.get("NO_COLOR")
    click.echo(_encodable(text), sys.stdout, color=colour)
