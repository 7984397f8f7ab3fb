"""`labkit collect`: from the exchange into submitted/, believing only the file system."""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from pathlib import Path

import msgspec
from msgspec import Struct

from autograder.course import collected
from autograder.course.collected import History, Version
from autograder.course.course import CONFIG, ROSTER, Course
from autograder.course.deadlines import lateness
from autograder.course.exchange import open_exchange
from autograder.course.folders import replace_folder
from autograder.course.inbound import Arrival
from autograder.model.errors import LabkitError
from autograder.runner.folders import read_folder
from autograder.student.exchange import SECRET, STAMP, TIMESTAMP, login_of
from autograder.student.receipts import CONTENTS, ENVELOPE, Contents
from autograder.student.release import checksum

_CLOCKS_DIFFER = timedelta(minutes=2)


class Collected(Struct):
    student: str
    counted: Version | None  # None if nothing of theirs could be read
    versions: int
    is_new: bool
    remarks: list[str]


def collect(course: Course, lab: str) -> list[Collected]:
    if not course.exchange:
        raise LabkitError(
            f"This course has no exchange in {CONFIG}, so there is nothing to collect. "
            f"Grade your LMS's download instead: labkit grade {lab} DOWNLOAD"
        )
    owned = _by_owner(course, lab, open_exchange(course.exchange, course.id) / "inbound")
    for student in collected.collected_students(course, lab):
        if course.student_id(student) != student:
            _move_to_roster_id(course, lab, student)
    students = sorted({*owned, *collected.collected_students(course, lab)})
    return [_Collector(course, lab, student).collect(owned[student]) for student in students]


def uncollected(course: Course, lab: str) -> list[str]:
    """Those with a handin in the exchange that collect has not seen."""
    if not course.exchange or not os.access(course.exchange / course.id / "inbound", os.R_OK):
        return []
    known = collected.collected_students(course, lab)
    seen = {name for each in known for name in collected.read_history(course, lab, each).seen}
    owned = _by_owner(course, lab, course.exchange / course.id / "inbound")
    return [each for each, paths in owned.items() if any(it.name not in seen for it in paths)]


def summary(course: Course, lab: str, outcomes: list[Collected]) -> Iterator[str]:
    """The lines to show the instructor."""
    width = max((len(each.student) for each in outcomes), default=0)
    for each in outcomes:
        facts = ["nothing usable"]
        if each.counted:
            days = course.days_late(lab, each.student, each.counted.time)
            facts = [course.clock(each.counted.time), "new" * each.is_new]
            facts += [f"{each.versions} versions" * (each.versions > 1)]
            facts += [lateness(days) * bool(days)]
        yield f"{each.student:{width}}  {'  '.join(filter(None, facts))}"
        yield from (f"  ! {remark}" for remark in each.remarks)
        if course.roster and not course.roster.find(each.student):
            yield f"  ! {each.student} is not in {ROSTER}. Add that login, in a column `username`."
    present = {each.student for each in outcomes if each.counted}
    if missing := [student.id for student in course.roster if student.id not in present]:
        yield f"Nothing from: {', '.join(missing)}"
    new = sum(each.is_new for each in outcomes)
    then = f" Next: labkit grade {lab}" if present else ""
    yield f"Collected {lab}: {len(present)} handed in, {new} new.{then}"


def _by_owner(course: Course, lab: str, inbound: Path) -> dict[str, list[Path]]:
    owned: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(inbound.iterdir()):
        if _claims(lab, path.name):
            with suppress(FileNotFoundError):
                owned[course.student_id(login_of(path.lstat().st_uid))].append(path)
    return owned


def _move_to_roster_id(course: Course, lab: str, login: str) -> None:
    """For work collected before the roster knew this login. Its first copies and times stand."""
    student = course.student_id(login)
    old, new = (collected.read_history(course, lab, each) for each in (login, student))
    source, target = (collected.archive(course, lab, each) for each in (login, student))
    target.mkdir(parents=True, exist_ok=True)
    if source.samefile(target):  # the ids differ in case alone, which this disk ignores
        return
    for path in source.iterdir():
        if path.is_dir() and not (target / path.name).exists():
            path.rename(target / path.name)
    work, place = course.submitted(lab, login), course.submitted(lab, student)
    if work.is_dir() and place.exists():
        collected.set_aside(course, lab, work, student)
    elif work.is_dir():
        os.renames(work, place)
        new.current = old.current
    known = {each.source for each in new.versions}
    new.versions += [each for each in old.versions if each.source not in known]
    collected.write_history(course, lab, student, new)
    shutil.rmtree(source)


def _claims(lab: str, name: str) -> re.Match[str] | None:
    return re.fullmatch(rf"(?P<student>.*)\+{re.escape(lab)}\+(?P<stamp>[^+]*)(\+.*)?", name, re.S)


def _work(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if name.split("/")[0] not in ENVELOPE}


