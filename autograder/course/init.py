"""`labkit init`: a new course folder."""

import json
import re
import shutil
from pathlib import Path
from string import Template

from autograder.course.course import (
    CONFIG,
    COURSE_ID,
    ROSTER,
    Course,
    CourseSettings,
    load_course,
    zone_named,
)
from autograder.course.privacy import close_bundled_solutions
from autograder.course.roster import read_roster
from autograder.exchange.course_side import make_exchange
from autograder.files.atomic import write_file, write_folder
from autograder.files.folders import own_files
from autograder.files.names import is_clutter
from autograder.gradebook.formgrader import list_lab
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab, bundled_root, load_lab
from autograder.model.settings import read_settings

TEMPLATES = Path(__file__).with_name("templates")
_NBGRADER_FOLDERS = ("source", "release", "submitted", "autograded", "feedback")


def init_course(
    folder: Path,
    roster: Path | None = None,
    exchange: Path | None = None,
    time_zone: str = "",
    course_id: str = "",
    earlier: Path | None = None,
) -> Course:
    """Make the course. Nothing is written until every argument is known to be good.

    From an `earlier` course it takes the labs, the time zone and the late policy.
    """
    folder, exchange = folder.resolve(), exchange and exchange.resolve()
    course_id = course_id or re.sub(r"[^\w.-]+", "-", folder.name).strip(".-")[:64]
    if not roster and (folder / ROSTER).is_file():
        roster = folder / ROSTER
    if not re.match(COURSE_ID, course_id):
        raise LabkitError(f"{course_id!r} cannot be a course's id. Give --id letters and digits.")
    settings = (
        read_settings(earlier / CONFIG, CourseSettings) if earlier else CourseSettings(course_id)
    )
    time_zone = time_zone or settings.time_zone
    if time_zone:
        zone_named(time_zone)
    if roster:
        read_roster(roster)
    if exchange and (exchange.is_relative_to(folder) or folder == exchange / course_id):
        raise LabkitError("The course's folder is private, so the exchange must be apart from it.")
    labs = [
        load_lab(path.parent)
        for path in sorted((earlier or bundled_root()).glob("labs/*/lab.toml"))
    ]
    _require_unused(folder, roster)
    close_bundled_solutions()
    if exchange:
        _require_new_in(exchange, course_id)
        make_exchange(exchange / course_id)
    _fill(folder, labs)
    write_file(folder / ROSTER, roster.read_bytes() if roster else "id,name,email\n")
    values = {"id": course_id, "time_zone": time_zone, "exchange": str(exchange or "")}
    quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    late = settings.late
    config = Template((TEMPLATES / CONFIG).read_text("utf-8")).substitute(
        quoted,
        lab=labs[0].name if labs else "LAB",
        percent_per_day=f"{late.percent_per_day:g}",
        grace_minutes=late.grace_minutes,
        most_days="# most_days = 5" if late.most_days is None else f"most_days = {late.most_days}",
    )
    write_file(folder / CONFIG, config)
    return load_course(folder)


def _require_unused(folder: Path, roster: Path | None) -> None:
    if (folder / CONFIG).exists():
        raise LabkitError(f"{folder} is a course already. To change it, edit {CONFIG} or {ROSTER}.")
    for path in sorted(folder.iterdir()) if folder.exists() else ():
        if not is_clutter(path.name) and not (roster and path.samefile(roster)):
            raise LabkitError(f"{folder} already holds {path.name}. Choose a new or empty folder.")


def _require_new_in(exchange: Path, course_id: str) -> None:
    """Last term's handins would be collected as this term's."""
    if any((exchange / course_id).glob("*/*")):
        raise LabkitError(f"{exchange} already has a course {course_id}. Give another with --id.")


def _fill(folder: Path, labs: list[Lab]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    for name in ("labs", "solutions", "reports", *_NBGRADER_FOLDERS):
        (folder / name).mkdir(exist_ok=True)
    for lab in labs:
        # Not copytree: that would keep the modes of a read-only installation.
        files = own_files(lab.folder)
        kept = {name: files[name] for name in files if lab.role_of(name) != "by-product"}
        write_folder(folder / "labs" / lab.name, kept)
        if lab.solutions:
            write_folder(folder / "solutions" / lab.name, own_files(lab.solutions))
        list_lab(folder, lab.name)
    shutil.copyfile(TEMPLATES / "nbgrader_config.py.txt", folder / "nbgrader_config.py")
