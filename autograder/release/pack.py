"""`labkit release`: the student pack, and its copy in the exchange."""

import re
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path

from msgspec.structs import replace

from autograder.authoring import build
from autograder.authoring.handout import outdated_points
from autograder.checks import expected_file
from autograder.checks.driver import with_grader
from autograder.checks.expected import Trails
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.course.course import Course
from autograder.course.privacy import close_bundled_solutions
from autograder.exchange.course_side import make_exchange, open_exchange
from autograder.files.archives import zip_of
from autograder.files.atomic import json_text, write_file, write_folder
from autograder.files.digests import digest
from autograder.files.folders import read_folder
from autograder.gradebook.formgrader import list_lab
from autograder.model.errors import LabError, LabkitError
from autograder.model.lab import EXPECTED, HANDOUT, HANDOUT_PAGE, Lab
from autograder.model.release import (
    INSTALLER,
    KIT,
    PORTABLE_PATH,
    RELEASE,
    STUDENT_EDITION,
    Release,
    release_if_sound,
)
from autograder.release.edition import graphics_wheel, student_wheel
from autograder.release.leaks import find_leaks
from autograder.report.handout import handout_page
from autograder.student.packs import open_pack


def release(
    lab: Lab, course: Course | None, out: Path | None = None, trails: Trails | None = None
) -> Path:
    """Write the pack and return its path. If anything secret is in it, write nothing.

    `trails` are from `require_passable`, and give the pack its expected pictures.
    """
    close_bundled_solutions()
    exchange = str(course.exchange) if course and course.exchange else ""
    files = _lab_files(lab)
    files = _handout_page(lab, files) | files  # an author's own page of that name stays
    wheel_name, wheel = student_wheel(exchange)
    leaks = find_leaks(lab, files, wheel)
    if leaks:
        found = "".join(f"\n- {leak}" for leak in leaks)
        raise LabError(f"{lab.name} was NOT released. In {lab.folder}:{found}")
    # To the byte, whatever their line ends: an update reads these copies.
    files[lab.skeleton_copy.name] = files[lab.file_name]
    files |= {name: text.encode() for name, text in lab.layout.modules.items()}
    pictures = expected_file.encode(lab, trails or {}, files)
    if pictures:
        files[EXPECTED] = pictures
    if course and course.exchange:
        _prepare_exchange(course, course.exchange)
    home = (course.folder if course else Path.cwd()) / "release"
    pack = (out or home).resolve() / f"{lab.name}-pack.zip"
    due = course.due.get(lab.name) if course else None
    record = Release(
        lab=lab.name,
        course=course.id if course else "",
        exchange=exchange,
        time=datetime.now(timezone.utc),
        due=due.astimezone(timezone.utc) if due else None,
        grace_minutes=course.late.grace_minutes if course and due else 0,
        files={name: digest(data) for name, data in files.items()},
    )
    record = _following(release_if_sound(home / lab.name) if course else _release_of(pack), record)
    files[RELEASE] = json_text(record)
    installer = (Path(__file__).with_name("templates") / INSTALLER).read_bytes()
    kit = dict([(wheel_name, wheel), graphics_wheel()])
    contents = {INSTALLER: installer} | {f"{KIT}/{name}": data for name, data in kit.items()}
    contents |= {f"{lab.name}/{name}": data for name, data in files.items()}
    # A corrected pack unzips into a folder of its own, never over the student's work.
    top = pack.stem if record.revision == 1 else f"{pack.stem}-{record.revision}"
    write_file(pack, zip_of({f"{top}/{name}": data for name, data in contents.items()}))
    if course:
        home.mkdir(exist_ok=True)
        write_folder(home / lab.name, files)
        list_lab(course.folder, lab.name)
    if course and course.exchange:
        write_folder(course.exchange / KIT, _libraries_in(course.exchange / KIT) | kit, 0o755)
        write_file(course.exchange / INSTALLER, installer)
        (course.exchange / INSTALLER).chmod(0o644)
        write_folder(course.exchange / "outbound" / lab.name, files, 0o755)
    return pack


def _libraries_in(kit: Path) -> dict[str, bytes]:
    """The wheels that an instructor has put there, for a machine with no network."""
    edition = STUDENT_EDITION.replace("-", "_")
    wheels = [path for path in kit.glob("*.whl") if not path.name.startswith(edition)]
    return {path.name: path.read_bytes() for path in wheels}


def _prepare_exchange(course: Course, exchange: Path) -> None:
    """Make it only if it was never used: an empty one would hide that the real one is away."""
    earlier = [release_if_sound(folder) for folder in course.folder.glob("release/*/")]
    if any(release and release.exchange == str(exchange) for release in earlier):
        open_exchange(exchange)
    else:
        make_exchange(exchange)


def require_passable(lab: Lab) -> Trails:
    """Stop if right work would be told that it is wrong, or the handout gives other points.

    Return what the solution did in the public cases.
    """
    solution = solution_program(lab)

    def examine(grader: Grader) -> Trails:
        grader.learn(solution)
        outdated = list(outdated_points(lab, grader.points))
        if outdated:
            raise LabError("\n".join(["The handout's points are out of date.", *outdated]))
        hidden = {case.name for case in grader.plan.hidden}
        return {case: loads for case, loads in grader.expected.trails.items() if case not in hidden}

    try:
        return with_grader(lab, examine, hidden=True, secrets=None)
    except LabError as error:
        raise LabError(f"{lab.name} was NOT released. {error}") from None


def _editor_scripts() -> dict[str, bytes]:
    """For a student who has no terminal. Only a released lab has anything to update from."""
    scripts = build.student_scripts("check", "handin", "update")
    return {name: text.encode() for name, text in scripts.items()}


def _handout_page(lab: Lab, files: dict[str, bytes]) -> dict[str, bytes]:
    if HANDOUT not in files:
        return {}
    markdown = files[HANDOUT].decode(errors="replace")
    page = handout_page(markdown, lab.settings.title, lab.step_names, files.get)
    return {HANDOUT_PAGE: page.encode()}


def _lab_files(lab: Lab) -> dict[str, bytes]:
    if not lab.needs_no_solution and not lab.solution.is_file():
        raise LabError(f"Without {lab.solution} I cannot tell what must be kept from students.")
    found, left_out = read_folder(lab.folder)
    for name, why in left_out.items():
        raise LabError(f"{lab.folder / name} {why}.")
    files = {name: data for name, data in found.items() if lab.role_of(name) != "by-product"}
    files.pop(RELEASE, None)
    files.pop(EXPECTED, None)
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
