"""Brings one lab's folder up to a release, losing nothing that the student wrote."""

from collections.abc import Iterator
from pathlib import Path

from autograder.files.atomic import json_text, write_file
from autograder.files.digests import digest
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab, load_lab
from autograder.model.release import RELEASE, release_if_sound
from autograder.student.deadline import local_time
from autograder.student.packs import Offer


def merge(offer: Offer, folder: Path) -> Iterator[str]:
    """Do it, saying what was done. release.json comes last, so an interrupted run can be redone."""
    new, old = offer.release, release_if_sound(folder)
    if old and old.course and new.course and old.course != new.course:
        raise LabkitError(f"{folder} belongs to the course {old.course}, not to {new.course}.")
    if old and new.time < old.time:
        yield "you have a newer release than this one, so nothing was changed"
        return
    files, lab = offer.files(), load_lab(offer.folder)
    before = old.files if old else {}
    is_new = not folder.exists()
    folder.mkdir(mode=0o700, exist_ok=True)  # others on a shared machine cannot read the work
    for name, data in files.items():
        note = _bring(lab, folder, name, data, before.get(name))
        if note and not is_new:
            yield note
    for name in before.keys() - files.keys():
        if (folder / name).is_file() and digest((folder / name).read_bytes()) == before[name]:
            (folder / name).unlink()
            yield f"removed {name}"
    if old and new.due != old.due:
        yield f"the deadline is {local_time(new.due)}" if new.due else "there is no deadline now"
    if new != old:
        write_file(folder / RELEASE, json_text(new))
    if is_new:
        yield f"new, in {folder}. Start with {lab.handout_name}"


def _bring(lab: Lab, folder: Path, name: str, data: bytes, before: str | None) -> str:
    path = folder / name
    if not path.exists():
        write_file(path, data)
        return f"added {name}"
    theirs = digest(path.read_bytes())
    if digest(data) in (theirs, before):
        return ""
    if theirs == before:
        write_file(path, data)
        return f"updated {name}"
    if lab.role_of(name) in ("checking", "given", "generated"):
        kept = _beside(path, "mine", path.read_bytes())
        write_file(path, data)
        return f"updated {name}. You had changed it, so your copy is now {kept}"
    return f"kept your {name}. The corrected original is {_beside(path, 'new', data)}"


def _beside(path: Path, ending: str, data: bytes) -> str:
    free, number = path.with_name(f"{path.name}.{ending}"), 1
    while free.exists() and free.read_bytes() != data:
        number += 1
        free = path.with_name(f"{path.name}.{number}.{ending}")
    write_file(free, data)
    return free.name
