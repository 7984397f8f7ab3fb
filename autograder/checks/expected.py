"""The solution's pictures, which a student's are shown beside."""

from collections.abc import Callable

from autograder.checks.failure import CheckFailed
from autograder.checks.same_moment import Progress, match, progress_at
from autograder.checks.student import Student
from autograder.checks.trail import Trail
from autograder.model.recording import Recording
from autograder.model.result import Failure, Result
from autograder.runner.session import Halt

Trails = dict[str, list[Trail]]  # by the name of the case, one for each load of the program


class ExpectedPictures:
    def __init__(self) -> None:
        self.trails: Trails = {}  # the solution's
        self._unmatched: dict[str, Progress] = {}  # the first failure of each case not yet learnt

    def learn(self, case: str, solution: Student) -> None:
        """Keep what the solution showed in this case."""
        self.trails[case] = solution.trails

    def add_to(
        self, failure: Failure, case: str, student: Student, error: CheckFailed | Halt
    ) -> None:
        """Give a failure the solution's picture at the same point of the check."""
        moment = None
        if isinstance(error, CheckFailed):
            moment = error.moment
            if moment is None and error.during:
                moment = error.during.last_moment
        progress = progress_at(student.trails, moment)
        if case in self.trails:
            failure.expected, failure.is_example = self._picture(case, progress)
        else:
            self._unmatched.setdefault(case, progress)

    def at_end(self, case: str, student: Student) -> Recording | None:
        """The solution's picture at the point that the student's program reached in this case."""
        if not student.trails:
            return None
        return self._picture(case, progress_at(student.trails, None))[0]

    def complete(self, result: Result, learn: Callable[[set[str]], None]) -> None:
        """Add the pictures to the first Result of a grader that had not learnt the solution.

        `learn` fills `trails` for the cases that it is given. It is called only if there are any.
        """
        failures = [
            failure
            for failure in result.failures
            if failure.recording and not failure.expected and failure.case in self._unmatched
        ]
        if failures:
            learn({failure.case for failure in failures})
        for failure in failures:
            progress = self._unmatched[failure.case]
            failure.expected, failure.is_example = self._picture(failure.case, progress)

    def _picture(self, case: str, progress: Progress) -> tuple[Recording | None, bool]:
        """The picture, if there is one, and whether it is only an example."""
        trails = self.trails.get(case, [])[: progress.loads_before + 1]
        found = match(progress, trails) if trails else None
        if not found:
            return None, False
        scene = trails[-1].recording.scene(found.moment)
        return (Recording.still(scene), found.is_example) if scene.windows else (None, False)
