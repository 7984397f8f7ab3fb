"""Canvas: a flat zip of `<name>_[LATE_]<user id>_<attachment id>_<file>`."""

import re
from collections import defaultdict
from typing import NamedTuple

from autograder.submissions.arrival import Arrival
from autograder.submissions.names import without_repeat
from autograder.submissions.parcel import Item, Parcel

_NAME = re.compile(
    r"(?:(?P<name>[^\s.]*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|\d+)_"
    r"(?:(?P<attachment>\d{1,15})_(?P<file>.+)|(?P<entry>(?:text|link)(?:-[\w-]+)?\.html))"
)


class _Upload(NamedTuple):
    attachment: int  # 0 for typed text or a link
    file: str
    name: str
    is_late: bool
    item: Item

    @property
    def is_code(self) -> bool:
        return self.file.lower().endswith((".py", ".zip")) and not self.item.is_folder


def read(folder: Item, items: list[Item]) -> list[Parcel]:
    uploads = defaultdict(list)
    for item in items:
        found = _NAME.fullmatch(item.name)
        if found and (found["name"] is not None or found["id"].startswith("anon")):
            file, name = found["file"] or found["entry"], found["name"] or ""
            upload = _Upload(int(found["attachment"] or 0), file, name, bool(found["late"]), item)
            uploads[found["id"]].append(upload)
    has_files = any(not upload.item.is_folder for own in uploads.values() for upload in own)
    if not has_files or not all(map(_is_one_persons, uploads.values())):
        return []
    parcels = []
    for user, own in uploads.items():
        for attempt in _attempts(own):
            last = attempt[0]
            # Feedback goes back under the name of one attachment.
            source = next((upload for upload in attempt if upload.is_code), last).item.name
            arrival = Arrival(
                "canvas",
                user,
                last.name,
                (user,),
                source,
                "attachment",
                last.attachment,
                last.is_late,
            )
            parcels += [Parcel(arrival, ((upload.file, upload.item),)) for upload in attempt]
    return parcels


def _is_one_persons(uploads: list[_Upload]) -> bool:
    """Names such as cs_101_2026_s01.zip fit too. In Canvas, a number has one name and one file."""
    files = {
        (upload.attachment, without_repeat(upload.file)) for upload in uploads if upload.attachment
    }
    is_one_file_each = len(files) == len({attachment for attachment, _ in files})
    return is_one_file_each and len({upload.name for upload in uploads}) == 1


def _attempts(uploads: list[_Upload]) -> list[list[_Upload]]:
    """Newest first. Two downloads unzipped into one folder give the same file's name twice."""
    attempts: list[list[_Upload]] = [[]]
    for upload in sorted(uploads, reverse=True):
        names = [without_repeat(later.file) for later in attempts[-1] if later.is_code]
        is_complete = any(name.endswith("-handin.zip") for name in names)
        if upload.is_code and (is_complete or without_repeat(upload.file) in names):
            attempts.append([])
        attempts[-1].append(upload)
    return attempts
