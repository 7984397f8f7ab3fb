"""Shares a list of gradings among the cores."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.grading.pool import core_count
from autograder.model.lab import Lab

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")
_WORTH_A_WORKER = 8


def share(lab: Lab, do: Callable[[Grader, Job], Outcome], jobs: Sequence[Job]) -> list[Outcome]:
    """The outcome of each job, in order. They are the author's own code, so none is confined."""
    workers = min(core_count(), len(jobs) // _WORTH_A_WORKER)
    if workers < 2:
        return _do_all(lab, do, jobs)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        done = list(
            pool.map(partial(_do_all, lab, do), [jobs[at::workers] for at in range(workers)])
        )
    return [done[at % workers][at // workers] for at in range(len(jobs))]


def _do_all(lab: Lab, do: Callable[[Grader, Job], Outcome], jobs: Sequence[Job]) -> list[Outcome]:
    return with_grader(lab, lambda it: [do(it, job) for job in jobs], hidden=True, secrets=None)
