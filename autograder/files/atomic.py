"""Writes a file or a folder whole or not at all: as a hidden draft, which is then renamed."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from autograder.model.errors import LabkitError

DRAFTS = f".{'[0-9a-f]' * 16}.part"  # a pattern for what a killed process leaves behind


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Give a place to make a file or folder in, and then put that in the place of `path`."""
    draft, old = (path.with_name(f".{os.urandom(8).hex()}.part") for _ in range(2))
    try:
        yield draft
        if draft.is_dir() and path.exists():
            path.rename(old)
        draft.replace(path)
    except OSError as problem:
        raise LabkitError(f"I could not write {path}: {problem.strerror}.") from None
    finally:
        _remove(draft)
        _remove(old)


def write_file(path: Path, content: str | bytes, durable: bool = False) -> None:
    """Text is written as UTF-8. With `durable`, it is on the disk before it gets its name."""
    with drafting(path) as draft:
        _write(draft, content.encode() if isinstance(content, str) else content, durable)


def write_folder(
    folder: Path, files: Mapping[str, bytes], mode: int | None = None, durable: bool = False
) -> None:
    """The folder's parent must exist. With `mode`, the umask does not decide who can read it."""
    with drafting(folder) as draft:
        draft.mkdir(mode=0o777 if mode is None else 0o700)
        for name, data in files.items():
            _write(draft / name, data, durable)
        if mode is not None:
            for path in (*draft.rglob("*"), draft):
                path.chmod(mode if path.is_dir() else mode & 0o644)


def remove_folder(folder: Path) -> None:
    """Take its name away first, so that an interruption leaves no half of it."""
    _remove(folder.rename(folder.with_name(f".{os.urandom(8).hex()}.part")))


def json_text(record: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record)) + b"\n"


def _write(path: Path, data: bytes, durable: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
