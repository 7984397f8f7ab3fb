"""The pieces of work that there are to mark, and the words by which a file of marks names them."""

from typing import NamedTuple

from autograder.course.grades import LabGrades
from autograder.course.placement import Placement, teammates
from autograder.files.digests import digest
from autograder.gradebook.rows import StoredMark
from autograder.grading.class_report import Graded
from autograder.model.grade import WHOLE_LAB, ManualMark, Student


class Task(NamedTuple):
    """One student's work, or one team's. A mark for one member counts for the others."""

    graded: Graded
    team: list[Student]
    placement: Placement
    marks: dict[str, StoredMark]  # by step
    teammates_marks: list[StoredMark]  # those that other members have of their own


def tasks_of(graded: LabGrades) -> list[Task]:
    teams, tasks = teammates(graded.placements), []
    for one in graded.everyone:
        student = one.grade.student.id
        team = teams.get(student, [])
        marked = [member for member in team if graded.marking.marks.get(member)]
        if team and student == (marked or team)[0]:
            members = [graded.placements[member].student for member in team]
            own = graded.marking.marks.get(student, {})
            others = [mark for other in marked[1:] for mark in graded.marking.marks[other].values()]
            tasks.append(Task(one, members, graded.placements[student], own, others))
    return tasks


def points_of(mark: ManualMark, step: str) -> float | None:
    """The number that a marking page shows for it."""
    if step == WHOLE_LAB and mark.has_points:
        return (mark.score or 0) + mark.extra
    return mark.score


# Each of these starts with a letter, so that no spreadsheet takes it for a number.


def work_token(placement: Placement) -> str:
    """The same for as long as the files that count are the same."""
    return f"w{placement.digest[:12]}"


def mark_token(stored: StoredMark) -> str:
    """The same for as long as nobody changes the mark."""
    facts = stored.mark.score, stored.mark.extra, stored.mark.comment
    return stored.token or f"g{digest(repr(facts).encode())[:10]}"


def alias_of(student: str, salt: str) -> str:
    return f"anon-{digest(f'{salt} {student}'.encode())[:8]}"
