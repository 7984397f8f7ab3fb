"""`labkit update`: new labs, corrections and feedback, from the exchange or from a pack."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from autograder.exchange.student_side import newest_feedback
from autograder.files.atomic import write_file
from autograder.import_path import is_lab_folder
from autograder.model.errors import LabError, LabkitError
from autograder.model.lab import load_lab
from autograder.model.release import DEFAULT_EXCHANGE, Release, release_if_sound
from autograder.report.terminal import echo, safe
from autograder.runner.launch import python_path
from autograder.student.editor import folder_of
from autograder.student.merge import merge
from autograder.student.packs import Offer, open_pack
from autograder.student.receipts import secrets_in


class Desk:
    """The folder that holds a student's labs, however they have named and unzipped them."""

    def __init__(self, start: Path) -> None:
        start = start.resolve()
        current = next((each for each in (start, *start.parents) if is_lab_folder(each)), None)
        self.folder = current.parent if current else start
        if (self.folder / "solutions").is_dir() and (self.folder / "labs").is_dir():
            raise LabkitError(f"{self.folder} is an instructor's folder. Update somewhere else.")
        near = [*sorted(self.folder.glob("*")), *sorted(self.folder.glob("*-pack*/*"))]
        self.labs: dict[str, Path] = {}
        self.releases: dict[str, Release] = {}
        for folder in filter(is_lab_folder, [current, *near] if current else near):
            if (folder.parent.parent / "solutions" / folder.name).is_dir():
                raise LabkitError(f"{folder} is an instructor's copy. Update somewhere else.")
            release = release_if_sound(folder)
            name = release.lab if release else _name_of(folder)
            # Of two copies: the one that the student is in, or else the one with the lab's name.
            first = self.labs.get(name)
            if not first or (first != current and first.name != name == folder.name):
                self.labs[name] = folder
                self.releases |= {name: release} if release else {}

    def place(self, lab: str) -> Path:
        return self.labs.get(lab, self.folder / lab)


def update(start: Path, pack: Path | None = None) -> bool:
    """Returns whether every lab could be updated."""
    try:
        desk = Desk(start)
        sources = [pack.resolve()] if pack else _exchanges(desk) or _downloads(desk)
        if not sources and not desk.labs:
            raise LabkitError("Say where the labs are: labkit update PACK (a zip, or a folder).")
        if not sources:
            echo("I found no newer pack. If your course has one, put it beside this lab's folder")
            echo("or in Downloads, and update again.")
        outcomes = [_update_from(source, desk) for source in sources]
    except OSError as problem:
        raise LabkitError(f"I could not use {problem.filename}: {problem.strerror}.") from None
    return all(outcomes)


def update_beside(script: str) -> None:
    """For a lab's update.py, which is run from an editor, from any folder."""
    try:
        with folder_of(script) as folder:
            update(folder)
    except LabkitError as error:
        sys.exit(safe(str(error)))


def _name_of(folder: Path) -> str:
    try:
        return load_lab(folder).name
    except LabkitError:  # damaged, which an update may mend
        return folder.name


def _exchanges(desk: Desk) -> list[Path]:
    named = {release.exchange for release in desk.releases.values()}
    default = Path(__file__).with_name(DEFAULT_EXCHANGE)
    if not named and default.is_file():
        named = {default.read_text("utf-8")}
    for name in sorted(named):
        if name and not os.path.isdir(name):
            echo(f"The exchange, {name}, cannot be reached from this computer.")
    return [Path(name) for name in sorted(named) if os.path.isdir(name)]


def _downloads(desk: Desk) -> list[Path]:
    """The newest pack nearby for each lab, if it is from the same course and is newer."""
    places = [*desk.labs.values(), desk.folder, desk.folder.parent]
    places.append(Path(os.path.expanduser("~/Downloads")))
    found = []
    for name, own in desk.releases.items():
        newer = {}
        for path in [path for place in places for path in sorted(place.glob(f"{name}-pack*"))]:
            with suppress(LabkitError, OSError), open_pack(path) as pack:
                release = pack.offers[0].release
                # An older labkit leaves out what it does not know of, such as the deadline.
                is_newer = release.time >= own.time and release != own
                if (release.lab, release.course) == (name, own.course) and is_newer:
                    newer[release.time] = path
        found += [newer[max(newer)]] if newer else []
    return found


def _update_from(source: Path, desk: Desk) -> bool:
    echo(f"Updating from {source}")
    with open_pack(source) as pack:
        if pack.installer and any(_may_need_newer_kit(offer, desk) for offer in pack.offers):
            _update_kit(pack.installer)
            echo("This pack has a lab that the labkit now running cannot read. Update once more.")
        outcomes = [_update_lab(offer, desk.place(offer.release.lab)) for offer in pack.offers]
        own = [(offer.release, desk.releases.get(offer.release.lab)) for offer in pack.offers]
        is_stale = all(old and new.time < old.time for new, old in own)
        if pack.installer and not is_stale and any(outcomes):
            _update_kit(pack.installer)
    return all(outcomes)


def _may_need_newer_kit(offer: Offer, desk: Desk) -> bool:
    """Is it a newer release for this student's course, with a lab.toml that cannot be read?"""
    own = desk.releases.get(offer.release.lab)
    if own and (own.course != offer.release.course or own.time >= offer.release.time):
        return False
    try:
        load_lab(offer.folder)
    except LabError:
        return True
    return False


def _update_lab(offer: Offer, folder: Path) -> bool:
    name, said = offer.release.lab, False
    try:
        for note in merge(offer, folder):
            echo(f"{name}: {note}.")
            said = True
    except LabkitError as error:
        echo(f"{name}: {error}")
        return False
    if page := _fetch_feedback(offer.release, folder):
        echo(f"{name}: you have feedback. Open {page.as_uri()}")
    elif not said:
        echo(f"{name}: up to date.")
    return True


def _fetch_feedback(release: Release, folder: Path) -> Path | None:
    """The page, if it is new or has changed."""
    if not release.exchange:
        return None
    page = newest_feedback(Path(release.exchange), release.lab, secrets_in(folder))
    path = folder / "feedback" / f"{release.lab}.html"
    if page is None or (path.is_file() and path.read_bytes() == page):
        return None
    path.parent.mkdir(mode=0o700, exist_ok=True)
    write_file(path, page)
    return path


def _update_kit(installer: Path) -> None:
    """Corrected checks may need a newer labkit. The installer is silent if there is none."""
    done = subprocess.run(
        [sys.executable, "-X", "utf8", str(installer), "--update"],
        env={**os.environ, "PYTHONPATH": python_path()},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.stdout.strip():
        echo(done.stdout.strip())
