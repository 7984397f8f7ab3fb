"""Replaces a folder so that a reader never finds half of it."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from autograder.model.errors import LabkitError


def replace_folder(folder: Path, files: Mapping[str, bytes], public: bool = False) -> None:
    """With `public`, everyone can read it, whatever the umask."""
    draft, old = (folder.with_name(f".{os.urandom(8).hex()}.part") for _ in range(2))
    try:
        draft.mkdir(parents=True)
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        for path in (draft, *draft.rglob("*")) if public else ():
            path.chmod(0o755 if path.is_dir() else 0o644)
        if folder.exists():
            folder.rename(old)
        draft.rename(folder)
        shutil.rmtree(old, ignore_errors=True)
    except OSError as problem:
        raise LabkitError(f"I could not write {folder}: {problem.strerror}.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
