"""The outcome of looking for the program among a student's files, and its wording."""

from collections.abc import Sequence
from typing import NamedTuple

from autograder.grading.handin import Work
from autograder.model.program import Program
from autograder.model.result import Failure

_MOST_LISTED = 8


class Choice(NamedTuple):
    program: Program | Failure
    notes: list[str]


def refusals(work: Work) -> list[str]:
    return list(work.unread.values())[:_MOST_LISTED]


def listed(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - _MOST_LISTED} more" * (len(paths) > _MOST_LISTED)
    return ", ".join(f"`{path}`" for path in paths[:_MOST_LISTED]) + more


def nothing_to_run(work: Work, wanted: str) -> Choice:
    reasons = refusals(work)
    hint = f"Hand in {wanted}."
    if reasons:
        return Choice(Failure(kind="Not read", message=" ".join(reasons), hint=hint), [])
    if not work.files:
        return Choice(Failure(kind="Nothing handed in", message="There is no file.", hint=hint), [])
    message = f"I looked for {wanted}, and found only {listed(sorted(work.files))}."
    return Choice(Failure(kind="File missing", message=message, hint=hint), [])
