"""`labkit feedback`: gets each student's page to that student alone."""

import os
import struct
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from autograder.course.collected import collected_students, read_history
from autograder.course.course import Course
from autograder.course.exchange import open_exchange
from autograder.model.errors import LabkitError
from autograder.report.files import file_stem, write_file
from autograder.student.exchange import feedback_name
from autograder.student.zips import zip_of


class _Results(Struct):
    students: dict[str, dict[str, Any]]


class Returned(Struct):
    sent: list[str]  # through the exchange
    zipped: list[str]
    withheld: list[str]  # after a grader error
    archive: Path


def return_feedback(course: Course, lab: str, out: Path | None = None) -> Returned:
    """Use the exchange where that is possible and `out` is not given, and a zip for the rest."""
    pages, withheld = _pages(course, lab)
    sent = _send(course, lab, pages) if course.exchange and not out else []
    rest = {student: page for student, page in pages.items() if student not in sent}
    archive = out or course.folder / "feedback" / f"{lab}-feedback.zip"
    if archive.suffix.lower() != ".zip":
        archive /= f"{lab}-feedback.zip"
    if rest:
        named = {f"{_folder_name(each)}/{lab}.html": page for each, page in rest.items()}
        write_file(archive, zip_of({name: page.read_bytes() for name, page in named.items()}))
    return Returned(sent, list(rest), withheld, archive)


def _pages(course: Course, lab: str) -> tuple[dict[str, Path], list[str]]:
    reports = course.reports(lab)
    again = f"Run `labkit grade {lab}` first."
    try:
        graded = msgspec.json.decode((reports / "results.json").read_bytes(), type=_Results)
    except (OSError, ValueError, msgspec.DecodeError):
        raise LabkitError(f"There are no results in {reports}. {again}") from None
    withheld = [student for student, row in graded.students.items() if row.get("score") is None]
    pages = {
        student: reports / "students" / f"{file_stem(student)}.html"
        for student in graded.students
        if student not in withheld
    }
    if missing := [page for page in pages.values() if not page.is_file()]:
        raise LabkitError(f"{missing[0]} is missing. {again}")
    return pages, withheld


def _folder_name(student: str) -> str:
    """The id itself where it can be, so that the instructor can tell whose page it is."""
    is_safe = student[:1].isalnum() and all(each.isalnum() or each in " ._-@'" for each in student)
    return student if is_safe else file_stem(student)


def _send(course: Course, lab: str, pages: Mapping[str, Path]) -> list[str]:
    assert course.exchange
    folder = open_exchange(course.exchange, course.id) / "feedback"
    keys: dict[str, dict[bytes, int]] = defaultdict(dict)
    for login in collected_students(course, lab):  # the roster may have named them since
        versions = read_history(course, lab, login).versions
        keys[course.student_id(login)] |= {each.secret: each.uid for each in versions}
    holders = Counter(secret for secrets in keys.values() for secret in secrets)
    sent = []
    for student, page in pages.items():
        # Under every handin's secret, as the student may have kept only one of them.
        own = {key: uid for key, uid in keys.get(student, {}).items() if key and holders[key] == 1}
        if own:
            names = [feedback_name(secret, lab) for secret in own]
            _publish(folder, names, page.read_bytes(), set(own.values()))
            sent.append(student)
    return sent


def _publish(folder: Path, names: list[str], page: bytes, readers: set[int]) -> None:
    for name in names:
        draft = folder / f".{os.urandom(16).hex()}.part"
        try:
            draft.write_bytes(page)
            draft.chmod(0o644)
            _show_only_to(draft, readers)
            draft.replace(folder / name)
        except OSError as problem:
            raise LabkitError(f"I could not write in {folder}: {problem.strerror}.") from None
        finally:
            draft.unlink(missing_ok=True)


def _show_only_to(path: Path, readers: set[int]) -> None:
    """Set a Linux access list. Where there are none, only the secret name guards the page."""
    owner, user, group, mask, others, anyone = 0x01, 0x02, 0x04, 0x10, 0x20, 0xFFFFFFFF
    entries = [(owner, 6, anyone), *((user, 4, uid) for uid in sorted(readers))]
    entries += [(group, 0, anyone), (mask, 4, anyone), (others, 0, anyone)]
    packed = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    with suppress(OSError, AttributeError):
        os.setxattr(path, "system.posix_acl_access", packed)
