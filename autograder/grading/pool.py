"""Shares jobs among worker processes. A job that takes its worker down costs no other job."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from autograder.model.errors import LabkitError
from autograder.runner.environment import environment_with

Job = TypeVar("Job")
Done = TypeVar("Done")
# Given a job and, if it has already failed once, why. It should then only report that.
Handler = Callable[[Job, str], Done]
# Sets a worker up, and calls the function that it is given with the worker's handler.
Setup = Callable[[Callable[[Handler[Job, Done]], None]], None]

MOST_SECONDS_A_JOB = 900
START_METHOD = "fork" if sys.platform == "linux" else "spawn"  # macOS's libraries dislike forks
_TICK = 0.25
_READY, _DONE, _FAILED = range(3)


def core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@dataclass
class _Worker:
    process: Any
    core: int | None
    task: tuple[Any, str] | None = None
    ticks: int = 0  # counting these ignores the time that a laptop spends asleep


class Pool(Generic[Job, Done]):
    """The workers start at once, and get ready while the caller does something else."""

    def __init__(self, setup: Setup[Job, Done], jobs: Sequence[Job], workers: int | None) -> None:
        self._setup, self._size = setup, min(workers or core_count(), len(jobs))
        self._tasks = deque((job, "") for job in jobs)
        self._workers: dict[Any, _Worker] = {}  # by connection
        self._dismissed: list[_Worker] = []

    def __enter__(self) -> "Pool[Job, Done]":
        for _ in range(self._size):
            self._start()
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers.values():
            worker.process.kill()  # its fork server then ends the student's process
        for worker in [*self._workers.values(), *self._dismissed]:
            worker.process.join()

    def results(self) -> Iterator[Done]:
        """In the order that they are finished."""
        while self._workers:
            ready = wait(list(self._workers), _TICK)
            for connection, worker in list(self._workers.items()):
                worker.ticks += not ready
                if connection in ready:
                    yield from self._hear(connection, worker)
                elif worker.task and worker.ticks * _TICK > MOST_SECONDS_A_JOB:
                    self._replace(connection, f"It took over {MOST_SECONDS_A_JOB} seconds.")

    def _hear(self, connection: Any, worker: _Worker) -> Iterator[Done]:
        try:
            kind, content = connection.recv()
        except (EOFError, OSError):
            worker.process.join()
            kind, content = _FAILED, f"Its process ended with code {worker.process.exitcode}."
        if kind == _FAILED:
            self._replace(connection, content)
            return
        worker.task, worker.ticks = self._tasks.popleft() if self._tasks else None, 0
        with suppress(OSError):  # if it has gone, the next wait shows that
            connection.send(worker.task)
        if not worker.task:
            self._dismissed.append(self._workers.pop(connection))
        if kind == _DONE:
            yield content

    def _replace(self, connection: Any, reason: str) -> None:
        worker = self._workers[connection]
        if not worker.task or worker.task[1]:  # no one submission is to blame
            raise LabkitError(reason)
        worker.process.kill()
        self._dismissed.append(self._workers.pop(connection))
        self._tasks.appendleft((worker.task[0], reason))
        connection.close()
        self._start()

    def _start(self) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        ours, theirs = context.Pipe()
        core = self._free_core()
        process = context.Process(target=_work, args=(self._setup, theirs, core), daemon=True)
        if START_METHOD == "spawn":
            with environment_with(PYTHONSAFEPATH="1"):  # or it imports from the current folder
                process.start()
        else:
            process.start()
        theirs.close()
        self._workers[ours] = _Worker(process, core)

    def _free_core(self) -> int | None:
        """A worker and its student's process take turns, which is quicker on one core."""
        if sys.platform != "linux" or self._size != core_count():
            return None
        taken = {worker.core for worker in self._workers.values()}
        return min(os.sched_getaffinity(0) - taken, default=None)


def _work(setup: Setup[Any, Any], connection: Any, core: int | None) -> None:
    if core is not None and sys.platform == "linux":
        os.sched_setaffinity(0, {core})
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the parent, which ends us
    threading.Thread(target=_end_with_parent, daemon=True).start()

    def serve(handle: Handler[Any, Any]) -> None:
        connection.send((_READY, None))
        while task := connection.recv():
            connection.send((_DONE, handle(*task)))

    try:
        setup(serve)
    except Exception as error:
        reason = str(error) if isinstance(error, LabkitError) else f"{error!r}"
        with suppress(OSError):
            connection.send((_FAILED, reason))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
