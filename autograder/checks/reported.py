"""The numbers that a program has told its user, in whatever words and place."""

import re
from typing import NamedTuple

from autograder.checks.figures import leaves_ink
from autograder.model.recording import Printed, Put, Recording

_NUMBER = re.compile(r"(?<![\d.])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(\.\d+)?(?:e[-+]\d+)?")
_ALWAYS_NEAR = 0.01  # as shares of the right value
_NEVER_NEAR = 0.1


class Reported(NamedTuple):
    text: str
    value: float
    last_place: float  # 0.01 for "3.14"

    def stands_for(self, wanted: float) -> bool:
        """Whether it is the wanted number, perhaps rounded or cut short."""
        rounding = min(self.last_place, _NEVER_NEAR * abs(wanted))
        return abs(self.value - wanted) < max(rounding, _ALWAYS_NEAR * abs(wanted), 1e-9)


def numbers_in(recording: Recording) -> list[Reported]:
    """Each number that was printed, or put in a text or a text box. Typed lines do not count."""
    texts = ["".join(event.text for event in recording.events if isinstance(event, Printed))]
    texts += [
        event.item.text
        for event in recording.events
        if isinstance(event, Put) and leaves_ink(event.item)
    ]
    numbers = []
    for found in _NUMBER.finditer("\n".join(texts)):
        decimals = len(found[1] or ".") - 1
        numbers.append(Reported(found[0], float(found[0].replace(",", "")), 0.1**decimals))
    return list(dict.fromkeys(numbers))
