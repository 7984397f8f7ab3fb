"""The numbers and words that a program has told its user, in whatever words and place."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from autograder.checks.pictures.figures import leaves_ink
from autograder.model.recording import Event, Printed, Put, Typed

_NUMBER = re.compile(r"(?<![\d.])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(\.\d+)?(?:e[-+]\d+)?")
_NEVER_NEAR = 0.1  # as a share of the right value


class Reported(NamedTuple):
    text: str
    value: float
    last_place: float  # 0.01 for "3.14"

    def stands_for(self, wanted: float, tolerance: float = 0.01) -> bool:
        """Whether it is the wanted number. A float may be rounded or cut short."""
        if isinstance(wanted, int):
            return abs(self.value - wanted) <= 0.5
        own_rounding = 0.5 * 0.1 ** len(f"{wanted:.9f}".rstrip("0").partition(".")[2] or "0")
        rounding = min(max(self.last_place, own_rounding), _NEVER_NEAR * abs(wanted))
        return abs(self.value - wanted) < max(rounding, tolerance * abs(wanted), 1e-9)


def lines_in(events: Iterable[Event]) -> list[str]:
    """Each line that was printed, or put in a text or a text box. Typed lines do not count."""
    printed, shown = "", []
    for event in events:
        if isinstance(event, Printed):
            printed += event.text
        elif isinstance(event, Typed):
            printed += "\n"
        elif isinstance(event, Put) and event.item.text and leaves_ink(event.item):
            shown.append(event.item.text)
    return list(dict.fromkeys(line.strip() for line in [*printed.split("\n"), *shown] if line))


def numbers_in(lines: Iterable[str]) -> list[Reported]:
    numbers = []
    for found in _NUMBER.finditer("\n".join(lines)):
        decimals = len(found[1] or ".") - 1
        numbers.append(Reported(found[0], float(found[0].replace(",", "")), 0.1**decimals))
    return list(dict.fromkeys(numbers))


def has_words(lines: Iterable[str], words: str) -> bool:
    """In any letter case and spacing."""
    return " ".join(words.casefold().split()) in " ".join(" ".join(lines).casefold().split())
