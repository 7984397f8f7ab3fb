"""Wording that every kind of report shares."""

import re
import unicodedata
from collections.abc import Iterable

from autograder.model.result import Failure

# Control characters but tab and newline, whatever reorders text, and what XML or UTF-8 forbids.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_STROKED = str.maketrans("øłđħ", "oldh")  # Unicode does not take these apart


def safe(text: str) -> str:
    r"""Spell out the characters that would act rather than show: an escape becomes `\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def shorten(text: str, most: int) -> str:
    """Keep the two ends of a flood of text, and say how much is missing."""
    if len(text) <= most:
        return text
    half = most // 2
    return f"{text[:half]} [{len(text) - 2 * half:,} characters left out] {text[-half:]}"


def some(things: Iterable[object], most: int = 10) -> str:
    """The first few on one line, and how many more there are."""
    names = [" ".join(str(thing).splitlines()) for thing in things]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def natural_order(student: str) -> tuple[str, str]:
    """A sort key that puts s2 before s10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), student.casefold()), student


def unaccented(text: str) -> str:
    """In lower case, with "é" as "e" and "ø" as "o"."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def hint_label(failure: Failure) -> str:
    """Only a hint with evidence behind it may look like the answer."""
    return "Hint" if failure.is_cause else "General help, which may not be about your mistake"


def points(value: float) -> int | float:
    """A score as people write it: 7 and 7.5, never 7.0."""
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded
