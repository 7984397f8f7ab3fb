"""What a draft lab will have: its steps, their checks, and the words and pictures for each."""

from dataclasses import dataclass, field


@dataclass
class Check:
    name: str
    body: list[str]  # lines of code
    cases: list[dict[str, str]] = field(default_factory=list)  # the code for each keyword's value
    hidden: list[dict[str, str]] = field(default_factory=list)  # more such cases
    points: int = 2


@dataclass
class Example:
    """A part of the handout."""

    words: str  # Markdown
    picture: list[str] = field(default_factory=list)  # the body of its function in pictures.py
    is_moving: bool = False


@dataclass
class Step:
    name: str
    checks: list[Check] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    why_by_eye: str = ""  # with a reason, a person marks it

    @property
    def points(self) -> int:
        return sum(check.points for check in self.checks) or 2
