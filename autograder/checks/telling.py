"""Finds values in what a program prints or shows, whatever its wording."""

import re
from collections.abc import Iterable

from autograder.model.recording import Event, Printed, Put, Typed

NUMBER = re.compile(r"(?<![\d.])-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def lines_told(events: Iterable[Event]) -> list[str]:
    """Each line that was printed, and each text that was shown. Typed lines are left out."""
    printed, shown = "", []
    for event in events:
        if isinstance(event, Printed):
            printed += event.text
        elif isinstance(event, Typed):
            printed += "\n"
        elif isinstance(event, Put) and event.item.text:
            shown.append(event.item.text)
    return list(dict.fromkeys(line.strip() for line in [*printed.split("\n"), *shown] if line))


def is_told(value: float | str, lines: list[str]) -> bool:
    """Words may be in any letter case, and a number may have more or fewer decimals."""
    text = "\n".join(lines)
    if isinstance(value, str):
        return " ".join(value.casefold().split()) in " ".join(text.casefold().split())
    found = NUMBER.findall(f"{text}\n{_THOUSANDS.sub('', text)}")
    return any(_agrees(number, value) for number in found)


def _agrees(told: str, value: float) -> bool:
    # 3.14 will do for 3.14159, but 3 will not.
    decimals = min(max(1, _decimals(told)), _decimals(repr(value)), 6)
    return abs(float(told) - value) <= 0.5 * 0.1**decimals + 1e-9


def _decimals(number: str) -> int:
    return 6 if "e" in number else len(number.partition(".")[2])
