"""Keeps a student's process to Python, the libraries and one scratch folder."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from autograder.model.errors import LabkitError


class Cage(Protocol):
    name: str

    def hand_over(self) -> None:
        """In the fork server, before each fork: let the child use what is now in scratch."""

    def enter(self) -> None:
        """In the child, before any student code and with one thread. There is no way back."""


def scratch_parent() -> Path | None:
    """In the grader: the folder to make scratch folders in, or None if any will do."""
    if not _needs_own_user():
        return None
    from autograder.runner.confinement.own_user import scratch_folders

    return scratch_folders()


def prepare(scratch: Path, secrets: Sequence[Path]) -> Cage:
    """In the fork server, once. `scratch` was made in `scratch_parent()`."""
    from autograder.runner.confinement.libraries import find_libraries

    try:
        if sys.platform == "linux":
            from autograder.runner.confinement.landlocked import LandlockCage
            from autograder.runner.confinement.own_user import OwnUserCage

            cage = OwnUserCage if _needs_own_user() else LandlockCage
            return cage(scratch, find_libraries(secrets))
        if sys.platform == "darwin":
            from autograder.runner.confinement.seatbelt import SeatbeltCage

            return SeatbeltCage(scratch, find_libraries(secrets))
    except OSError as error:
        raise LabkitError(f"The confinement could not be set up: {error}.") from error
    raise LabkitError("labkit can confine programs only on Linux and macOS. On Windows, use WSL 2.")


def _needs_own_user() -> bool:
    if sys.platform != "linux" or os.geteuid() != 0:
        return False
    from autograder.runner.confinement.landlocked import landlock_works

    return not landlock_works()
