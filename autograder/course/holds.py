"""The reasons for giving no total that a course knows of, and a Result does not."""

from collections.abc import Mapping

from autograder.course.collect import uncollected
from autograder.course.course import ROSTER, Course
from autograder.course.marks import TeamMarks
from autograder.course.placement import Placement, may_be_from
from autograder.course.record import Record
from autograder.exchange.course_side import Unreachable
from autograder.files.names import is_clutter
from autograder.gradebook.rows import is_same_work
from autograder.model.grade import Hold
from autograder.report.text import some


def holds_on_work(
    course: Course, lab: str, record: Record, placements: Mapping[str, Placement]
) -> dict[str, Hold]:
    """For those whose work that counts may be some other work, or none that labkit has placed."""
    try:
        waiting = uncollected(course, lab, record)
    except Unreachable as problem:
        return dict.fromkeys(placements, Hold("the exchange cannot be reached", str(problem)))
    strangers = [placement for placement in placements.values() if placement.is_stranger]
    holds = {}
    for student, placement in placements.items():
        misplaced = [] if placement.counts else _misplaced(course, student)
        if student in waiting:
            holds[student] = Hold("not collected", f"Run `labkit collect {lab}`, and grade again.")
        elif placement.rivals:
            advice = f"Say which counts: labkit grade {lab} --use VERSION"
            versions = [f"{one.short_version} ({one.platform})" for one in placement.rivals]
            detail = f"Nothing says which is later: {some(versions)}. The first is shown."
            holds[student] = Hold("two versions", advice, detail)
        elif misplaced:
            advice = f"Move their work into submitted/ID/{lab}/, or else out of submitted/."
            holds[student] = Hold("files outside any lab's folder", advice, some(misplaced))
        elif not placement.counts and any(
            may_be_from(course, lab, stranger, placement.student) for stranger in strangers
        ):
            advice = (
                f"Correct {ROSTER}, or say whose it is: labkit grade {lab} --match WORK=ID. "
                "If it is nobody's, delete its folder in submitted/."
            )
            holds[student] = Hold("unmatched work may be theirs", advice)
    return holds


def hold_on_marks(lab: str, placement: Placement, team: TeamMarks) -> Hold | None:
    version = placement.counts.version if placement.counts else ""
    stale = sorted({mark.step for mark in team.sources if not is_same_work(mark.version, version)})
    if stale:
        advice = (
            f"Mark it again, with `labkit mark {lab}` or in formgrader. If the mark stands, run: "
            f"labkit grade {lab} --confirm ID"
        )
        detail = f"Your mark in {', '.join(stale)} was given for another version, or another team."
        return Hold("work changed under a mark", advice, detail)
    if team.disputed:
        advice = "Give this member a mark of their own in formgrader."
        return Hold("teammates' marks differ", advice, f"They differ in {some(team.disputed)}.")
    return None


def _misplaced(course: Course, student: str) -> list[str]:
    """What lies in a student's part of submitted/ and is no lab or notebook assignment."""
    known = {*course.lab_names, *(path.name for path in course.folder.glob("source/*"))}
    inside = (course.folder / "submitted" / student).glob("*")
    return sorted(
        path.name for path in inside if path.name not in known and not is_clutter(path.name)
    )
