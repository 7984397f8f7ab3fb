"""Faults of the machine that runs the grader. None of them may cost a student points."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.browser import IS_BROWSER
from autograder.model.errors import LabkitError
from autograder.runner.workspace import BLOCK

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
_SHORTAGES = (*_NO_ROOM, errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EIO)
_SPARE_BYTES = 1 << 20


class RunnerError(LabkitError):
    """The student's program could not be run: the grader's fault, never the student's."""


class MachineFault(RunnerError):
    """The machine disturbed a run, so nothing is known of the program."""

    @classmethod
    def because(cls, cause: str, remedy: str) -> "MachineFault":
        return cls(f"{cause}, which is not the program's fault. {remedy}, and run labkit again.")


def no_room(detail: str) -> MachineFault:
    return MachineFault.because(
        f"The temporary folder, {tempfile.gettempdir()}, has too little room ({detail})",
        "Free some space there or set TMPDIR to another folder",
    )


def killed(what: str) -> MachineFault:
    return MachineFault.because(
        f"Something outside labkit ended {what}",
        "If the machine is short of memory, close other programs or use fewer workers",
    )


def fault_from(error: OSError) -> MachineFault:
    if error.errno in _NO_ROOM:
        return no_room(str(error.strerror))
    return MachineFault.because(
        f"The machine refused something that a run needs ({error})",
        "Check its temporary folder, its memory and its limits on processes and open files",
    )


def is_shortage(error: OSError) -> bool:
    """Has the machine run out of something, or has its disk failed?"""
    return error.errno in _SHORTAGES


@contextmanager
def as_machine_fault() -> Iterator[None]:
    """Turn an OSError in the grader's own work into a MachineFault."""
    try:
        yield
    except OSError as error:
        raise fault_from(error) from error


def room_in(folder: Path) -> int:
    """The bytes that can still be written. Each free inode is good for one small file."""
    if sys.platform == "win32" or IS_BROWSER:  # neither has a true count of inodes
        return shutil.disk_usage(folder).free
    disk = os.statvfs(folder)
    free = disk.f_bavail * disk.f_frsize
    counts_inodes = disk.f_files > 0
    return min(free, disk.f_favail * BLOCK) if counts_inodes else free


def try_writing(folder: Path, size: int = 0) -> None:
    """Write a little more than `size` bytes, or raise MachineFault. Only this shows a quota."""
    with as_machine_fault(), tempfile.TemporaryFile(dir=folder) as file:
        file.write(bytes(size + _SPARE_BYTES))
