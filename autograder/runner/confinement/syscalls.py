"""The seccomp filter: the system calls that a student's process may make on Linux."""

import ctypes
import errno
import fcntl
import os
import signal
import tempfile
import termios
from collections.abc import Iterator

from autograder.model.errors import LabkitError

PR_SET_PDEATHSIG = 1
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2
INSTRUCTION_BYTES = 8
MAP_SHARED = 0x1
INT = 0xFFFFFFFF  # the kernel ignores the upper half of an int argument

# Names that a processor lacks are skipped. Calls that take a path rely on the cage's file rules.
ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync
    ftruncate stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir rename renameat unlink unlinkat rmdir
    poll ppoll select pselect6 brk munmap mremap mprotect madvise
    futex sched_yield sched_getaffinity exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending sigaltstack restart_syscall pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    getitimer setitimer alarm getrusage getrlimit getrandom uname sysinfo
    getpid getppid gettid getpgrp getuid geteuid getgid getegid
"""
# A filter cannot see which file these aim at, so they do nothing. Failing would break shutil.copy.
IGNORED = "chmod fchmod fchmodat fchmodat2 utime utimes utimensat futimesat"
UNSUPPORTED = "listxattr llistxattr flistxattr"  # the one error that shutil.copy2 overlooks
# The rest get ENOSYS, which makes the C library try an older call. These get a clearer error.
REFUSED = "socket socketpair clone fork vfork execve execveat kill link linkat symlink symlinkat"

# Left out: F_SETOWN and F_SETLEASE, which send signals, and F_SETPIPE_SZ, which holds memory.
FILE_CONTROLS = (
    fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL,
    fcntl.F_SETFL, fcntl.F_GETLK, fcntl.F_SETLK,
)  # fmt: skip
DEVICE_CONTROLS = (
    termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD, termios.TCGETS,
    termios.TIOCGWINSZ,
)  # fmt: skip

libc = ctypes.CDLL(None, use_errno=True)
libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


def checked(result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class SyscallFilter:
    """Compiled once in the fork server, since compiling costs several times what a fork does."""

    def __init__(self) -> None:
        code = _compile()
        self._program = _Program(len(code) // INSTRUCTION_BYTES, code)
        self._server = os.getpid()

    def apply(self) -> None:
        """The last step of entering a cage: a change of user clears the parent-death signal."""
        checked(libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        if os.getppid() != self._server:
            os._exit(1)
        checked(libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        address = ctypes.addressof(self._program)
        checked(libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, address, 0, 0))


def _allowed_when() -> Iterator[tuple[str, int, int, int]]:
    """Each (call, argument, mask, value) allows the call when argument & mask == value."""
    for call, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is not opened for writing.
        yield call, flags, os.O_TRUNC, 0
        yield call, flags, os.O_ACCMODE, os.O_WRONLY
        yield call, flags, os.O_ACCMODE, os.O_RDWR
    # Every folder stays open to its owner, so that the grader can measure and delete it.
    yield "mkdir", 1, 0o700, 0o700
    yield "mkdirat", 2, 0o700, 0o700
    yield "umask", 0, 0o700, 0
    yield "renameat2", 4, INT, 0
    yield "mmap", 3, MAP_SHARED, 0  # shared pages outlive their mapping, and so the memory limit
    yield "prlimit64", 0, INT, 0  # its own limits, which without root's powers can only fall
    for command in FILE_CONTROLS:
        yield "fcntl", 1, INT, command
    for command in DEVICE_CONTROLS:
        yield "ioctl", 1, INT, command


def _compile() -> bytes:
    try:
        import pyseccomp as seccomp
    except RuntimeError as error:
        raise LabkitError(
            "The system library libseccomp is missing. Install it, for example with "
            "`apt install libseccomp2` or `dnf install libseccomp`."
        ) from error

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)

    def add(action: int, call: str, *conditions: object) -> None:
        if (number := seccomp.resolve_syscall(seccomp.Arch.NATIVE, call)) >= 0:
            rules.add_rule(action, number, *conditions)

    for action, calls in (
        (seccomp.ALLOW, ALLOWED),
        (seccomp.ERRNO(0), IGNORED),
        (seccomp.ERRNO(errno.ENOTSUP), UNSUPPORTED),
        (seccomp.ERRNO(errno.EPERM), REFUSED),
    ):
        for call in calls.split():
            add(action, call)
    for call, argument, mask, value in _allowed_when():
        add(seccomp.ALLOW, call, seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value))
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
