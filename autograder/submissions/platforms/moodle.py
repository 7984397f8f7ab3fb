"""Moodle: `<name>_<number>_assignsubmission_file/`, or flat files with that prefix.

The number is a participant's in this assignment, or a group's: nothing says which.
"""

import re

from autograder.submissions.arrival import DOWNLOADED, Arrival
from autograder.submissions.parcel import Item, Parcel

_NAME = re.compile(r"(?P<name>[^_]*)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")


def read(folder: Item, items: list[Item]) -> list[Parcel]:
    labelled = [(found, item) for item in items if (found := _NAME.fullmatch(item.name))]
    # Moodle records no order but the time at which it made the zip.
    made = max((item.zipped_at() or 0 for _, item in labelled), default=0)
    parcels = []
    for found, item in labelled:
        sender, ordered_by = found["id"] or found["name"], DOWNLOADED if made else ""
        arrival = Arrival("moodle", sender, found["name"], ordered_by=ordered_by, order=made)
        parcels.append(Parcel(arrival, ((found["file"] or "", item),)))
    return parcels
