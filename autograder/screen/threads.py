"""Threads would make a run depend on the scheduler, so starting one is the grader's limit."""

import sys
from typing import NoReturn

from autograder.screen.journal import unsupported


def _start(*arguments: object, **keywords: object) -> NoReturn:
    unsupported("starting a thread")


def replace_threads() -> None:
    for module in filter(None, map(sys.modules.get, ("_thread", "threading"))):
        for name in list(vars(module)):
            if name.lstrip("_") in ("start_new", "start_new_thread", "start_joinable_thread"):
                setattr(module, name, _start)
