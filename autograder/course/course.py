"""A course: its folder, and what its course.toml and roster say."""

import re
import zoneinfo
from collections import defaultdict
from datetime import datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from autograder.course.deadlines import LatePolicy, deadline_from
from autograder.course.roster import Roster, read_roster
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab, load_lab
from autograder.model.settings import read_settings
from autograder.runner.spelling import likely_name

CONFIG, ROSTER = "course.toml", "roster.csv"
_NO_TEAM = ("", "0", "n/a", "na", "none", "solo", "alone", "individual")
COURSE_ID = r"\A\w[\w.-]{0,63}\Z"


class CourseSettings(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=COURSE_ID)]
    format: Literal[1] = 1
    time_zone: str = ""
    exchange: str = ""
    due: dict[str, Any] = {}
    late: LatePolicy = field(default_factory=LatePolicy)
    extensions: dict[str, Any] = {}
    groups: dict[str, str] = {}


class Course(Struct, frozen=True):
    folder: Path
    id: str
    zone: tzinfo
    exchange: Path | None  # the course's own folder in nbgrader's exchange
    roster: Roster
    late: LatePolicy
    due: dict[str, datetime]  # by lab
    extensions: dict[tuple[str, str], datetime]  # by lab and student id
    teams: dict[str, dict[str, list[str]]]  # students' ids, by lab and the team's name

    @property
    def lab_names(self) -> list[str]:
        return _lab_names(self.folder)

    @property
    def gradebook(self) -> Path:
        return self.folder / "gradebook.db"

    def lab(self, name: str) -> Lab:
        """The course's own copy, never the bundled one."""
        if Path(name).name not in self.lab_names:
            known = ", ".join(self.lab_names)
            raise LabkitError(f"This course has no lab called {name!r}. Its labs are: {known}.")
        lab = load_lab(self.folder / "labs" / Path(name).name)
        if lab.name != Path(name).name:
            raise LabkitError(f"{lab.folder} holds the lab {lab.name}. Give both the same name.")
        return lab

    def record(self, lab: str) -> Path:
        return self.folder / "record" / lab

    def reports(self, lab: str) -> Path:
        return self.folder / "reports" / lab

    def submitted(self, lab: str, student: str) -> Path:
        return self.folder / "submitted" / student / lab

    def submissions(self, lab: str) -> dict[str, Path]:
        """The folders in submitted/, by student id."""
        found = sorted(self.folder.glob(f"submitted/*/{lab}"))
        return {path.parent.name: path for path in found if path.is_dir()}

    def has_work(self, lab: str) -> bool:
        return (self.record(lab) / "record.json").exists() or bool(self.submissions(lab))

    def student_id(self, key: str) -> str:
        """The roster's id for a login, number or address; the key itself for a stranger."""
        student = self.roster.find(key)
        return student.id if student else key

    def deadline(self, lab: str, student: str) -> datetime | None:
        """In the course's time zone. An extension never brings a deadline forward."""
        dates = self.due.get(lab), self.extensions.get((lab, self.student_id(student)))
        return max(filter(None, dates), key=datetime.timestamp) if lab in self.due else None

    def days_late(self, lab: str, student: str, handed_in: datetime) -> int:
        deadline = self.deadline(lab, student)
        return self.late.days_late(deadline, handed_in) if deadline else 0

    def closes(self, lab: str) -> datetime | None:
        """The end of the last extension, with its grace and any late days that have a limit."""
        if lab not in self.due:
            return None
        dates = [date for (name, _), date in self.extensions.items() if name == lab]
        late = timedelta(days=self.late.most_days or 0, minutes=self.late.grace_minutes)
        return max([self.due[lab], *dates], key=datetime.timestamp) + late

    def clock(self, moment: datetime) -> str:
        """A time as the course's clocks show it."""
        return f"{moment.astimezone(self.zone):%Y-%m-%d %H:%M:%S %Z}"


def find_course(start: Path | None = None) -> Course | None:
    """The course that this folder lies in, if any."""
    start = (start or Path.cwd()).resolve()
    for folder in (start, *start.parents):
        if (folder / CONFIG).is_file():
            return load_course(folder)
    return None


def course_here() -> Course:
    course = find_course()
    if course:
        return course
    raise LabkitError(
        f"There is no {CONFIG} here or above. Go into your course's folder, "
        "or make one with `labkit init DIR`."
    )


