"""What a student keeps of each handin: a receipt and a copy, in the lab's folder."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from autograder.files.archives import zip_of
from autograder.files.atomic import json_text, write_file
from autograder.model.envelope import CONTENTS, Contents
from autograder.model.release import Moment

_KEPT = ".handins"


class Receipt(Contents, kw_only=True):
    submitted: bool = False  # False for a zip, which the student has still to upload
    path: str = ""  # the folder in the exchange, or the zip
    copy: str = ""  # a zip of this version, which no later handin replaces
    score: float | None = None  # on the public checks
    max_score: float | None = None
    marked_by_hand: float = 0  # the further points that a person gives
    left_out: list[str] = msgspec.field(default_factory=list)
    changed_given: list[str] = msgspec.field(default_factory=list)  # the lab's own are used
    due: Moment | None = None  # the class's deadline, if this machine has been told of one
    late: bool | None = None  # past that and its grace. The student may have an extension
    problem: str = ""  # why the exchange did not get it


def handin_files(contents: Contents, work: Mapping[str, bytes]) -> dict[str, bytes]:
    shared = {name: getattr(contents, name) for name in Contents.__struct_fields__}
    return {**work, CONTENTS: json_text(shared)}


def keep_copy(folder: Path, receipt: Receipt, work: Mapping[str, bytes], secret: str) -> Path:
    """The secret is the key to the feedback, so the folder is closed to other users."""
    (folder / _KEPT).mkdir(mode=0o700, exist_ok=True)
    copy = folder / _KEPT / f"{receipt.lab}-{receipt.time:%Y%m%d-%H%M%S-%f}.zip"
    write_file(copy, zip_of(handin_files(receipt, work)))
    if secret:
        write_file(copy.with_suffix(".secret"), secret)
    return copy


def keep_receipt(receipt: Receipt) -> None:
    if receipt.copy:
        write_file(Path(receipt.copy).with_suffix(".json"), json_text(receipt))


def receipts_in(folder: Path) -> list[Receipt]:
    """Oldest first. One that is damaged does not hide the others."""
    found = []
    for path in sorted((folder / _KEPT).glob("*.json")):
        with suppress(ValueError, msgspec.DecodeError):
            found.append(receipt := msgspec.json.decode(path.read_bytes(), type=Receipt))
            receipt.copy = str(path.with_suffix(".zip"))  # the folder may have been moved
    return found


def secrets_in(folder: Path) -> list[bytes]:
    return [path.read_bytes() for path in (folder / _KEPT).glob("*.secret")]
