"""The instructor's side of the exchange: its folders, who may enter them, and what goes out."""

import os
import stat
import struct
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from autograder.exchange.student_side import feedback_name
from autograder.files.atomic import drafting
from autograder.model.errors import LabkitError

# Students may put things into inbound and take things from feedback, but list neither.
_MODES = {"": 0o755, "outbound": 0o755, "inbound": 0o2733, "feedback": 0o711}


class Unreachable(LabkitError):
    """The exchange is not there, so nothing is known of what it holds."""


def make_exchange(folder: Path) -> None:
    """Make the course's own folder in the exchange, and the exchange itself if need be."""
    if os.name != "posix":
        raise LabkitError("An exchange needs a Unix machine. Leave it out, and use an LMS.")
    root = folder.parent
    for parent in reversed(folder.parents):
        if not parent.exists():
            parent.mkdir()
            parent.chmod(0o755)
    # nbgrader wants a root that all can write to. The sticky bit stops them replacing a course.
    facts = root.stat()
    if facts.st_uid == os.geteuid() and (facts.st_mode & stat.S_IWOTH or not any(root.iterdir())):
        root.chmod(0o1777)
    for name in _MODES:
        (folder / name).mkdir(mode=0o700, exist_ok=True)
        _set_mode(folder / name, _MODES[name])


def open_exchange(folder: Path) -> Path:
    """Check the course's folder and mend its modes. An empty one is never made in its place."""
    try:
        for name, mode in _MODES.items():
            _set_mode(folder / name, mode)
    except OSError as problem:
        raise Unreachable(
            f"I cannot reach the exchange, {problem.filename}: {problem.strerror}. Is it mounted? "
            "If it has gone for good, make `exchange` empty in course.toml."
        ) from None
    return folder


def closed_parent(folder: Path) -> Path | None:
    """A folder on the way to the exchange that only its owner can pass through."""
    return next((parent for parent in folder.parents if not parent.stat().st_mode & 0o011), None)


def publish_page(
    folder: Path, lab: str, secret: bytes, page: bytes, readers: Collection[int]
) -> None:
    """Put one student's feedback under the secret of one of their handins."""
    with drafting(folder / "feedback" / feedback_name(secret, lab)) as draft:
        draft.write_bytes(page)
        draft.chmod(0o644)
        _show_only_to(draft, readers)


def _set_mode(folder: Path, mode: int) -> None:
    facts = folder.lstat()
    if facts.st_uid != os.geteuid() or not stat.S_ISDIR(facts.st_mode):
        raise LabkitError(f"{folder} is a link or is not yours, so I will not use it.")
    if stat.S_IMODE(facts.st_mode) != mode:
        folder.chmod(mode)


def _show_only_to(path: Path, readers: Collection[int]) -> None:
    """Set a Linux access list. Where there are none, only the secret name guards the page."""
    owner, user, group, mask, others, anyone = 0x01, 0x02, 0x04, 0x10, 0x20, 0xFFFFFFFF
    entries = [(owner, 6, anyone), *((user, 4, uid) for uid in sorted(readers))]
    entries += [(group, 0, anyone), (mask, 4, anyone), (others, 0, anyone)]
    packed = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    with suppress(OSError, AttributeError):
        os.setxattr(path, "system.posix_acl_access", packed)
