"""Keeps the solutions that came with labkit from the other users of this machine."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from autograder.model.errors import LabkitError
from autograder.model.lab import bundled_root

_OTHERS_ENTER = stat.S_IXGRP | stat.S_IXOTH


def close_bundled_solutions() -> None:
    """Installers leave every folder open. The examples and git's history hold answers too."""
    for name in ("solutions", "examples", ".git"):
        folder = bundled_root() / name
        if os.name == "posix" and folder.is_dir() and _is_open(folder):
            with suppress(OSError):
                folder.chmod(0o700)
            if _is_open(folder):
                raise LabkitError(
                    f"Any user of this machine can read the labs' solutions in {folder}, and I "
                    "cannot close it. Ask its owner to remove that labkit, and install your own "
                    "in a virtual environment in your home folder."
                )


def _is_open(folder: Path) -> bool:
    return all(path.stat().st_mode & _OTHERS_ENTER for path in (folder, *folder.parents))