class _Collector:
    """Collects one student's handins."""

    def __init__(self, course: Course, lab: str, student: str) -> None:
        self._course, self._lab, self._student = course, lab, student
        self._archive = collected.archive(course, lab, student)
        self._history: History = collected.read_history(course, lab, student)

    def collect(self, paths: list[Path]) -> Collected:
        history, remarks = self._history, []
        for path in paths:
            try:
                arrival = self._read(path)
            except (OSError, LabkitError) as problem:
                cause = problem.strerror if isinstance(problem, OSError) else problem
                remarks.append(f"Skipped {path.name!r}: {cause}.")
            else:
                remarks += self._keep(path.name, arrival)
        history.versions.sort(key=lambda version: version.time)
        counted = self._choose(remarks) if history.versions else None
        is_new = bool(counted and self._submit(counted))
        remarks += [remark for version in history.versions for remark in version.remarks]
        history.seen = [path.name for path in paths]
        history.remarks = list(dict.fromkeys(remarks))
        collected.write_history(self._course, self._lab, self._student, history)
        return Collected(self._student, counted, len(history.versions), is_new, history.remarks)

    def _read(self, path: Path) -> Arrival:
        if path.is_symlink():
            raise LabkitError("it is a link")
        arrival = Arrival(path)
        if self._course.student_id(login_of(arrival.uid)) != self._student:
            raise LabkitError("it changed hands while I was reading it")
        return arrival

    def _keep(self, source: str, arrival: Arrival) -> list[str]:
        """Archive it, unless it is known. The first whole copy stands, whatever happens later."""
        work, versions = _work(arrival.files), self._history.versions
        version = Version(
            source=source,
            uid=arrival.uid,
            time=arrival.time,
            checksum=checksum(work),
            secret=arrival.files.get(SECRET, b"")[:1024],
            is_whole=TIMESTAMP in arrival.files,
            remarks=[],
        )
        if known := next((each for each in versions if each.source == source), None):
            if known.is_whole and known.checksum == version.checksum:
                known.secret = known.secret or version.secret
                return []
            if known.is_whole:
                when, first = map(self._course.clock, (arrival.time, known.time))
                return [f"The handin of {first} was edited at {when}. The edit is ignored."]
            versions.remove(known)
        version.remarks = list(self._oddities(version, arrival))
        envelope = {TIMESTAMP: f"{version.time:{STAMP}}".encode()}
        envelope |= {SECRET: version.secret} if version.secret else {}
        envelope |= {CONTENTS: arrival.files[CONTENTS]} if CONTENTS in arrival.files else {}
        replace_folder(self._archive / version.folder_name, work | envelope)
        versions.append(version)
        return []

    def _oddities(self, version: Version, arrival: Arrival) -> Iterator[str]:
        course, when = self._course, self._course.clock(version.time)
        claims = _claims(self._lab, version.source)
        assert claims
        if course.student_id(claims["student"]) != self._student:
            yield f"False name: the handin of {when} says that it is from {claims['student']!r}."
        stamps = (claims["stamp"], arrival.files.get(TIMESTAMP, b"").decode(errors="replace"))
        claimed = min(filter(None, map(collected.parse_stamp, stamps)), default=version.time)
        claimed = max(claimed, datetime(1971, 1, 1, tzinfo=timezone.utc))
        days = [course.days_late(self._lab, self._student, at) for at in (claimed, version.time)]
        if version.time - claimed > _CLOCKS_DIFFER or days[0] < days[1]:
            yield (
                f"Backdated or edited: a handin is stamped {course.clock(claimed)}, but was last "
                f"changed at {when}, which is the time that counts."
            )
        with suppress(KeyError, ValueError, RecursionError, msgspec.DecodeError):
            receipt = msgspec.json.decode(arrival.files[CONTENTS], type=Contents)
            if receipt.checksum != version.checksum:
                yield f"Edited: the files of {when} are not those on the student's receipt."
        if not version.is_whole:
            yield f"The handin of {when} was interrupted. It counts only if there is no other."
        if arrival.left_out:
            names = ", ".join(map(repr, sorted(arrival.left_out)[:5]))
            yield f"Left out of the handin of {when}, as links or not plain files: {names}."

    def _choose(self, remarks: list[str]) -> Version:
        """The latest, unless handing it in could only have been a slip."""
        versions = self._history.versions
        versions = [each for each in versions if each.is_whole] or versions
        most_days = self._course.late.most_days
        in_time = [each for each in versions if most_days is None or self._days(each) <= most_days]
        if in_time and in_time[-1] is not versions[-1]:
            when = self._course.clock(versions[-1].time)
            remarks.append(f"The handin of {when} is too late to score, so an earlier one counts.")
        *earlier, chosen = in_time or versions
        for version in reversed(earlier):
            if version.checksum != chosen.checksum:
                break
            if self._days(version) < self._days(chosen):
                chosen = version  # sending the same files again does not make them late
        return chosen

    def _days(self, version: Version) -> int:
        return self._course.days_late(self._lab, self._student, version.time)

    def _submit(self, version: Version) -> bool:
        """Put it in submitted/, unless it is there, perhaps with the instructor's own repairs."""
        folder = self._course.submitted(self._lab, self._student)
        if self._history.current == version.folder_name and folder.is_dir():
            return False
        if folder.is_dir():
            known = {each.checksum for each in self._history.versions}
            if checksum(_work(read_folder(folder)[0])) not in known:
                collected.set_aside(self._course, self._lab, folder, self._student)
        source = self._archive / version.folder_name
        files = [path for path in source.rglob("*") if path.is_file()]
        replace_folder(folder, {str(path.relative_to(source)): path.read_bytes() for path in files})
        self._history.current = version.folder_name
        return True
