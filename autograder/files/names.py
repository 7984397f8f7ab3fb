"""File names that are safe to show and to write, and those that mean nothing."""

import hashlib
import os
import re
import unicodedata

_CLUTTER = {"__pycache__", "__MACOSX", "node_modules", "Thumbs.db", "desktop.ini", "site-packages"}
_ENVIRONMENT = {"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc"}
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def is_clutter(name: str, in_environment: bool = False) -> bool:
    """Did a tool or the system leave this? A student may keep work in a virtual environment."""
    if in_environment and name.lower() in _ENVIRONMENT:
        return True
    return name.startswith(".") or name in _CLUTTER or name.endswith(".pyc")


def as_text(name: str) -> str:
    """A name from the disk, which need not be UTF-8, with its accents spelt in one way."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def file_stem(student: str) -> str:
    """A file name for this id alone, on any file system: the id itself when that is plain."""
    stem = re.sub(r"[^a-z0-9_-]+", "-", student.lower()).strip("-")[:60]
    if stem and stem == student and not _WINDOWS_DEVICE.fullmatch(stem):
        return stem
    digest = hashlib.sha256(student.encode(errors="backslashreplace")).hexdigest()
    return f"{stem or 'student'}~{digest[:10]}"
