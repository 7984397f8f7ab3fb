"""The limits that the operating system keeps for us."""

import _thread
import signal
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from types import FrameType

from autograder.model.limits import LimitName, Limits

_IS_UNIX = hasattr(signal, "setitimer") and find_spec("resource") is not None
if _IS_UNIX:
    import resource

_MB = 1 << 20
_PYTHON_MB = 40
_TICK = 0.05
# Taken before the in-memory screen replaces them.
_cpu_time, _sleep, _start_thread = time.process_time, time.sleep, _thread.start_new_thread
Halt = Callable[[LimitName, FrameType | None], object]


class Guards:
    def __init__(self, limits: Limits, halt: Halt) -> None:
        """Limit this process. `halt` gets the limit and the running frame, and never returns."""
        self._limits, self._halt, self._born = limits, halt, _cpu_time()
        self._deadline = self._early = float("inf")
        self._is_suspect: Callable[[FrameType | None], bool] = bool
        self.at_each_tick: Callable[[FrameType | None], None] = lambda frame: None
        self.lowered: set[LimitName] = set()  # the machine's own limit on these is tighter
        # An interrupt comes from outside, so it must not look like an error in the program.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if not _IS_UNIX:
            _start_thread(self._watch_cpu, (_thread.get_ident(),))
        else:
            signal.signal(signal.SIGURG, lambda number, frame: halt("blocked_seconds", frame))
            # A signal handler cannot run during one long C call, so the kernel ends that.
            # It counts by sampling, which on a busy machine can run a third ahead of our clock,
            # so its margin grows with the limit.
            _cap(resource.RLIMIT_CPU, limits.cpu_seconds + max(1, limits.cpu_seconds - 1))
            if not _cap(resource.RLIMIT_FSIZE, limits.scratch_mb * _MB):
                self.lowered.add("scratch_mb")
            _cap(resource.RLIMIT_NOFILE, 32)
            _cap(resource.RLIMIT_CORE, 0)
            if sys.platform == "linux":
                with open("/proc/self/statm", "rb", buffering=0) as sizes:
                    in_use = int(sizes.read(100).split()[0]) * resource.getpagesize()
                if not _cap(resource.RLIMIT_AS, in_use + limits.memory_mb * _MB):
                    self.lowered.add("memory_mb")

    def allow_cpu(self, seconds: float, is_suspect: Callable[[FrameType | None], bool]) -> None:
        """A suspect frame gets a tenth, so that one endless helper is not waited for each time."""
        self._start_allowance(seconds, is_suspect)
        if _IS_UNIX:
            signal.signal(signal.SIGPROF, self._on_tick)
            signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)

    def _start_allowance(
        self, seconds: float, is_suspect: Callable[[FrameType | None], bool]
    ) -> None:
        self._deadline, self._early = self._used() + seconds, self._used() + seconds / 10
        self._is_suspect = is_suspect

    def _used(self) -> float:
        return _cpu_time()

    def _on_tick(self, signal_number: int, frame: FrameType | None) -> None:
        used = self._used()
        if used > self._deadline or (used > self._early and self._is_suspect(frame)):
            self._halt("cpu_seconds", frame)
        self.at_each_tick(frame)
        if sys.platform == "darwin":  # its kernel does not keep RLIMIT_AS
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            if peak > (self._limits.memory_mb + _PYTHON_MB) * _MB:
                self._halt("memory_mb", frame)

    def has_room_for_another_run(self) -> bool:
        """The kernel's limit is a second or more above a run's, but counts all the runs here."""
        return _cpu_time() - self._born < 0.7

    def _watch_cpu(self, thread: int) -> None:
        while True:
            _sleep(_TICK)
            self._on_tick(0, sys._current_frames().get(thread))


def _cap(kind: int, most: int) -> bool:
    """Set a limit of the kernel's. False if the machine allows only less."""
    hard = resource.getrlimit(kind)[1]
    allowed = most if hard == resource.RLIM_INFINITY else min(most, hard)
    resource.setrlimit(kind, (allowed, allowed))
    return allowed == most
