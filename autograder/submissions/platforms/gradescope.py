"""Gradescope's export: `submission_<n>/`, with submission_metadata.yml naming the submitters."""

import re
from typing import Any

import yaml

from autograder.model.errors import LabkitError
from autograder.submissions.arrival import Arrival
from autograder.submissions.parcel import Item, Parcel

_METADATA = "submission_metadata.yml"
_MOST_METADATA_MB = 64  # it holds the autograder's output for every attempt


def read(folder: Item, items: list[Item]) -> list[Parcel]:
    submissions = [item for item in items if re.fullmatch(r"submission_\d{1,15}", item.name)]
    metadata = [item for item in items if item.name == _METADATA]
    submitters = _submitters(metadata[0]) if submissions and metadata else {}
    parcels = []
    for item in submissions:
        number, parts = int(item.name.partition("_")[2]), (("", item),)
        for person in submitters.get(item.name, []):
            name, email, sid = (str(person.get(key, "")) for key in (":name", ":email", ":sid"))
            sender, keys = email or sid or name, (email, sid)
            arrival = Arrival("gradescope", sender, name, keys, item.name, "submission", number)
            parcels.append(Parcel(arrival, parts))
        if not submitters.get(item.name):
            parcels.append(Parcel(Arrival("folder", item.name), parts))
    return parcels


def _submitters(metadata: Item) -> dict[str, list[dict[str, Any]]]:
    try:
        # This loader makes only strings, so a student number keeps its zeros.
        submissions = yaml.load(metadata.read(_MOST_METADATA_MB), yaml.CBaseLoader)
        return {name: list(map(dict, facts[":submitters"])) for name, facts in submissions.items()}
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError):
        raise LabkitError(
            f"I cannot read {_METADATA}, which says whose each submission is. Export it again."
        ) from None
