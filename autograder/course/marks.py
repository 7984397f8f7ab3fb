"""Whose each manual mark is today, and whether it still fits the work that counts."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from autograder.course.course import Course
from autograder.course.placement import Placement
from autograder.gradebook.rows import StoredMark, is_same_work
from autograder.model.grade import WHOLE_LAB, ManualMark
from autograder.model.result import Result
from autograder.report.text import points


class PlacedMarks(NamedTuple):
    kept: dict[str, dict[str, StoredMark]]  # by student and step
    parked: list[StoredMark]  # until their work comes back
    notices: list[str]
    losses: list[str]  # a sentence for each mark that has no place any more


class MarkingState(NamedTuple):
    """All that new marks are checked against. Whoever is given it may change the first two."""

    marks: dict[str, dict[str, StoredMark]]  # by student and step
    taken: dict[str, str]  # by token, the rows from marking pages that have been taken in
    placements: Mapping[str, Placement]
    results: Mapping[str, Result]
    salt: str  # see Record


class TeamMarks(NamedTuple):
    marks: dict[str, ManualMark]  # those that count for one member, by step
    sources: list[StoredMark]  # where their points come from
    disputed: list[str]  # the steps in which teammates' marks differ


def place_marks(
    course: Course,
    stored: Sequence[StoredMark],
    placements: Mapping[str, Placement],
    results: Mapping[str, Result],
    confirmed: Collection[str],
) -> PlacedMarks:
    """A mark goes where its work has gone. Those of the `confirmed` students stand as they are."""
    owners = defaultdict(list)
    for student, placement in placements.items():
        for arrival in placement.arrivals:
            owners[arrival.version].append(student)
    placed = PlacedMarks(defaultdict(dict), [], [], [])
    homes = []
    for mark in stored:
        student, holders = course.student_id(mark.student), owners[mark.version]
        if holders and student not in holders:
            has_left_team = (
                mark.is_for_a_team and student in placements and placements[student].is_listed
            )
            if has_left_team:  # it may have been meant for that member alone, so a person must look
                mark = replace(mark, version="")
            student = holders[0]
        counts = placements[student].counts if student in placements else None
        if counts:
            homes.append((student, counts.version, mark))
        else:
            placed.parked.append(mark)
    # Where two marks meet, the one for the work that counts stays.
    for student, version, mark in sorted(homes, key=lambda home: home[1] != home[2].version):
        steps = {step.name: step for step in results[student].steps}
        step = steps.get(mark.step)
        if not step and mark.step != WHOLE_LAB:
            placed.losses.append(f"The step {mark.step} has gone, and its mark for {student}.")
        elif mark.step in placed.kept[student]:
            if placed.kept[student][mark.step].mark != mark.mark:
                placed.losses.append(f"{student} had two marks in {mark.step}, and one has gone.")
        else:
            automatic = step.score if step and step.is_scored else None
            mark = _reweighed(mark, step.max_score if step else 0, placed.notices)
            mark = _flagged(mark, version, automatic, student in confirmed)
            placed.kept[student][mark.step] = replace(mark, student=student)
    return placed


def team_marks(
    student: str, team: Sequence[str], kept: Mapping[str, Mapping[str, StoredMark]]
) -> TeamMarks:
    """A mark is for the team's work, so it counts for each member who has none of their own."""
    marks, sources, disputed = {}, [], []
    for step in {step for member in team for step in kept.get(member, {})}:
        given = [kept[member][step] for member in team if step in kept.get(member, {})]
        own = [one for one in given if one.student == student]
        scored = [one for one in own if one.mark.has_points]
        scored = scored or [one for one in given if one.mark.has_points]
        if len({(one.mark.score, one.mark.extra) for one in scored}) > 1:
            disputed.append(step)
        comment = next((one.mark.comment for one in own + given if one.mark.comment), "")
        marks[step] = replace(scored[0].mark if scored else ManualMark(), comment=comment)
        sources += scored
    return TeamMarks(marks, sources, sorted(disputed))


def _reweighed(stored: StoredMark, most: float, notices: list[str]) -> StoredMark:
    """When a step's points change, a mark keeps its share."""
    score = stored.mark.score
    if score and stored.max_score not in (0, most):
        old = f"{points(score)} of {points(stored.max_score)}"
        score = round(score * most / stored.max_score, 2)
        new = f"{points(score)} of {points(most)}"
        notices.append(f"Your mark for {stored.student} in {stored.step}, {old}, is {new}.")
    return replace(stored, mark=replace(stored.mark, score=score), max_score=most)


def _flagged(
    stored: StoredMark, version: str, automatic: float | None, is_confirmed: bool
) -> StoredMark:
    """Formgrader shows a flagged mark as needing attention, until a person saves it again."""
    if is_confirmed:
        return replace(stored, version=version, automatic=automatic, is_flagged=False)
    if not is_same_work(stored.version, version):
        return replace(stored, is_flagged=stored.mark.has_points)
    has_changed = stored.step != WHOLE_LAB and automatic != stored.automatic
    return replace(stored, is_flagged=stored.mark.has_points and has_changed)
