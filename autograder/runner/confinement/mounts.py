"""Finds what lies on a Windows drive under WSL 2, where Landlock's grants do not hold."""

import re
import sys
import tempfile
from pathlib import Path

from autograder.runner.confinement.libraries import find_libraries

MOUNTS = Path("/proc/self/mounts")
# These make a new inode each time that a file is opened, and a grant belongs to an inode.
_SHARED_KINDS = ("9p", "drvfs")


def advice_on_drives() -> str:
    """What to move, if a confined program needs anything on such a drive."""
    kinds = _kinds_by_mount()
    where = "a Windows or shared drive, where confinement does not work"
    for path in [Path(sys.prefix), *find_libraries([]).imports]:
        if _is_shared(path, kinds):
            return (
                f"{path} is on {where}. Put labkit's folder and its Python environment under your "
                "Linux home folder (`cd ~`), and install labkit again there."
            )
    scratch = Path(tempfile.gettempdir())
    if _is_shared(scratch, kinds):
        return f"The temporary folder, {scratch}, is on {where}. Set TMPDIR to /tmp."
    return ""


def _kinds_by_mount() -> dict[Path, str]:
    try:
        rows = [line.split() for line in MOUNTS.read_text(errors="replace").splitlines()]
    except OSError:
        return {}
    return {Path(_unescaped(row[1])): row[2] for row in rows if len(row) > 2}


def _unescaped(field: str) -> str:
    """The table has a space as its octal code."""
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), field)


def _is_shared(path: Path, kinds: dict[Path, str]) -> bool:
    path = path.resolve()
    for folder in (path, *path.parents):
        if folder in kinds:
            return kinds[folder] in _SHARED_KINDS
    return False
