"""Brightspace: `<user>-<assignment> - <name> - <time>/` for each attempt, or flat files."""

import re
from contextlib import suppress
from datetime import datetime

from autograder.submissions.arrival import Arrival
from autograder.submissions.parcel import Item, Parcel

_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<who>.+?) - (?P<time>(?:(?! - ).)*?\b20\d\d\b.*?)(?: - (?P<file>.+))?"
)
_DATES = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")


def read(folder: Item, items: list[Item]) -> list[Parcel]:
    labelled = [(found, item) for item in items if (found := _NAME.fullmatch(item.name))]
    orders = {found["time"]: _order_of(found["time"]) for found, _ in labelled}
    is_ordered = all(orders.values())
    parcels = []
    for found, item in labelled:
        *logins, name = found["who"].split(" - ")  # some schools put a login first
        keys, file = (found["id"], *logins), found["file"] or ""
        if is_ordered:
            order = orders[found["time"]]
            arrival = Arrival("brightspace", found["id"], name, keys, "", "attempt", order)
        else:  # the attempts stay side by side, and a person chooses if they differ
            arrival = Arrival("brightspace", found["id"], name, keys)
            file = f"{found['time']}/{file}".removesuffix("/")
        parcels.append(Parcel(arrival, ((file, item),)))
    return parcels


def _order_of(text: str) -> int:
    """From a time such as "Jan 30, 2026 900 AM". It is 0 for another language's."""
    found = re.fullmatch(r"(.+?),?\s+(\d\d?)[:_]?(\d\d)(?:\s*([AP])\.?M\.?)?", text, re.IGNORECASE)
    if not found:
        return 0
    hour = int(found[2])
    if found[4]:
        hour = hour % 12 + (12 if found[4].upper() == "P" else 0)
    for form in _DATES:
        with suppress(ValueError):
            day = datetime.strptime(re.sub("[,.]", "", found[1]), form)
            return int(f"{day:%Y%m%d}{hour:02}{found[3]}")
    return 0
