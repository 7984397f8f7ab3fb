"""Blackboard: flat, `<assignment>_<login>_attempt_<time>_<file>`, with a receipt for each."""

import re

from autograder.submissions.arrival import Arrival
from autograder.submissions.parcel import Item, Parcel

_NAME = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_SENDER = re.compile(r"[^:\n]*: *(?P<name>.*?) *\((?P<login>[^()\n]+)\)\s*$", re.MULTILINE)


def read(folder: Item, items: list[Item]) -> list[Parcel]:
    labelled = [(found, item) for item in items if (found := _NAME.fullmatch(item.name))]
    # An assignment and a login may both hold underscores. Only the receipt tells them apart.
    senders = {}
    for found, item in labelled:
        sender = None if found["file"] else _SENDER.match(item.read().decode(errors="replace"))
        if sender and found["who"].endswith(f"_{sender['login']}"):
            senders[found["who"]] = sender["login"], sender["name"]
    parcels = []
    for found, item in labelled:
        login = found["who"].partition("_")[2]
        login, name = senders.get(found["who"], (login, login))
        order = int(found["time"].replace("-", ""))
        arrival = Arrival("blackboard", login, name, (login,), ordered_by="attempt", order=order)
        parcels.append(Parcel(arrival, ((found["file"] or "receipt.txt", item),)))
    return parcels
