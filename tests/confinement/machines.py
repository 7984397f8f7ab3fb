"""Makes this machine look like another one, for real, to one command and its children.

    python tests/confinement/machines.py no-landlock python -m autograder grade ...

Tests put `wrapper(name, ...)` in front of a command.
"""

import ctypes
import errno
import os
import sys

NOBODY = 65534
CAP_DAC_READ_SEARCH = 2
PR_SET_KEEPCAPS, PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE = 8, 47, 2


def wrapper(*names):
    return [sys.executable, __file__, ",".join(names)]


def refuse(code, *calls):
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for call in calls:
        rules.add_rule(pyseccomp.ERRNO(code), call)
    rules.load()


def become_ordinary_user():
    """Leave root, keeping only the power to read, since this Python may be in root's home."""
    if os.geteuid() != 0:
        return
    libc = ctypes.CDLL(None)
    libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
    libc.prctl(PR_SET_KEEPCAPS, 1, 0, 0, 0)
    os.setgroups([])
    os.setresgid(NOBODY, NOBODY, NOBODY)
    os.setresuid(NOBODY, NOBODY, NOBODY)
    kept = [1 << CAP_DAC_READ_SEARCH] * 3
    libc.capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)(*kept))
    libc.prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_READ_SEARCH, 0, 0)


CHANGES = {
    "as-is": lambda: None,
    "ordinary-user": become_ordinary_user,
    "no-landlock": lambda: refuse(errno.ENOSYS, 444, 445, 446),  # as a kernel built without it
    "no-chroot": lambda: refuse(errno.EPERM, "chroot"),
}

if __name__ == "__main__":
    for name in sys.argv[1].split(","):
        CHANGES[name]()
    os.execvp(sys.argv[2], sys.argv[2:])
