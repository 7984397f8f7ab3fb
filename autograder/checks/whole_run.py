"""The run of a student's whole program, after the checks: for its replay, and for any crash."""

from collections.abc import Callable, Collection

import pytest
from msgspec.structs import replace

from autograder.checks.crashes import Crash, allowing_for_steps, charge_for_crash, crash_of
from autograder.checks.expected import ExpectedPictures
from autograder.checks.explanation import explain
from autograder.checks.program_run import ProgramRun
from autograder.checks.student import Student
from autograder.checks.submission import Submission
from autograder.model.recording import Put
from autograder.model.result import Failure, Result, Status
from autograder.runner.session import Halt

TryCase = Callable[[Submission, str, pytest.Item], tuple[Student, tuple[Status, Failure] | None]]
# For a second run of a large drawing, which a person must see whole.
_ROOMY = {"drawing_calls": 300_000, "cpu_seconds": 10, "memory_mb": 512, "reply_mb": 64}


class WholeRun:
    def __init__(
        self,
        work: Submission,
        result: Result,
        case: pytest.Item | None,
        try_case: TryCase,
        expected: ExpectedPictures,
    ) -> None:
        """`case` is the lab's `whole_program` check, if any. What is found goes in `result`."""
        self._work, self._result, self._case = work, result, case
        self._try_case, self._expected = try_case, expected

    def play(self) -> None:
        """Run it for its replay. A crash there costs nothing, but is always told."""
        work, result = self._work, self._result
        if work.main.load_error:
            result.crash = explain(work.main.load_error, work)
        elif self._case:
            self._play_for_replay(self._case)

    def _play_for_replay(self, case: pytest.Item) -> None:
        work, result = self._work, self._result
        student, outcome = self._try_case(work, "", case)
        result.replay = student.recording
        result.expected = self._expected.at_end(case.name, student)
        if not outcome or student.crashed_run:
            return
        status, failure = outcome
        if status == "failed" and student.has_stopped:
            result.crash = allowing_for_steps(failure.in_words(), result)
        elif result.is_finished:
            result.notes.append(_note(failure))

    def judge(self, crashes: list[Crash], cost: float) -> None:
        """Run it for its replay, and settle what any crash costs."""
        work, result = self._work, self._result
        free_crash = None
        if work.main.problem and not work.main.load:
            if work.has_work(work.main):
                free_crash = explain(work.main.problem, work)
        elif any(map(work.has_work, work.files.values())) and not work.halted:
            if self._case:
                self._play_for_replay(self._case)
            else:
                free_crash = self._improvise()
        charge_for_crash(work.lab, result, crashes, cost)
        result.crash = result.crash or free_crash
        if not result.crash and _draws_but_earns_nothing(result, work.lab.layout.parts):
            result.notes.append(
                "This program runs and draws, but passes none of the picture's checks. If the "
                "picture is what the handout asks for, an instructor should mark it by eye."
            )

    def _improvise(self) -> Failure | None:
        """Return any crash that is the program's own. It costs nothing: no check met it."""
        work, result = self._work, self._result
        student = Student(work, "improvised")
        try:
            student.improvise()
            student.end()
        except Halt as halt:
            result.notes.append(_note(explain(halt, work)))
        work.missing_modules.update(student.missing_modules)
        result.replay = student.recording
        run, crash = student.last_run, crash_of(work, student)
        assert isinstance(run, ProgramRun)
        roomy = {name: max(most, getattr(work.limits, name)) for name, most in _ROOMY.items()}
        if run.was_cut_short and work.lab.rubrics and work.limits != replace(work.limits, **roomy):
            work.limits, work.loops = replace(work.limits, **roomy), []
            return self._improvise()
        made_up = run.visitor.in_words()
        if made_up:
            result.run_notes.append(made_up)
        if run.is_endless_animation or not (run.finished or run.waiting_for):
            doubt = " Its picture may be unfinished." if run.was_cut_short else ""
            result.run_notes.append(f"The program was still going, so I stopped it.{doubt}")
            return None
        if run.waiting_for == "line":
            result.run_notes.append("It was still asking for input.")
        if crash and run.crashed_on_made_up_answer:
            stop = f"It stopped, perhaps only because of that. {crash.message}"
            result.run_notes.append(stop)
            result.notes.append(_note(replace(crash, message=f"{made_up} {stop}", hint="")))
            return None
        if crash:
            crash.call = f"{run.description} {made_up}".strip()
        return crash


def _draws_but_earns_nothing(result: Result, parts: Collection[str]) -> bool:
    steps = [step for step in result.steps if step.name in parts and not step.rubric]
    if len(steps) < 2 or any(step.score or step.status != "failed" for step in steps):
        return False
    return bool(result.replay and any(isinstance(event, Put) for event in result.replay.events))


def _note(failure: Failure) -> str:
    where = f" ({failure.file}, line {failure.line})" if failure.line else ""
    return f"When I ran the whole program{where}: {failure.message} {failure.hint}".strip()
