"""Finds the students in a class's folder, a zip of one, or an LMS download."""

import os
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from autograder.grading import archives
from autograder.grading.handin import Handin, Part, join
from autograder.grading.lms import read_labels
from autograder.grading.names import is_python
from autograder.grading.output import is_report
from autograder.model.errors import LabkitError
from autograder.runner.folders import is_clutter
from autograder.student.receipts import CONTENTS


class Found(NamedTuple):
    handins: list[Handin]
    ignored: list[str]  # the names that belong to no student


class _Entry(NamedTuple):
    is_folder: bool
    parts: list[Part]  # named from the entry down


_Listing = dict[str, _Entry]


def find_handins(path: Path, out: Path | None = None, shared: Collection[str] = ()) -> Found:
    """Everyone's work under `path`. `shared` names files that nobody is called, such as a lab's."""
    path = path.resolve()
    if path.is_file() and path.suffix.lower() == ".py":
        return Found([Handin.at(path, _text(path.stem))], [])
    download, listing = _list(path, out and out.resolve())
    if len(listing) == 1 and not _is_lms(listing):
        download, listing = _unwrapped(path, download, listing)
    if _is_one_student(listing, shared):
        return Found([Handin.at(path, _text(path.name if path.is_dir() else path.stem))], [])
    found = _group(listing, download, shared)
    if not found.handins:
        raise LabkitError(
            f"There are no submissions in {path}. I look for a folder or a zip for each "
            "student, or a Canvas or Moodle download."
        )
    if out:
        _keep_apart(out.resolve(), path, found.handins)
    return found


def _keep_apart(out: Path, submissions: Path, handins: list[Handin]) -> None:
    places = {where for handin in handins if not handin.download for _, where in handin.parts}
    if out == submissions or not places.isdisjoint(map(str, [out, *out.parents])):
        raise LabkitError(
            f"{out} would mix results with students' work. Give --out another folder."
        )


def _list(path: Path, out: Path | None = None) -> tuple[Path | None, _Listing]:
    try:
        if path.is_dir():
            return None, _list_folder(path, out)
        with archives.refusing_damage():
            members = archives.open_download(path).infolist()
    except archives.Refused as refusal:
        raise LabkitError(f"{path} {refusal}.") from None
    except OSError as problem:
        raise LabkitError(f"I could not read {path}: {problem.strerror}.") from None
    return path, _by_top_name((archives.name_of(each), each.filename) for each in members)


def _list_folder(folder: Path, out: Path | None) -> _Listing:
    listing = {}
    for path in sorted(folder.iterdir()):
        is_folder = os.path.isdir(path)
        if not is_clutter(path.name) and not (is_folder and is_report(path, out)):
            name = _text(path.name)
            while name in listing:  # the same letters, spelt in two ways
                name += "~"
            listing[name] = _Entry(is_folder, [("", str(path))])
    return listing


def _by_top_name(members: Iterable[Part]) -> _Listing:
    listing: _Listing = {}
    for name, member in members:
        top, slash, rest = name.partition("/")
        if top and not is_clutter(top):
            listing.setdefault(top, _Entry(bool(slash), [])).parts.append((rest, member))
    return listing


def _unwrapped(
    path: Path, download: Path | None, listing: _Listing
) -> tuple[Path | None, _Listing]:
    """Go inside the only entry, if that is the class itself and not its only student."""
    [(name, entry)] = listing.items()
    if download:
        inner = _by_top_name(entry.parts)
        is_class = _is_lms(inner) or name == path.stem or len(_holders(inner)) > 1
        return download, inner if is_class and inner else listing
    only = Path(entry.parts[0][1])
    if not only.is_symlink() and (entry.is_folder or (archives.is_zip(name) and only.is_file())):
        try:
            inside = _list(only)
        except LabkitError:
            return download, listing  # reported when that student's work is read
        if _is_lms(inside[1]):
            return inside
    return download, listing


def _is_lms(listing: _Listing) -> bool:
    return bool(read_labels({name: entry.is_folder for name, entry in listing.items()}))


def _holders(listing: _Listing) -> list[str]:
    return [name for name, entry in listing.items() if entry.is_folder or archives.is_zip(name)]


def _loose(listing: _Listing, shared: Collection[str]) -> list[str]:
    names = [name for name, entry in listing.items() if not entry.is_folder]
    return [name for name in names if name.lower().endswith(".py") and name not in shared]


def _may_hold_code(entry: _Entry, download: Path | None) -> bool:
    if not entry.is_folder:
        return True
    if download:
        inside = (name for name, _ in entry.parts)
    else:
        inside = (name for _, _, files in os.walk(entry.parts[0][1]) for name in files)
    return any(is_python(name) or archives.is_zip(name) for name in inside)


def _is_one_student(listing: _Listing, shared: Collection[str]) -> bool:
    if "lab.toml" in listing or (CONTENTS in listing and set(_holders(listing)) <= set(shared)):
        return True
    if _holders(listing) or _is_lms(listing) or len(_loose(listing, shared)) > 1:
        return False
    return any(name.endswith(".py") and name in shared for name in listing)


def _group(listing: _Listing, download: Path | None, shared: Collection[str]) -> Found:
    labels = read_labels({name: entry.is_folder for name, entry in listing.items()})
    others = {name: entry for name, entry in listing.items() if name not in labels}
    # Beside a download, a zip is the download itself. Among folders, a script is the teacher's.
    plain = [name for name in _holders(others) if not labels or others[name].is_folder]
    if loose := _loose(others, shared):
        with_code = [name for name in plain if _may_hold_code(others[name], download)]
        if len(loose) > len(with_code) + len(labels):
            plain = with_code + loose
    handins: dict[str, Handin] = {}

    def add(student: Handin, folder: str, entry: _Entry) -> None:
        parts = tuple((join(folder, name), where) for name, where in entry.parts)
        earlier = handins.get(student.id, student)
        handins[student.id] = replace(earlier, parts=earlier.parts + parts, download=download)

    for name, label in labels.items():
        student = Handin(label.id, label.name, ("late",) * label.late, label.lms)
        add(student, label.file, listing[name])
    for name in plain:
        if listing[name].is_folder:
            add(Handin(name), "", listing[name])
        else:
            add(Handin(name.rpartition(".")[0]), name, listing[name])
    return Found(list(handins.values()), sorted(others.keys() - set(plain)))


def _text(name: str) -> str:
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))
