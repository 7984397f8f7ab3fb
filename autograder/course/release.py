"""`labkit release`: the student pack, and its copy in the exchange."""

import re
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path

from msgspec.structs import replace

from autograder.authoring import build
from autograder.checks.driver import with_grader
from autograder.checks.own_work import solution_program
from autograder.course.course import Course
from autograder.course.edition import student_wheel
from autograder.course.exchange import open_exchange
from autograder.course.folders import replace_folder
from autograder.course.init import TEMPLATES, list_in_formgrader
from autograder.course.leaks import find_leaks
from autograder.model.errors import LabError, LabkitError
from autograder.model.lab import Lab
from autograder.report.files import write_file
from autograder.runner.folders import MOST_FILE_MB, read_folder
from autograder.student.packs import INSTALLER, KIT, open_pack
from autograder.student.release import (
    PORTABLE_PATH,
    RELEASE,
    Release,
    digest,
    is_by_product,
    json_text,
    release_if_sound,
)
from autograder.student.zips import zip_of


def release(lab: Lab, course: Course | None, out: Path | None = None) -> Path:
    """Write the pack and return its path. If anything secret is in it, write nothing."""
    exchange = str(course.exchange / course.id) if course and course.exchange else ""
    files = _lab_files(lab)
    wheel_name, wheel = student_wheel(exchange)
    if leaks := find_leaks(lab, files, wheel):
        found = "".join(f"\n- {leak}" for leak in leaks)
        raise LabError(f"{lab.name} was NOT released. In {lab.folder}:{found}")
    files[lab.skeleton_copy.name] = files[lab.file_name]  # to the byte, whatever their line ends
    home = (course.folder if course else Path.cwd()) / "release"
    pack = (out or home).resolve() / f"{lab.name}-pack.zip"
    record = Release(
        lab=lab.name,
        course=course.id if course else "",
        exchange=exchange,
        time=datetime.now(timezone.utc),
        files={name: digest(data) for name, data in files.items()},
    )
    record = _following(release_if_sound(home / lab.name) if course else _release_of(pack), record)
    files[RELEASE] = json_text(record)
    installer = (TEMPLATES / INSTALLER).read_bytes()
    contents = {INSTALLER: installer, f"{KIT}/{wheel_name}": wheel}
    contents |= {f"{lab.name}/{name}": data for name, data in files.items()}
    # A corrected pack unzips into a folder of its own, never over the student's work.
    top = pack.stem + f"-{record.revision}" * (record.revision > 1)
    write_file(pack, zip_of({f"{top}/{name}": data for name, data in contents.items()}))
    if course:
        replace_folder(home / lab.name, files)
        list_in_formgrader(course.folder, lab.name)
    if course and course.exchange:
        shared = open_exchange(course.exchange, course.id)
        replace_folder(shared / KIT, {wheel_name: wheel}, public=True)
        write_file(shared / INSTALLER, installer)
        (shared / INSTALLER).chmod(0o644)
        replace_folder(shared / "outbound" / lab.name, files, public=True)
    return pack


def require_passable(lab: Lab) -> None:
    """A check that the solution fails would tell every student that right work is wrong."""
    solution = solution_program(lab)
    try:
        with_grader(lab, lambda grader: grader.learn(solution), hidden=True, secrets=None)
    except LabError as error:
        raise LabError(f"{lab.name} was NOT released. {error}") from None


def _editor_scripts() -> dict[str, bytes]:
    """For a student who has no terminal. Only a released lab has anything to update from."""
    scripts = build.student_scripts("check", "handin", "update")
    return {name: text.encode() for name, text in scripts.items()}


def _lab_files(lab: Lab) -> dict[str, bytes]:
    if not lab.solution.is_file():
        raise LabError(f"Without {lab.solution} I cannot tell what must be kept from students.")
    found, left_out = read_folder(lab.folder)
    if left_out:
        raise LabError(f"{lab.folder / left_out[0]} is a link, or is over {MOST_FILE_MB} MB.")
    files = {name: data for name, data in found.items() if not is_by_product(lab, name)}
    files.pop(RELEASE, None)
    for name in files:
        if not re.match(PORTABLE_PATH, name):
            raise LabError(f"Windows cannot have a file called {name!r}. Rename it.")
    for name in (*lab.settings.given, *lab.settings.editable):
        if name not in files:
            raise LabError(f"lab.toml lists {name}, but it is not in {lab.folder}.")
    return _editor_scripts() | files


def _release_of(pack: Path) -> Release | None:
    with suppress(LabkitError), open_pack(pack) as opened:
        return opened.offers[0].release
    return None


def _following(previous: Release | None, new: Release) -> Release:
    """Releasing the same files again is not a new revision."""
    if not previous:
        return new
    if replace(new, time=previous.time, revision=previous.revision) == previous:
        return previous
    return replace(new, revision=previous.revision + 1)
