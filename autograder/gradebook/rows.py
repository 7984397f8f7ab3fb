"""What labkit reads from the gradebook and writes to it, as plain records."""

from datetime import datetime

from msgspec import Struct

from autograder.model.grade import Grade, ManualMark


class StoredMark(Struct, frozen=True):
    """A manual mark, and the work that it was given for."""

    student: str
    step: str
    mark: ManualMark
    version: str  # an Arrival's
    automatic: float | None  # the step's score when the mark was given
    max_score: float
    is_flagged: bool
    is_for_a_team: bool = False
    token: str = ""  # by which the marking page that gave it can correct it


class Row(Struct):
    """All that the gradebook shows of one student's work."""

    grade: Grade
    version: str
    time: datetime | None
    deadline: datetime | None
    marks: dict[str, StoredMark]  # their own, by step
    shared: dict[str, ManualMark]  # with their team's


class Scores(Struct):
    """One student's scores as the gradebook has them, to tell what a run changed."""

    steps: dict[str, float | None]
    penalty: float

    @property
    def total(self) -> float | None:
        if None in self.steps.values():
            return None
        return max(0.0, round(sum(filter(None, self.steps.values())) - self.penalty, 2))


def is_same_work(version: str, other: str) -> bool:
    """A version ends in the digest of its files."""
    return version.rpartition(":")[2] == other.rpartition(":")[2]
