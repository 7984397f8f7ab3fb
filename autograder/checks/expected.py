"""The solution's pictures, which a student's are shown beside."""

from autograder.checks.run import Run
from autograder.checks.student import Student
from autograder.model.lab import Lab
from autograder.model.recording import Recording


class ExpectedPictures:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._runs: dict[str, list[Run]] = {}

    def learn(self, case: str, solution: Student) -> None:
        """Keep what the solution showed in this case."""
        self._runs[case] = solution.runs

    def beside(self, case: str, student: Student, moment: int | None = None) -> Recording | None:
        """How the solution's windows looked after as many calls as the student's have had."""
        runs = self._runs.get(case, [])[: len(student.runs)]
        return runs[-1].last_look if runs and len(runs[-1].last_look.events) > 1 else None
