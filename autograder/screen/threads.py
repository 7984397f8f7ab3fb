"""Threads would make a run depend on the scheduler, so starting one is the grader's limit.

With one thread, nothing can end a wait early. So a wait with a timeout is a sleep on the clock.
"""

import _thread
import select
import threading
import time
from typing import Any, NoReturn

from autograder.screen.journal import unsupported

_real_wait, _real_select = threading.Condition.wait, select.select


def _start(*arguments: object, **keywords: object) -> NoReturn:
    unsupported("starting a thread")


def _wait(condition: threading.Condition, timeout: float | None = None) -> bool:
    """Event.wait, Queue.get and their kin all come here."""
    if timeout is None:
        return _real_wait(condition)
    time.sleep(max(timeout, 0))
    return _real_wait(condition, 0)


def _select(reads: Any, writes: Any, errors: Any, timeout: float | None = None, /) -> Any:
    ready = _real_select(reads, writes, errors, None if timeout is None else 0)
    if timeout and not any(ready):
        time.sleep(timeout)
    return ready


def replace_threads() -> None:
    threading.Condition.wait = _wait  # type: ignore[method-assign, assignment]
    vars(select)["select"] = _select
    for module in (_thread, threading):
        for name in list(vars(module)):
            if name.lstrip("_") in ("start_new", "start_new_thread", "start_joinable_thread"):
                setattr(module, name, _start)
