"""What nbgrader may not change in a course, and what to tell the person who tried."""

from collections.abc import Mapping
from pathlib import Path

from autograder.course.course import CONFIG, ROSTER
from autograder.course.roster import read_roster
from autograder.model.errors import LabkitError
from autograder.model.grade import Student

RELEASE = "To make the students' copy and hand it out, run `labkit release {lab}`."
UNRELEASE = (
    "Students' `labkit update` needs it in the exchange. To correct it, edit labs/{lab}/ and run "
    "`labkit release {lab}`. To withdraw it all the same, delete outbound/{lab}/ in the exchange."
)
SOLUTION = "Its solution is in solutions/{lab}/. After editing that, run `labkit build {lab}`."
GRADE = "Run `labkit grade {lab}`. It grades all new work, and keeps your marks."
DOWNLOAD = "To take in an LMS's download, run `labkit grade {lab} DOWNLOAD`."
FEEDBACK = (
    "Run `labkit feedback {lab}`. It makes and returns each student's page, with your marks and "
    "any late penalty."
)
DUE_DATE = (
    "Set its due date in course.toml under [due], and a student's own under [extensions]. "
    "Then run `labkit grade {lab}`."
)
REMOVE = "Its marks would be lost. To take it out of the course, first remove labs/{lab}/."


def is_course(folder: Path) -> bool:
    """One formgrader can also serve courses that are not labkit's."""
    return (folder / CONFIG).is_file()


def is_lab(folder: Path, name: str) -> bool:
    return (folder / "labs" / name / "lab.toml").is_file()


def for_lab(folder: Path, name: str, instead: str) -> str:
    """`instead` is one of the sentences above. The answer is empty for a notebook assignment."""
    if not is_lab(folder, name):
        return ""
    return f"{name} is a labkit lab, so nbgrader has left it alone. {instead.format(lab=name)}"


def for_student(folder: Path, key: str, details: Mapping[str, str | None] | None = None) -> str:
    """Why this student cannot be added or edited, or nothing if they can.

    They can if the roster has the same `details`, or if all their work is notebooks.
    """
    if not is_course(folder):
        return ""
    try:
        listed = read_roster(folder / ROSTER).find(key)
    except LabkitError as error:
        return str(error)
    if listed and listed.id == key and details is not None and _agrees(listed, details):
        return ""
    work = _work_of(folder, key)
    if not listed and work and not any(is_lab(folder, name) for name in work):
        return ""
    return (
        f"This course's students come from {ROSTER}, so {key} was not saved. "
        "Add or edit their row in that file, and run `labkit grade LAB`."
    )


def for_removal(folder: Path, key: str) -> str:
    """Why this student cannot be removed from the gradebook, or nothing if they can."""
    if not is_course(folder):
        return ""
    try:
        listed = read_roster(folder / ROSTER).find(key)
    except LabkitError as error:
        return str(error)
    if (listed and listed.id == key) or any(is_lab(folder, name) for name in _work_of(folder, key)):
        return (
            f"{key} was not removed, as labkit would put them back without their marks. First "
            f"delete their row in {ROSTER} and their labs in submitted/, "
            "and run `labkit grade LAB`."
        )
    return ""


def _work_of(folder: Path, student: str) -> list[str]:
    return [path.name for path in (folder / "submitted" / student).glob("*") if path.is_dir()]


def _agrees(student: Student, details: Mapping[str, str | None]) -> bool:
    """`details` is by nbgrader's names for a student's columns."""
    name = f"{student.name} {student.first_name} {student.last_name}"
    given = f"{details.get('first_name') or ''} {details.get('last_name') or ''}"
    return (
        set(given.split()) <= set(name.replace(",", " ").split())
        and details.get("email") in (None, "", student.email)
        and details.get("lms_user_id") in (None, "", student.lms_id)
    )
