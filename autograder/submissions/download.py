"""Finds each person's work in a class's folder, a zip of one, or a platform's download."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from autograder.files.archives import is_archive, is_zip
from autograder.files.folders import Unreadable
from autograder.files.out_folder import OWN
from autograder.model.envelope import CONTENTS
from autograder.model.errors import LabkitError
from autograder.submissions import names
from autograder.submissions.arrival import Arrival, Platform
from autograder.submissions.parcel import Item, Parcel
from autograder.submissions.platforms import read_download
from autograder.submissions.program import Chooser

_OF_PLATFORMS = ("index.html", "submission_metadata.yml")


class Found(NamedTuple):
    parcels: list[Parcel]
    ignored: list[Item]  # these belong to no student


def find_work(
    path: Path,
    chooser: Chooser | None = None,
    out: Path | None = None,
    is_student: Callable[[str], object] = lambda name: False,
) -> Found:
    """Everyone's work under `path`. `chooser` knows the lab's files, and `out` is for results."""
    path = path.resolve()
    try:
        found = _Finder(chooser, out and out.resolve(), is_student).find(Item.at(path))
    except Unreadable as problem:
        raise LabkitError(f"{path} {problem}.") from None
    if not found.parcels:
        raise LabkitError(
            f"There are no submissions in {path}. I look for a folder or a zip for each "
            "student, or a download from an LMS."
        )
    places = {item.path for parcel in found.parcels for _, item in parcel.parts}
    if out and (out.resolve() == path or places & {out.resolve(), *out.resolve().parents}):
        raise LabkitError(
            f"{out} would mix results with students' work. Give --out another folder."
        )
    return found


class _Finder(NamedTuple):
    chooser: Chooser | None
    out: Path | None
    is_student: Callable[[str], object]

    def find(self, given: Item) -> Found:
        if not given.is_folder and not is_zip(given.name):
            return Found([self._parcel("file", given)], [])
        folder = self._class_folder(_as_folder(given))
        items, parcels = self._items(folder), read_download(folder)
        if not parcels and (self.is_student(_stem(given)) or self._is_one_student(items)):
            return Found([self._parcel("file", given)], [])
        taken = {item for parcel in parcels for _, item in parcel.parts}
        others = [item for item in items if item not in taken]
        students = self._students_among(others)
        if parcels:
            others = [item for item in others if item.name not in _OF_PLATFORMS]
            students = [item for item in others if _holds_files(item) or self._is_theirs(item)]
        # Downloads may lie side by side, zipped or not. Among students' folders there are none:
        # a student could name their files after someone else.
        downloads = [self._download_in(item) for item in students]
        if all(downloads):
            parcels += [parcel for download in downloads for parcel in download]
        else:
            parcels += [self._parcel("folder", item) for item in students]
        return Found(_merged(parcels), [item for item in others if item not in students])

    def _download_in(self, item: Item) -> list[Parcel]:
        try:
            return (
                []
                if self.is_student(_stem(item))
                else read_download(self._class_folder(_as_folder(item)))
            )
        except (Unreadable, OSError):
            return []

    def _items(self, folder: Item) -> list[Item]:
        return [item for item in folder.children() if not self._is_report(item)]

    def _is_report(self, item: Item) -> bool:
        """Is it a folder for labkit's results, or one that holds nothing else?"""
        if not item.is_folder or item.member is not None:
            return False
        inside = item.children()
        if (item.path / OWN).is_dir():  # a student may have recorded their own program there
            return not any(names.is_python(file.name) or is_zip(file.name) for file in inside)
        if not inside:
            return bool(self.out and self.out.is_relative_to(item.path))
        return all(map(self._is_report, inside))

    def _class_folder(self, folder: Item) -> Item:
        """Go inside the only folder or zip, if that is the class and not its only student."""
        items = [
            item for item in self._items(folder) if _holds_files(item) or names.is_python(item.name)
        ]
        if len(items) != 1 or read_download(folder):
            return folder
        try:
            inner = self._class_folder(_as_folder(items[0]))
            students = self._students_among(self._items(inner))
        except (Unreadable, OSError):
            return folder  # it is a student's file, or is reported when their work is read
        if self.is_student(_stem(items[0])) or not self._items(inner):
            return folder
        if read_download(inner) or any(self.is_student(_stem(item)) for item in students):
            return inner
        is_own_folder = folder.member == "" and folder.name.startswith(items[0].name)
        return (
            inner
            if is_own_folder or len(students) > (2 if folder.member is None else 1)
            else folder
        )

    def _is_one_student(self, items: list[Item]) -> bool:
        if any(item.name == "lab.toml" for item in items):
            return True
        if any(self.is_student(_stem(item)) for item in items):
            return False
        holders = [item for item in items if _holds_files(item) and not self._is_shared(item)]
        if any(item.name == CONTENTS for item in items):
            return not any(is_zip(item.name) for item in holders)
        answers = [item for item in items if self._is_answer(item)]
        if self.chooser and len(answers) == 1:
            is_named = names.module_of(answers[0].name) == self.chooser.lab.name.lower()
            return is_named and not any(map(self._holds_answer, holders))
        with_code = [item.name.lower() for item in holders if _may_hold_code(item)]
        if self.chooser and not answers and with_code == [self.chooser.lab.name.lower()]:
            return True
        loose = [item for item in items if names.is_python(item.name)]
        own = [item for item in loose if not self._is_shared(item)]
        return not holders and not answers and len(own) <= 1 and len(own) < len(loose)

    def _students_among(self, items: list[Item]) -> list[Item]:
        """Among students' folders, a script is the teacher's; among scripts, a folder is shared."""
        holders = [item for item in items if _holds_files(item)]
        with_code = [item for item in holders if _may_hold_code(item)]
        scripts = [item for item in items if not item.is_folder and names.is_python(item.name)]
        scripts = [item for item in scripts if not self._is_shared(item) or self._is_answer(item)]
        students = with_code + scripts if len(scripts) > len(with_code) else holders
        return [item for item in items if item in students or self._is_theirs(item)]

    def _is_theirs(self, item: Item) -> bool:
        """Is it plainly some student's, whatever lies around it?"""
        if self.is_student(_stem(item)) or item.name.lower().endswith(".ipynb"):
            return True
        return self._is_answer(item) and not self._is_shared(item)

    def _is_shared(self, item: Item) -> bool:
        """Has it the name of one of the lab's own files or folders, which nobody is called?"""
        return item.name in (self.chooser.own_names if self.chooser else ["graphics.py"])

    def _is_answer(self, item: Item) -> bool:
        if not self.chooser or item.is_folder or not names.is_python(item.name):
            return False
        return self.chooser.is_answer(item.name, item.read())

    def _holds_answer(self, item: Item) -> bool:
        if not item.is_folder:
            return True
        chooser = self.chooser
        files = Parcel(Arrival("folder", ""), (("", item),)).read().files
        return bool(chooser and any(chooser.is_answer(*file) for file in files.items()))

    def _parcel(self, platform: Platform, item: Item) -> Parcel:
        label = clue = _stem(item)
        if self.chooser:  # "Student One - frogs (1)" names its student, and "frogs-handin" nobody
            lab_words = rf"(?<![^\W_])({re.escape(self.chooser.lab.name)}|handin)(?![^\W_])"
            if re.search(lab_words, label, re.IGNORECASE):
                clue = re.sub(lab_words, "", names.without_repeat(label), flags=re.IGNORECASE)
                clue = clue.strip(" _-.")
        arrival = Arrival(platform if clue else "file", label, keys=tuple({label: 0, clue: 0}))
        return Parcel(arrival, (("" if item.is_folder else item.name, item),))


