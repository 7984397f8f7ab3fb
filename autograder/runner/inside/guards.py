"""The limits that the operating system keeps for us."""

import _thread
import signal
import sys
import time
from collections.abc import Callable
from types import FrameType

from autograder.model.limits import Limits

if sys.platform != "win32":
    import resource

_MB = 1 << 20
# Taken before the in-memory screen replaces them.
_cpu_time, _sleep, _start_thread = time.process_time, time.sleep, _thread.start_new_thread
OutOfTime = Callable[[FrameType | None], object]


def impose(limits: Limits, out_of_time: OutOfTime) -> None:
    """Limit this process. `out_of_time` is given the running frame, and must not return."""
    if not hasattr(signal, "setitimer"):
        _start_thread(_watch_cpu, (limits.cpu_seconds, _thread.get_ident(), out_of_time))
    elif sys.platform != "win32":
        signal.signal(signal.SIGPROF, lambda _, frame: out_of_time(frame))
        signal.setitimer(signal.ITIMER_PROF, limits.cpu_seconds)
        # A signal handler cannot run during one long C call, so the kernel ends that.
        _cap(resource.RLIMIT_CPU, limits.cpu_seconds + 1)
        _cap(resource.RLIMIT_FSIZE, limits.scratch_mb * _MB)
        _cap(resource.RLIMIT_NOFILE, 32)
        _cap(resource.RLIMIT_CORE, 0)
        if sys.platform == "linux":
            with open("/proc/self/statm", "rb", buffering=0) as sizes:
                in_use = int(sizes.read(100).split()[0]) * resource.getpagesize()
            _cap(resource.RLIMIT_AS, in_use + limits.memory_mb * _MB)


def _cap(kind: int, most: int) -> None:
    if sys.platform != "win32":
        hard = resource.getrlimit(kind)[1]
        most = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (most, most))


def _watch_cpu(seconds: float, thread: int, out_of_time: OutOfTime) -> None:
    deadline = _cpu_time() + seconds
    while _cpu_time() < deadline:
        _sleep(0.05)
    out_of_time(sys._current_frames().get(thread))
