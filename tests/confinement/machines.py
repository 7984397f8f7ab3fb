"""Makes this machine look like another one, for real, to one command and its children.

    python tests/confinement/machines.py no-landlock python -m autograder grade ...

Tests put `wrapper(name)` in front of a command.
"""

import errno
import os
import sys

LANDLOCK_CALLS = (444, 445, 446)


def wrapper(*names):
    return [sys.executable, __file__, ",".join(names)]


def remove_landlock():
    """Its calls fail as they do on a kernel built without it."""
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for call in LANDLOCK_CALLS:
        rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), call)
    rules.load()


CHANGES = {"as-is": lambda: None, "no-landlock": remove_landlock}

if __name__ == "__main__":
    for name in sys.argv[1].split(","):
        CHANGES[name]()
    os.execvp(sys.argv[2], sys.argv[2:])
