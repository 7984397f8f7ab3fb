"""What happened in one call of the student's code: the facts that a failure is told from."""

from typing import Any

from autograder.model.recording import Recording
from autograder.runner.protocol import Place


class CallRecord:
    def __init__(self, name: str, description: str, whole: Recording) -> None:
        self.name, self.description = name, description
        self.first_moment = self.last_moment = len(whole.events)
        self.finished = False
        self.has_stopped = False  # with an error, or at a limit
        self.value: Any = None
        self.place = Place()
        self.undrawn: dict[str, str] = {}
        self.typed: list[str] = []
        self._whole = whole

    def note(self, sentence: str) -> None:
        """Add a sentence that any later failure tells, after the call itself.

        Example:
            run.note("I clicked two corners, and then the top of the door.")
        """
        self.description = f"{self.description} {sentence}".strip()

    @property
    def recording(self) -> Recording:
        """The events since this call began."""
        return Recording(self._whole.events[self.first_moment : self.last_moment])
