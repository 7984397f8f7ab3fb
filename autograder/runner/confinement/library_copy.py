"""Keeps a copy of Python and its libraries, at their usual paths, under another root folder."""

import contextlib
import os
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from autograder.runner.confinement.libraries import Libraries

SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime")


def copy_libraries(libraries: Libraries, root: Path) -> None:
    """Bring the copy up to date. Only what has changed is written."""
    # Python's own tests and build files are most of its size, and of no use to a program.
    unused = [Path(sysconfig.get_path("stdlib"), "test"), Path(sysconfig.get_config_var("LIBPL"))]
    left_out = {str(path.resolve()) for path in [*libraries.secrets, *unused, root.parent]}
    stale: dict[str, str] = {}  # the source of each copy that is out of date
    for path in libraries.imports:
        if not path.resolve().is_relative_to(root):  # as PYTHONPATH=. is, in a scratch folder
            stale.update(_compare(str(path.resolve()), f"{root}{path}", left_out))
    # These go first, so that an interrupted copy never has an extension without its libraries.
    extensions = [source for source in stale.values() if source.endswith(".so")]
    system: dict[str, str] = {}
    for name in {*_needed_by(extensions), *filter(os.path.exists, SYSTEM_FILES)}:
        system.update(_compare(os.path.realpath(name), f"{root}{os.path.normpath(name)}", left_out))
    # In a container's layered filesystem, a link is a copy followed by a wait for the disk.
    link = b" / overlay " not in Path("/proc/self/mounts").read_bytes()
    for copy, source in (system | stale).items():
        with contextlib.suppress(FileNotFoundError):  # a .pyc being written, now renamed
            _place(source, copy, link)


def make_folders(path: str | Path) -> None:
    """Like `mkdir -p`, but open to every user whatever the umask."""
    if not os.path.isdir(path):
        make_folders(os.path.dirname(path))
        Path(path).mkdir(exist_ok=True)
        os.chmod(path, 0o755)


def _compare(source: str, copy: str, left_out: set[str]) -> Iterator[tuple[str, str]]:
    """Delete from `copy` what `source` lacks, and yield (copy, source) for each stale file."""
    if not os.path.isdir(source):
        if _version(source) != _version(copy):
            yield copy, source
        return
    make_folders(copy)
    wanted = {entry.name: entry for entry in os.scandir(source) if _is_wanted(entry, left_out)}
    for old in list(os.scandir(copy)):
        if old.name not in wanted or old.is_dir() != wanted[old.name].is_dir():
            (shutil.rmtree if old.is_dir() else os.unlink)(old.path)
    for name, entry in wanted.items():
        yield from _compare(entry.path, f"{copy}/{name}", left_out)


def _is_wanted(entry: os.DirEntry[str], left_out: set[str]) -> bool:
    if entry.path in left_out or entry.name.endswith((".opt-1.pyc", ".opt-2.pyc")):
        return False
    if entry.is_symlink():
        return entry.is_file() and left_out.isdisjoint(map(str, Path(entry).resolve().parents))
    return entry.is_file() or entry.is_dir()


def _version(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    return status.st_size, status.st_mtime_ns


def _needed_by(extensions: list[str]) -> list[str]:
    """The shared libraries that these extension modules load."""
    if not extensions:
        return []
    listing = subprocess.run(["ldd", *extensions], capture_output=True, check=False).stdout
    return re.findall(r"=> (/.*) \(0x", os.fsdecode(listing))


def _place(source: str, copy: str, link: bool) -> None:
    make_folders(os.path.dirname(copy))
    with contextlib.suppress(FileNotFoundError):
        os.unlink(copy)
    status = os.stat(source)
    # A link shares the original's mode, which must let others read it but not change it.
    if link and status.st_mode & 0o006 == 0o004:
        with contextlib.suppress(OSError):  # on another filesystem
            os.link(os.path.realpath(source), copy)
            return
    shutil.copyfile(source, copy)
    os.chmod(copy, 0o644)
    os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))  # or every .pyc would be stale
