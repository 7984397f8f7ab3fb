"""The instructor's side of nbgrader's exchange: its folders, and who may enter them."""

import os
import stat
from pathlib import Path

from autograder.model.errors import LabkitError

# Students may put things into inbound and take things from feedback, but list neither.
_MODES = {"": 0o755, "outbound": 0o755, "inbound": 0o2733, "feedback": 0o711}


def open_exchange(root: Path, course_id: str) -> Path:
    """Make or repair the course's part of the exchange, and return it."""
    if os.name != "posix":
        raise LabkitError("An exchange needs a Unix machine. Leave it out, and use an LMS.")
    try:
        _open_root(root)
        for name, mode in _MODES.items():
            folder = root / course_id / name
            folder.mkdir(mode=0o700, exist_ok=True)
            facts = folder.lstat()
            if facts.st_uid != os.geteuid() or not stat.S_ISDIR(facts.st_mode):
                raise LabkitError(f"{folder} is a link or is not yours, so I will not use it.")
            if stat.S_IMODE(facts.st_mode) != mode:
                folder.chmod(mode)
    except OSError as problem:
        raise LabkitError(f"I could not set up {problem.filename}: {problem.strerror}.") from None
    return root / course_id


def closed_parent(root: Path) -> Path | None:
    """A folder on the way to the exchange that only its owner can pass through."""
    return next((each for each in (root, *root.parents) if not each.stat().st_mode & 0o011), None)


def _open_root(root: Path) -> None:
    """nbgrader wants a root that all can write to. The sticky bit stops them replacing a course."""
    for folder in reversed([each for each in (root, *root.parents) if not each.exists()]):
        folder.mkdir()
        folder.chmod(0o755)
    facts = root.stat()
    if facts.st_uid == os.geteuid() and (facts.st_mode & stat.S_IWOTH or not any(root.iterdir())):
        root.chmod(0o1777)
