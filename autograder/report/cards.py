"""One student's card in a gallery. templates/cards.html shows it."""

from typing import NamedTuple

from autograder.model.grade import Student
from autograder.report.text import natural_order, unaccented


class Card(NamedTuple):
    """Its paths are relative to the gallery's page."""

    student: Student
    page: str
    thumbnail: str  # empty if no window opened
    verdict: str  # a total, or how the run ended
    tone: str  # the verdict's class in page.css
    remarks: list[str]  # a few words each, such as "late"
    error: str
    notes: list[str]


def name_order(student: Student) -> tuple[str, ...]:
    """A sort key for the name that a page shows, which is the id where there is no name."""
    return *natural_order(unaccented(student.name or student.id)), *natural_order(student.id)
