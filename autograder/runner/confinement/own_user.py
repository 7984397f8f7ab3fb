"""The cage for root on a Linux without Landlock: an unprivileged user, chroot and seccomp.

A change of user alone would leave every world-readable solution readable and /tmp writable, and
would shut out a Python under /root. A container may not mount, but it may chroot. So the child's
root folder holds a copy of the libraries, the scratch folders, and nothing else.
"""

import contextlib
import fcntl
import os
import stat
import sys
import tempfile
import zlib
from pathlib import Path

from autograder.model.errors import LabkitError
from autograder.runner.confinement.libraries import Libraries
from autograder.runner.confinement.library_copy import copy_libraries, make_folders
from autograder.runner.confinement.syscalls import SyscallFilter

# Unassigned by Debian, Red Hat and systemd, and within the 65536 that a rootless container has.
USER_IDS = range(60600, 61100)


def scratch_folders() -> Path:
    """The folder for scratch folders, in the root folder that this installation's runs share."""
    home = Path(tempfile.gettempdir(), f"labkit-root-{zlib.crc32(os.fsencode(sys.prefix)):08x}")
    home.mkdir(mode=0o700, exist_ok=True)
    status = home.lstat()
    if status.st_uid != 0 or status.st_mode & 0o077:
        raise LabkitError(f"{home} is open to a user other than root. Delete it and try again.")
    folder = home.resolve() / "root" / "labkit-scratch"
    make_folders(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o711)  # no listing: a scratch folder's random name is known only to its worker
    return folder


class OwnUserCage:
    name = "an unprivileged user, chroot and seccomp"

    def __init__(self, scratch: Path, libraries: Libraries) -> None:
        self._scratch = scratch
        self._root = scratch.parent.parent
        if scratch.parent.name != "labkit-scratch":
            raise ValueError(f"{scratch} was not made in scratch_parent()")
        try:
            os.chroot("/")  # changes nothing, but needs the same power
        except PermissionError:
            raise LabkitError(
                "This Linux has no Landlock, and root may not use chroot here. Start the "
                "container with --cap-add SYS_CHROOT."
            ) from None
        self._filter = SyscallFilter()
        with open(self._root.parent / "copy.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            copy_libraries(libraries, self._root)
            self._furnish()
        self._user, self._claim = _claim_user(self._root.parent)

    def _furnish(self) -> None:
        # Through this link, the grader's name for a scratch folder is right inside as well.
        itself = self._root / self._root.relative_to("/")
        if not itself.is_symlink():
            make_folders(itself.parent)
            itself.symlink_to(os.path.relpath(self._root, itself.parent))
        null = self._root / "dev" / "null"
        make_folders(null.parent)
        with contextlib.suppress(FileExistsError, PermissionError):  # few programs would miss it
            os.mknod(null, stat.S_IFCHR, os.stat(os.devnull).st_rdev)
            null.chmod(0o666)

    def hand_over(self) -> None:
        pending = [str(self._scratch)]  # no recursion: the last program chose the depth
        while pending:
            os.lchown(path := pending.pop(), self._user, self._user)
            if stat.S_ISDIR(os.lstat(path).st_mode):
                pending += [entry.path for entry in os.scandir(path)]

    def enter(self) -> None:
        os.close(self._claim)
        here = os.getcwd()
        os.chroot(self._root)
        os.chdir(here if Path(here).is_relative_to(self._scratch) else self._scratch)
        os.setgroups([])
        os.setresgid(self._user, self._user, self._user)
        os.setresuid(self._user, self._user, self._user)
        self._filter.apply()


def _claim_user(home: Path) -> tuple[int, int]:
    """A user id that no other worker has, and the descriptor whose lock reserves it."""
    for user in USER_IDS:
        claim = os.open(home / f"{user}.lock", os.O_CREAT | os.O_WRONLY, 0o600)
        try:
            fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(claim)
        else:
            return user, claim
    raise LabkitError(f"More than {len(USER_IDS)} workers are running at once. Use fewer.")