def load_course(folder: Path) -> Course:
    folder = folder.resolve()
    settings = read_settings(folder / CONFIG, CourseSettings)
    roster = read_roster(folder / ROSTER)
    exchange = (folder / Path(settings.exchange).expanduser()).resolve()
    if settings.exchange and exchange.is_relative_to(folder):
        advice = "students cannot reach an exchange inside the course's folder. Put it elsewhere."
        raise _mistake(folder, ["exchange"], advice)
    try:
        zone = zone_named(settings.time_zone) if settings.time_zone else timezone.utc
    except LabkitError as error:
        raise _mistake(folder, ["time_zone"], str(error)) from None
    due = _dates(folder, ["due"], settings.due, zone)
    if due and not settings.time_zone:
        advice = 'due dates need a time zone, such as time_zone = "America/New_York".'
        raise _mistake(folder, ["time_zone"], advice)
    extensions = {}
    for key, table in settings.extensions.items():
        place, student = ["extensions", key], roster.find(key)
        if not isinstance(table, dict):
            raise _mistake(folder, place, 'write an extension as "s01" = { LAB = "2030-01-31" }.')
        if roster and not student:
            raise _mistake(folder, place, f"{key} is not in {ROSTER}.")
        for lab, date in _dates(folder, place, table, zone).items():
            if lab not in due:
                raise _mistake(folder, [*place, lab], f"{lab} has no date under [due] to extend.")
            extensions[lab, student.id if student else key] = date
    teams = {lab: _teams(folder, lab, column, roster) for lab, column in settings.groups.items()}
    shared = exchange / settings.id if settings.exchange else None
    return Course(folder, settings.id, zone, shared, roster, settings.late, due, extensions, teams)


def zone_named(name: str) -> tzinfo:
    # EST and its like are in the database, but ignore daylight saving.
    if "/" in name or name == "UTC":
        try:
            return zoneinfo.ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            pass
    places = sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone)
    example = likely_name(name, places) or "America/New_York"
    raise LabkitError(f"{name!r} is not a time zone. Name a place, such as {example}.")


def _lab_names(folder: Path) -> list[str]:
    return [path.parent.name for path in sorted(folder.glob("labs/*/lab.toml"))]


def _require_lab(folder: Path, place: list[str], lab: str) -> None:
    labs = _lab_names(folder)
    if lab not in labs:
        message = f"there is no lab called {lab!r}. The labs are: {', '.join(labs)}."
        raise _mistake(folder, [*place, lab], message)


def _teams(folder: Path, lab: str, heading: str, roster: Roster) -> dict[str, list[str]]:
    """A student whose cell is empty, or a word such as "none", works alone."""
    _require_lab(folder, ["groups"], lab)
    column = roster.column(heading)
    if column is None:
        raise _mistake(folder, ["groups", lab], f"{ROSTER} has no column headed {heading!r}.")
    teams = defaultdict(list)
    for student, team in column.items():
        if team.casefold().strip("-–— ") not in _NO_TEAM:
            teams[" ".join(team.casefold().split())].append(student)
    for team, members in teams.items():
        partner = None if team.isdigit() else roster.find(team)
        if partner and partner.id not in members:
            advice = f"{team} is a student's id. Give each member the team's name."
            raise _mistake(folder, ["groups", lab], advice)
    return dict(teams)


def _dates(
    folder: Path, place: list[str], table: dict[str, Any], zone: tzinfo
) -> dict[str, datetime]:
    dates = {}
    for lab, written in table.items():
        _require_lab(folder, place, lab)
        try:
            dates[lab] = deadline_from(written, zone)
        except ValueError:
            message = f'"{written}" is not a date. Write it as "2030-01-31 17:00", year first.'
            raise _mistake(folder, [*place, lab], message) from None
    return dates


def _mistake(folder: Path, keys: list[str], message: str) -> LabkitError:
    """Point at the line that these keys lead to."""
    lines, at = (folder / CONFIG).read_text("utf-8-sig").split("\n"), 0
    for key in keys:
        mention = re.compile(rf"""[^#]*(?<![\w-]){re.escape(key)}["']?\s*[=\].]""")
        at = next((number for number in range(at, len(lines)) if mention.match(lines[number])), at)
    return LabkitError(f"{folder / CONFIG}, line {at + 1}: {message}")
