"""Reads who handed in what from the names in a Canvas or Moodle download."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

Lms = Literal["", "canvas", "moodle"]

_CANVAS = re.compile(
    r"(?:(?P<name>[^\s.]*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|\d+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)(?:-[\w-]+)?\.html))"
)
_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")


class Label(NamedTuple):
    lms: Lms
    id: str  # Canvas's user id, or Moodle's participant id
    name: str
    late: bool
    file: str  # the student's own name for it; empty for the folder that holds their work


def read_labels(is_folder: Mapping[str, bool]) -> dict[str, Label]:
    """The labels of those names that an LMS made."""
    return _moodle(is_folder) or _canvas(is_folder)


def _moodle(is_folder: Mapping[str, bool]) -> dict[str, Label]:
    return {
        found.string: Label(
            "moodle", found["id"] or found["name"], found["name"], False, found["file"] or ""
        )
        for found in filter(None, map(_MOODLE.fullmatch, is_folder))
    }


def _canvas(is_folder: Mapping[str, bool]) -> dict[str, Label]:
    matches = [
        found
        for found in filter(None, map(_CANVAS.fullmatch, is_folder))
        if found["name"] is not None or found["id"].startswith("anon")
    ]
    files = [found for found in matches if not is_folder[found.string]]
    # Names such as cs_101_2026_s01.zip fit too, and taking them for Canvas's would merge students.
    # There, an id has one name and an attachment number has one file.
    owners = {(found["id"], found["name"]) for found in files}
    uploads = {
        ((found["id"], found["attachment"]), re.sub(r"-[\da-f-]+(?=\.\w+$)", "", found["file"]))
        for found in files
        if found["file"]
    }
    if not files or len(dict(owners)) < len(owners) or len(dict(uploads)) < len(uploads):
        return {}
    return {
        found.string: Label(
            "canvas",
            found["id"],
            found["name"] or "",
            bool(found["late"]),
            found["file"] or found["entry"],
        )
        for found in matches
    }