def _as_folder(item: Item) -> Item:
    """A folder, or the top of a zip that lies on the disk."""
    if item.is_folder:
        return item
    if item.member is not None or not is_zip(item.name) or item.path.is_symlink():
        raise Unreadable("is not a folder")
    return Item(_stem(item), True, item.path, "")


def _stem(item: Item) -> str:
    return item.name if item.is_folder else stem_of(item.name)


def stem_of(name: str) -> str:
    return re.sub(r"(?<=.)(\.py|\.tar)?\.\w+$", "", name, flags=re.IGNORECASE)


def _holds_files(item: Item) -> bool:
    return item.is_folder or is_archive(item.name) or (item.member is None and item.path.is_dir())


def _may_hold_code(item: Item) -> bool:
    if not item.is_folder:
        return True
    return any(names.is_python(entry.name) or is_archive(entry.name) for entry in item.entries(""))


def _merged(parcels: list[Parcel]) -> list[Parcel]:
    """One parcel for each arrival in each download, with all of its files."""
    merged: dict[tuple[Arrival, Path], tuple[tuple[str, Item], ...]] = {}
    for arrival, parts in parcels:
        item = parts[0][1]
        place = arrival, item.path.parent if item.member is None else item.path
        merged[place] = merged.get(place, ()) + parts
    return [Parcel(arrival, parts) for (arrival, _), parts in merged.items()]
