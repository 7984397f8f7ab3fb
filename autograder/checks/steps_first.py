"""Lets a step have the name of one of the fixture's own methods, such as `start` or `ask`."""

from functools import partial
from typing import Any

from autograder.checks.submission import Submission


class StepsFirst:
    """Stands in front of a Student. A call that fits a step's `def` goes to that step."""

    def __init__(self, student: Any, submission: Submission) -> None:
        vars(self).update(fixture=student, _submission=submission)

    def __getattr__(self, name: str) -> Any:
        if name not in self._submission.lab.defined_steps:
            return getattr(self.fixture, name)
        return partial(self._call, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.fixture, name, value)

    def _call(self, name: str, /, *arguments: Any, **options: Any) -> Any:
        wanted = self._submission.skeleton.get(name)
        fits = not options
        if wanted:
            fits = fits and 0 <= len(wanted.parameters) - len(arguments) <= wanted.optional
        if not fits and callable(getattr(type(self.fixture), name, None)):
            return getattr(self.fixture, name)(*arguments, **options)
        return self.fixture.call(name, *arguments, **options)
