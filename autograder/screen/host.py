"""What the screen asks of whoever runs the program."""

from typing import Literal, NoReturn, Protocol

from autograder.model.limits import LimitName

Wanted = Literal["click", "key", "line", "event", "time"]


class Host(Protocol):
    def pause(self, wanted: Wanted) -> None:
        """The program waits for input, or has reached `Screen.pause_at`."""

    def exceeded(self, limit: LimitName) -> NoReturn:
        """The program has passed a limit."""

    def unsupported(self, what: str) -> NoReturn:
        """Real Tk can do this and the screen cannot."""
