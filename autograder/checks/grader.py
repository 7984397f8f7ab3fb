"""Runs a lab's checks on one program after another, and gives a Result for each."""

import gc
from collections.abc import Collection
from contextlib import suppress

import pytest

from autograder.checks import style, wording
from autograder.checks.causes.search import Search
from autograder.checks.causes.trials import RunCase
from autograder.checks.collection import Plan, author_line, function_of
from autograder.checks.crashes import (
    Crash,
    crash_cost,
    crash_of,
    refusal_to_run,
)
from autograder.checks.expected import ExpectedPictures
from autograder.checks.explanation import explain
from autograder.checks.failure import CheckFailed
from autograder.checks.program_run import ProgramRun
from autograder.checks.student import Student
from autograder.checks.submission import Submission
from autograder.checks.template import Template
from autograder.checks.whole_run import WholeRun
from autograder.model.errors import LabError
from autograder.model.lab import STYLE
from autograder.model.program import Program
from autograder.model.result import Failure, Result, Status, StepResult
from autograder.runner import machine
from autograder.runner.runner import Runner
from autograder.runner.session import Halt

_MANY_EVENTS = 10_000
_NOT_THE_STUDENTS_FAULT = ("unsupported", "wall_seconds")


class Grader:
    def __init__(self, template: Template, plan: Plan, runner: Runner, run_case: RunCase) -> None:
        self.lab, self.plan = template.lab, plan
        self.template, self._runner, self._run_case = template, runner, run_case
        self.expected = ExpectedPictures()
        self._is_learning = self._has_left_much = self._may_search = False
        self._crashes: list[Crash] = []  # of the program that is being graded

    def learn(self, solution: Program) -> None:
        """Run the solution, for the pictures that failures are shown beside. It must pass."""
        if not self.lab.settings.has_checks:
            return
        self._is_learning = True
        try:
            result = self.grade(solution)
        finally:
            self._is_learning = False
        for step in result.steps:
            failure = result.problem or next(iter(step.failures), None)
            if failure:
                where = f"{failure.file}, line {failure.line}: " if failure.line else ""
                fault = where + f"{failure.call} {failure.message}".strip()
            elif step.status == "not started" and step.name in self.plan.checks:
                fault = (
                    f"lab.toml has the step {step.name}, but the solution does not write it. "
                    f"If the lab has changed, run `labkit build {self.lab.name}`."
                )
            else:
                continue
            raise LabError(f"The solution of {self.lab.name} fails its own checks. {fault}")

    def learn_cases(self, solution: Program, names: Collection[str]) -> None:
        """As `learn`, for only these cases. One that the solution fails gets no picture."""
        work = self.examine(solution)
        checks = [check for step in self.plan.checks.values() for check in step.values()]
        try:
            for case in [case for check in checks for case in check.cases if case.name in names]:
                student = Student(work, case.name)
                if not work.problem and self._run_case(case, student) is None:
                    self.expected.learn(case.name, student)
        finally:
            self._runner.stop()

    def grade(
        self,
        program: Program,
        seed: int = 0,
        only: Collection[str] | None = None,
        replay: bool = True,
        search: bool = False,
    ) -> Result:
        """Check every step, or `only` these. `replay` adds a run of the whole program.

        With `search`, small edits of the student's code are tried, to find the first faulty line.

        Raises MachineFault if the machine disturbed a run.
        """
        self._may_search = search
        try:
            result = self._grade(self.examine(program, seed), only, replay)
        finally:
            self._runner.stop()
        if result.problem or any(step.failures for step in result.steps):
            self._runner.check_disk()
        return result

    def _grade(self, work: Submission, only: Collection[str] | None, replay: bool) -> Result:
        self._crashes = []
        names = [name for name in self.lab.step_names if only is None or name in only]
        result = self._result([self._grade_step(work, name) for name in names])
        for step in result.steps:
            self._play_together(work, step, result)
        result.sources = work.sources()
        if self.lab.settings.style_points and (only is None or STYLE in only):
            result.steps.append(style.score_style(work))
        problem = work.problem
        if problem:
            self._stop_learning_if_late(problem)
            result.problem = explain(problem, work)
            for step in result.steps:
                if not step.rubric:  # a person can still read the code
                    step.status = _status_of(problem)
            return result
        result.notes = style.advice(work)
        whole = WholeRun(work, result, self.plan.whole_program, self._try, self.expected)
        if self.lab.is_judged_whole:
            whole.judge(self._crashes, crash_cost(self.lab, sum(self.points.values())))
        elif replay and not work.halted:
            whole.play()
        result.crash = result.crash or refusal_to_run(work)
        result.notes += wording.missing_module_notes(work.missing_modules)
        return result

    def examine(self, program: Program, seed: int = 0) -> Submission:
        return Submission(self.template, program, self._runner, seed)

    @property
    def points(self) -> dict[str, float]:
        """What each step is worth, style included."""
        rubrics = self.lab.rubrics
        points = {
            name: round(sum(rubrics[name].values()), 2)
            if name in rubrics
            else self.plan.points(name)
            for name in self.lab.step_names
        }
        if self.lab.settings.style_points:
            points[STYLE] = self.lab.settings.style_points
        return points

    def ungraded(self, problem: Failure, status: Status = "failed") -> Result:
        """The result for someone whose work could not be run, such as a missing file."""
        result = self._result([self._unearned(name, status) for name in self.points])
        result.problem = problem
        return result

    def _unearned(self, name: str, status: Status) -> StepResult:
        return StepResult(name, 0, self.points[name], status, rubric=self.lab.rubrics.get(name, {}))

    def _result(self, steps: list[StepResult]) -> Result:
        return Result(lab=self.lab.name, title=self.lab.settings.title, steps=steps)

    def _grade_step(self, work: Submission, name: str) -> StepResult:
        if name in self.lab.rubrics:
            return self._unearned(name, "not marked" if work.is_started(name) else "not started")
        if work.problem:
            return self._unearned(name, "not started")
        obstacle = work.obstacle(name)
        if obstacle:
            self._stop_learning_if_late(obstacle)
            step = self._unearned(name, _status_of(obstacle))
            step.failures.append(explain(obstacle, work, name))
            return step
        if not work.is_started(name):
            return self._unearned(name, "not started")
        step = self._unearned(name, "passed")
        for check in self.plan.checks[name].values():
            if check.is_together:
                continue
            if name not in work.halted:
                if self._passes(work, step, check.cases):
                    step.score += check.points
            elif all(failure.hidden for failure in step.failures):
                # These points are lost, but a public failure is one that the student may see.
                public = [case for case in check.cases if case not in self.plan.hidden]
                self._passes(work, step, public)
        return step

    def _play_together(self, work: Submission, step: StepResult, result: Result) -> None:
        """Settle a step's `together` checks. Another step's mistake must not cost these points."""
        checks = [it for it in self.plan.checks.get(step.name, {}).values() if it.is_together]
        if not checks or step.status != "passed":
            return
        # `labkit check STEP` has not looked at the other steps yet.
        graded = {other.name: other for other in result.steps}
        others = (graded.get(name) or self._grade_step(work, name) for name in self.plan.checks)
        is_ready = all(other.status == "passed" for other in others)
        for check in checks:
            if not is_ready or self._passes(work, step, check.cases):
                step.score += check.points

    def _passes(self, work: Submission, step: StepResult, cases: list[pytest.Item]) -> bool:
        """Run cases until one fails, and add its failure to the step."""
        for case in cases:
            student, outcome = self._try(work, step.name, case)
            if outcome:
                status, failure = outcome
                is_told = all(failure.kind != earlier.kind for earlier in step.failures)
                if status == "failed" and is_told:
                    self._find_cause(work, step.name, case, student, failure)
                failure.case, failure.hidden = case.name, case in self.plan.hidden
                if step.status != "grader error":
                    step.status = status
                _add_failure(step, failure)
                return False
        return True

    def _find_cause(
        self, work: Submission, step: str, case: pytest.Item, student: Student, failure: Failure
    ) -> None:
        checks = self.plan.checks[step].values()
        alone = [item for check in checks if not check.is_together for item in check.cases]
        # Trying edits takes a while, and only one failure comes first.
        proof, self._may_search = alone if self._may_search else [], False
        with suppress(RecursionError):  # code that is nested very deeply gets the facts alone
            Search(work, self._run_case, case, student).explain(failure, case not in alone, proof)

    def _stop_learning_if_late(self, error: CheckFailed | Halt) -> None:
        """Raise MachineFault if the solution ran out of real time: the lab may well be right."""
        if self._is_learning and isinstance(error, Halt) and error.reason.cause == "wall_seconds":
            raise machine.MachineFault.because(
                f"The solution had not answered after {error.reason.detail} seconds of real time",
                "Wait until the machine is less busy",
            )

    def _try(
        self, work: Submission, step: str, case: pytest.Item
    ) -> tuple[Student, tuple[Status, Failure] | None]:
        if self._has_left_much:
            gc.collect()  # events do not count toward Python's own reckoning of garbage
        student = Student(work, case.name)
        error = self._run_case(case, student)
        self._has_left_much = student.moment > _MANY_EVENTS
        try:
            student.end()
        except Halt as halt:
            error = error if isinstance(error, Halt) else halt
        if case not in self.plan.hidden:
            work.missing_modules.update(student.missing_modules)
        if self._is_learning:
            self.expected.learn(case.name, student)
        crash = crash_of(work, student)
        if crash:
            crash.hidden = case in self.plan.hidden
            self._crashes.append(Crash(crash, step, has_passed=error is None))
        if error is None:
            return student, None
        if isinstance(error, machine.RunnerError):
            raise error
        if isinstance(error, OSError) and machine.is_shortage(error):
            raise machine.fault_from(error)
        if isinstance(error, AssertionError | pytest.fail.Exception):
            error = CheckFailed("Check failed", str(error) or _demand_of(case))
        if not isinstance(error, CheckFailed | Halt) and not self._is_learning:
            error = _cause_in_program(error, student) or error
        if not isinstance(error, CheckFailed | Halt):
            where = author_line(error, self.lab, case)
            message = f"A check broke at {where} ({type(error).__name__}: {error})."
            hint = "This is a fault in the lab, not in your program. Tell your instructor."
            return student, (
                "grader error",
                Failure(kind="Broken check", message=message, hint=hint),
            )
        if isinstance(error, Halt):
            self._stop_learning_if_late(error)
            work.note_halt(step, error)
        failure = explain(error, work, step, student)
        if failure.recording and not failure.expected:
            share = len(failure.recording.events) / student.moment
            size = round(share * student.session.bytes_received)
            if size > work.room_for_replays:
                failure.recording = failure.moment = None
            else:
                work.room_for_replays -= size
                self.expected.add_to(failure, case.name, student, error)
        return student, (_status_of(error), failure)


def _cause_in_program(error: BaseException, student: Student) -> CheckFailed | None:
    """Why a check of the whole program broke, if that is because it had nothing to look at."""
    if student.crashed_run:
        return student.crashed_run.crash
    is_whole = isinstance(student.last_run, ProgramRun)
    if is_whole and isinstance(error, IndexError) and not student.windows:
        message = "I expected your program to open a window, but it did not."
        return CheckFailed("No window", message, "Make one with `GraphWin`.")
    return None


def _add_failure(step: StepResult, failure: Failure) -> None:
    """Tell of one failure of each kind: the first public one, or else the first."""
    for at, earlier in enumerate(step.failures):
        if earlier.kind == failure.kind:
            if earlier.hidden and not failure.hidden:
                step.failures[at], failure = failure, earlier
            step.repeats.append(failure.in_words())
            return
    step.failures.append(failure)


def _status_of(error: CheckFailed | Halt) -> Status:
    if isinstance(error, Halt) and error.reason.cause in _NOT_THE_STUDENTS_FAULT:
        return "grader error"
    return "failed"


def _demand_of(case: pytest.Item) -> str:
    name = function_of(case).__name__
    return f"This is not so yet: {name.removeprefix('test_').replace('_', ' ')}."
