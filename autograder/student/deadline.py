"""What a student's machine knows of the deadline: the class's date, and no extension."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from autograder.model.release import Release, release_if_sound
from autograder.student.receipts import Receipt


def note_deadline(receipt: Receipt, release: Release) -> None:
    """Put the deadline in the receipt. The exchange may have a newer one than the lab's folder."""
    if release.exchange:
        with suppress(OSError):
            release = release_if_sound(Path(release.exchange, "outbound", release.lab)) or release
    if release.due:
        receipt.due = release.due
        receipt.late = (receipt.time - release.due).total_seconds() > release.grace_minutes * 60


def lateness(receipt: Receipt) -> str:
    """A sentence on how the handin stands to the deadline, or nothing."""
    if not receipt.due:
        return ""
    unless = "unless you have an extension or the deadline has moved"
    if receipt.late and receipt.submitted:
        return f"This handin is late, {unless}."
    if receipt.late:
        return f"The deadline has passed, so your upload will be late, {unless}."
    if receipt.time > receipt.due and receipt.submitted:
        return "This is after the deadline, but within the minutes of grace that the course gives."
    if receipt.time > receipt.due:
        return "The deadline has just passed. Upload the file at once."
    if not receipt.submitted:
        return "What counts is the time when you upload the file."
    return ""


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}"
