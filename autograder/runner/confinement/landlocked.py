"""The usual cage on Linux: Landlock for files, seccomp for everything else."""

import ctypes
import os
import sys
from pathlib import Path

from landlock import FSAccess, Ruleset, landlock_abi_version

from autograder.model.errors import LabkitError
from autograder.runner.confinement.libraries import Libraries
from autograder.runner.confinement.syscalls import SyscallFilter, checked, libc

SYSTEM_FILES = (
    "/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/usr/lib/locale", "/usr/share/zoneinfo",
)  # fmt: skip
CAPABILITY_VERSION = 0x20080522
# Root may need CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH to reach a Python in another user's
# home. Neither overrides Landlock.
KEPT_CAPABILITIES = 0b110


def landlock_works() -> bool:
    ctypes.set_errno(0)  # the binding takes any errno for a failure, even an old one
    try:
        landlock_abi_version()
    except (OSError, ValueError):  # ValueError: while explaining, it met an odd kernel version
        return False
    return True


class LandlockCage:
    name = "Landlock and seccomp"

    def __init__(self, scratch: Path, libraries: Libraries) -> None:
        if not landlock_works():
            raise LabkitError(
                "This Linux has no Landlock, which needs kernel 5.13 or later with `landlock` in "
                "its lsm= boot option. Without it labkit can confine programs only when run as "
                "root, as in a container."
            )
        self._filter = SyscallFilter()
        ctypes.set_errno(0)
        self._rules = _file_rules(scratch, libraries)
        self._header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0)
        held = (ctypes.c_uint32 * 6)()  # effective, permitted, inheritable: low words, then high
        checked(libc.capget(self._header, held))
        kept = held[0] & KEPT_CAPABILITIES
        self._capabilities = (ctypes.c_uint32 * 6)(kept, kept)

    def hand_over(self) -> None:
        """The child is the same user, so scratch is already its own."""

    def enter(self) -> None:
        ctypes.set_errno(0)
        self._rules.apply()
        os.close(self._rules._fd)
        checked(libc.capset(self._header, self._capabilities))
        self._filter.apply()


def _file_rules(scratch: Path, libraries: Libraries) -> Ruleset:
    rules = Ruleset()
    readable = [*libraries.imports, *_shared_library_folders(), *map(Path, SYSTEM_FILES)]
    for path in libraries.around_secrets(readable):
        rules.allow(path, rules=FSAccess.READ_FILE | (FSAccess.READ_DIR if path.is_dir() else 0))
    # Importing lists these folders, even one that was allowed only piece by piece.
    rules.allow(*filter(Path.is_dir, libraries.imports), rules=FSAccess.READ_DIR)
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    plain_files = (
        FSAccess.READ_FILE | FSAccess.WRITE_FILE | FSAccess.TRUNCATE | FSAccess.MAKE_REG
        | FSAccess.REMOVE_FILE | FSAccess.READ_DIR | FSAccess.MAKE_DIR | FSAccess.REMOVE_DIR
        | FSAccess.REFER
    )  # fmt: skip
    rules.allow(scratch, rules=plain_files & rules.restrict_rules)
    return rules


def _shared_library_folders() -> set[Path]:
    """Where the C library lives, and where conda or a private build keeps the others."""
    mappings = os.fsdecode(Path("/proc/self/maps").read_bytes()).splitlines()
    loaded = {Path(line[line.index("/") :]) for line in mappings if "/" in line}
    system = {path.parent for path in loaded if path.name.startswith(("libc.", "libc-", "ld-"))}
    return system | {Path(sys.base_prefix, "lib")}
