"""Keeps two runs of labkit out of one folder."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from autograder.model.errors import LabkitError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and hold it. The lock ends with the process, however it ends."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("wb") as file:
        if not _lock(file):
            raise LabkitError(f"Another labkit is writing in {folder}. Wait until it has finished.")
        yield


def _lock(file: IO[bytes]) -> bool:
    if sys.platform == "win32":
        return True
    import fcntl

    for _ in range(20):  # the workers of a run that was just killed take a moment to go
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        except BlockingIOError:
            time.sleep(0.05)
        except OSError:
            return True  # some network file systems have no locks
    return False
