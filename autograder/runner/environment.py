"""Changes this process's environment variables for a while."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def environment_with(**variables: str) -> Iterator[None]:
    """Set these variables inside the block. Afterwards, every variable is as it was before."""
    # unittest.mock.patch.dict does this too, but importing it would slow every command's start.
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
