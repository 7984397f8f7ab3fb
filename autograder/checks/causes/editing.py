"""Looks for the faulty line by trying small edits, the likeliest first."""

import ast

import pytest

from autograder.checks.causes import statement_edits, value_edits
from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.doubts import calls_of_shared_helper, doubt_about
from autograder.checks.causes.edit import Edit
from autograder.checks.causes.origins import suspects, tell_inputs
from autograder.checks.causes.trials import EFFORT, Trials
from autograder.checks.student_code import called_name

Ranked = tuple[int, Edit]  # with the place of its kind in _KINDS

# First come the kinds that most often mend a program, for the number of edits that they have.
_KINDS = (
    value_edits.spellings,
    statement_edits.results,
    value_edits.tests_for_nothing,
    value_edits.ands_and_ors,
    statement_edits.updates,
    value_edits.unused_variables,
    value_edits.from_zero,
    value_edits.table_entries,
    value_edits.copied_numbers,
    value_edits.brackets,
    value_edits.compared_words,
    statement_edits.loop_tops,
    value_edits.mixed_up_names,
    value_edits.conversions,
    statement_edits.branches,
    statement_edits.swaps,
    value_edits.operators,
    value_edits.repeated_comparisons,
    statement_edits.indents,
    statement_edits.assignments,
    value_edits.counts,
    value_edits.extra_parts,
    value_edits.keys,
    statement_edits.needless_tests,
    statement_edits.missing_breaks,
    statement_edits.moves,
    statement_edits.deletions,
    statement_edits.missing_lines,
    value_edits.swapped_arguments,
    value_edits.variables,
)
_HEAD_START = 12  # an edit of a suspect line comes this many kinds sooner
_EFFORT_OF_A_SECOND_LOOK = 600


def find_by_editing(
    case: Case, trials: Trials, proof: list[pytest.Item], lines: list[int]
) -> Finding | None:
    """The line of the first edit with which every one of the `proof` cases passes.

    Other evidence points to `lines`. If an edit of a second line passes too, one of the two is
    an accident, so both are told.
    """
    edits = [(rank, edit) for rank, kind in enumerate(_KINDS) for edit in kind(case)]
    edits = [(rank, edit) for rank, edit in edits if not case.is_given(edit.line)]
    untried = _in_order(edits, suspects(case, lines))
    first = _first_to_pass(untried, case, trials, proof, EFFORT)
    if not first:
        return None
    for plainer in statement_edits.plainer_than(first, case):
        if trials.mends(plainer, case.file, proof):
            first = plainer
            break
    calls = calls_of_shared_helper(first.line, case)
    if calls:  # the trials ran one step, and the edit may break another
        words = (
            f"Look at the call of `{called_name(calls[0])}` on line {calls[0].lineno}. With one "
            f"small change inside that function, on line {first.line}, this step passed. If other "
            f"steps need it as it is, do without that call. If not, look at {first.subject}."
        )
        return Finding(words, calls[0].lineno, is_fault=False)
    words = f"Look at {first.subject}. With one small change to that, this step passed."
    statement = case.file.statement_at(first.line)
    if isinstance(statement, ast.If) and not (first.is_at_fault or first.other_line):
        words += tell_inputs(statement, case)
    others = [pair for pair in untried if first.line not in pair[1].lines]
    others = _in_order(others, suspects(case, [first.line]))
    most = min(EFFORT, trials.spent + _EFFORT_OF_A_SECOND_LOOK)
    second = _first_to_pass(others, case, trials, proof, most)
    if second:
        doubt = f"If that is as you meant it, look on line {second.line} at {second.subject}."
    else:
        doubt = doubt_about(first.line, case)
    return Finding(f"{words} {doubt}".strip(), first.line, first.is_at_fault and not doubt)


def _in_order(edits: list[Ranked], suspect_lines: set[int]) -> list[Ranked]:
    def place(pair: Ranked) -> int:
        rank, edit = pair
        return rank - _HEAD_START if edit.lines & suspect_lines else rank

    return sorted(edits, key=place)


def _first_to_pass(
    untried: list[Ranked], case: Case, trials: Trials, proof: list[pytest.Item], most_effort: int
) -> Edit | None:
    """Each edit is taken out of the list as it is tried."""
    while untried and trials.spent + trials.effort_of_one <= most_effort:
        _, edit = untried.pop(0)
        if trials.mends(edit, case.file, proof):
            return edit
    return None
