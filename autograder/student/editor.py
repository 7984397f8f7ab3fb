"""Runs a lab's check.py, handin.py or update.py in an editor's Python, which outlives the run."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.import_path import forget_modules_in, leave_out


@contextmanager
def folder_of(script: str) -> Iterator[Path]:
    """Give the script's folder, and import nothing from it meanwhile."""
    folder = Path(script).resolve().parent
    leave_out(str(folder))
    forget_modules_in(str(folder))
    try:
        yield folder
    finally:
        # The student can import their own files in the editor's shell again. It goes last, so
        # that none of them hides a module that the next script needs.
        sys.path.append(str(folder))
