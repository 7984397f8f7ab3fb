"""`labkit handin`: send the work to the exchange, or wrap it up for an LMS."""

import secrets
import sys
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path

from autograder.checks.driver import with_grader
from autograder.checks.own_work import own_program
from autograder.exchange.student_side import changed_at, send
from autograder.files.archives import zip_of
from autograder.files.atomic import write_file
from autograder.files.digests import checksum, digest
from autograder.files.folders import MOST_FILE_MB, read_folder
from autograder.files.out_folder import is_recorded
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.model.program import Program
from autograder.model.release import Release, release_in
from autograder.report.terminal import echo, safe
from autograder.report.text import points
from autograder.student import receipts
from autograder.student.check import lab_here
from autograder.student.deadline import lateness, local_time, note_deadline
from autograder.student.editor import folder_of
from autograder.student.receipts import Receipt

_RULE = "=" * 72


def hand_in(lab: Lab) -> Receipt:
    """The work goes first and is scored after, so a slow or broken check cannot make it late."""
    try:
        release = release_in(lab.folder)
        work, left_out = _own_files(lab, release)
        changed_given = _changed_given(lab, release)
    except OSError as problem:
        raise LabkitError(f"I could not read {problem.filename}: {problem.strerror}.") from None
    receipt = Receipt(
        lab=lab.name,
        course=release.course if release else "",
        time=datetime.now(timezone.utc),
        checksum=checksum(work),
        files=sorted(work),
        left_out=left_out,
        changed_given=changed_given,
    )
    files = receipts.handin_files(receipt, work)
    course = Path(release.exchange) if release and release.exchange else None
    secret = secrets.token_hex(64) if course else ""
    with suppress(OSError, LabkitError):  # a full home folder must not stop a handin
        receipt.copy = str(receipts.keep_copy(lab.folder, receipt, work, secret))
    if course:
        _send(course, receipt, files, secret)
    if not receipt.submitted:
        receipt.path = str(lab.folder / f"{lab.name}-handin.zip")
        write_file(Path(receipt.path), zip_of(files))
    if release:
        note_deadline(receipt, release)
    # From here on the handin stands, and its receipt must be shown whatever goes wrong.
    with suppress(LabkitError):
        receipts.keep_receipt(receipt)
    with suppress(Exception, KeyboardInterrupt):
        _score(lab, work, receipt)
        receipts.keep_receipt(receipt)
    return receipt


def show_receipt(receipt: Receipt) -> None:
    echo(f"Your {receipt.lab} handin holds:")
    for name in receipt.files:
        echo(f"  {name}")
    for name in receipt.left_out:
        echo(f"Left out, because it is a link or is over {MOST_FILE_MB} MB: {name}")
    for name in receipt.changed_given:
        echo(f"Left out: your changes to {name}. Grading uses your instructor's copy of it.")
    if receipt.score is None:
        echo("Public checks: they could not be run. Run check.py to see why.")
    elif receipt.max_score:
        echo(f"Public checks: {_score_text(receipt)} points. Grading also tries other inputs.")
    if receipt.marked_by_hand:
        echo(f"Not marked yet: the {points(receipt.marked_by_hand)} points that a person gives.")
    echo(f"\nTime:     {local_time(receipt.time)}")
    if receipt.due:
        echo(f"Deadline: {local_time(receipt.due)}")
    echo(f"Checksum: {receipt.checksum}")
    if remark := lateness(receipt):
        echo(remark)
    if not receipt.copy:
        echo("I could not keep a copy in the lab's folder. Write this receipt down.")
    if receipt.submitted:
        echo(f"\nHanded in to {receipt.course}. You can hand in again: the latest counts.")
        return
    echo(f"\n{_RULE}\nNOT SUBMITTED YET. Nothing is submitted until you upload this file")
    echo(f"to your course's website:\n\n    {receipt.path}\n{_RULE}")
    if receipt.problem:
        echo(f"{receipt.problem}\nHand in again on the course's machine, or ask your instructor.")


def show_history(history: list[Receipt]) -> None:
    for number, receipt in enumerate(history, 1):
        fate = "handed in" if receipt.submitted else "zip made (submitted only if you uploaded it)"
        details = [local_time(receipt.time), _score_text(receipt), receipt.checksum[:12], fate]
        if receipt.late:
            details.append("late, unless you have an extension")
        echo(f"{number}. {'  '.join(details)}")
    if history:
        echo(f"A copy of each is in {Path(history[-1].copy).parent}")
    else:
        echo("Nothing has been handed in from this folder.")


def handin_beside(script: str) -> None:
    """For a lab's handin.py, which is run from an editor, from any folder."""
    try:
        with folder_of(script) as folder:
            show_receipt(hand_in(lab_here(folder)))
    except LabkitError as error:
        sys.exit(safe(f"NOT HANDED IN. {error}"))


def _own_files(lab: Lab, release: Release | None) -> tuple[dict[str, bytes], list[str]]:
    released = release.files if release else {}

    def is_own(name: str, data: bytes) -> bool:
        role = lab.role_of(name)
        if is_recorded(lab.folder / name):
            return False
        if role in ("handout", "other"):
            return released.get(name) != digest(data)
        return role in ("program", "editable", "extra")

    files = own_program(lab).files
    _, left_out = read_folder(lab.folder)
    return {name: data for name, data in files.items() if is_own(name, data)}, sorted(left_out)


def _changed_given(lab: Lab, release: Release | None) -> list[str]:
    paths = {name: lab.folder / name for name in lab.settings.given}
    now = {name: digest(path.read_bytes()) for name, path in paths.items() if path.is_file()}
    return [name for name in now if release and release.files.get(name) != now[name]]


def _send(course: Path, receipt: Receipt, files: dict[str, bytes], secret: str) -> None:
    try:
        folder = send(course, receipt.lab, files, secret)
    except (OSError, LabkitError) as problem:
        cause = f"{problem.strerror}." if isinstance(problem, OSError) else problem
        receipt.problem = f"I could not hand in to the exchange, {course}: {cause}"
    else:
        receipt.submitted, receipt.path = True, str(folder)
        receipt.time = changed_at(folder.stat())


def _score(lab: Lab, work: dict[str, bytes], receipt: Receipt) -> None:
    program = Program(lab.file_name, work)
    result = with_grader(
        lab, lambda grader: grader.grade(program, replay=False), hidden=False, secrets=None
    )
    if not result.has_grader_error:
        receipt.marked_by_hand = result.unmarked_points
        receipt.score = result.score
        receipt.max_score = round(result.max_score - result.unmarked_points, 2)


def _score_text(receipt: Receipt) -> str:
    if receipt.score is None or not receipt.max_score:
        return "no score"
    return f"{points(receipt.score)}/{points(receipt.max_score)}"
