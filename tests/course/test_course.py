import stat
from datetime import datetime

import pytest

from autograder.course.course import find_course, load_course
from autograder.course.init import init_course
from autograder.model.errors import LabkitError
from autograder.model.lab import lab_folders
from tests.course.making import configure, contents, edit, new_course


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return new_course(tmp_path_factory.mktemp("course"), roster="id,email\ns01,a@x.org\ns.02,\n")


def at(text):
    return datetime.fromisoformat(text)


def test_init_makes_a_private_course_with_every_lab(tmp_path, labkit):
    (tmp_path / "class.csv").write_text("Username;Name\ns01;Élève Un\n")
    labkit("init", "CS 101", "--roster", "class.csv", "--exchange", "a/b", cwd=tmp_path, umask=0o77)
    course = find_course(tmp_path / "CS 101/labs/frogs")
    assert (course.id, course.exchange) == ("CS-101", tmp_path / "a/b/CS-101")
    assert course.lab_names == sorted(lab_folders())
    assert course.lab("frogs").solution == course.folder / "solutions/frogs/frogs.py"
    assert course.roster.find("s01").name == "Élève Un"
    modes = {"CS 101": 0o700, "a": 0o755, "a/b": 0o1777, "a/b/CS-101/outbound": 0o755}
    modes |= {"a/b/CS-101/inbound": 0o2733, "a/b/CS-101/feedback": 0o711}
    assert {name: stat.S_IMODE((tmp_path / name).stat().st_mode) for name in modes} == modes


def test_next_years_course_has_the_labs_and_none_of_the_students(tmp_path, labkit):
    old = new_course(tmp_path, roster="id\nlastyear\n")
    extension = "lastyear = { frogs = 2030-02-02 }"
    configure(old, "frogs = 2030-01-31", "percent_per_day = 2.5\nmost_days = 3", extension)
    edit(old.folder / "labs/frogs/README.md", "Frog Races", "Toad Races")
    (old.folder / "labs/frogs/frogs-handin.zip").write_text("lastyear")
    (tmp_path / "work/lastyear").mkdir(parents=True)
    (tmp_path / "work/lastyear/frogs.py").write_text("# lastyear")
    labkit("grade", "frogs", tmp_path / "work", cwd=old.folder)
    labkit("init", "next", "--from", old.folder, cwd=tmp_path)
    new = load_course(tmp_path / "next")
    assert (new.lab_names, new.due, new.exchange, len(new.roster)) == (["frogs"], {}, None, 0)
    assert (new.late.percent_per_day, new.late.most_days, new.zone) == (2.5, 3, old.zone)
    assert "Toad Races" in (new.folder / "labs/frogs/README.md").read_text()
    assert new.lab("frogs").solution.read_bytes() == old.lab("frogs").solution.read_bytes()
    assert not [path for path, data in contents(new.folder).items() if b"lastyear" in data]


def test_init_takes_the_roster_that_is_in_the_folder(tmp_path):
    (tmp_path / "roster.csv").write_text("id\ns01\n")
    assert len(init_course(tmp_path).roster) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"roster": "bad.csv"}, "no row with"),
        ({"roster": "absent.csv"}, "could not read"),
        ({"exchange": "new/exchange"}, "private"),
        ({"exchange": "used"}, "already has a course new"),
        ({"folder": "used"}, "already holds"),
    ],
)
def test_a_refused_init_writes_nothing(tmp_path, options, cause):
    (tmp_path / "bad.csv").write_text("hello\n")
    (tmp_path / "used/new/inbound/last-term").mkdir(parents=True)
    before = contents(tmp_path)
    paths = {key: tmp_path / name for key, name in ({"folder": "new"} | options).items()}
    with pytest.raises(LabkitError, match=cause):
        init_course(**paths)
    assert contents(tmp_path) == before
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("due", "last_on_time"),
    [
        ('"2030-01-31 17:00"', "2030-01-31T22:00:00+00:00"),
        ("2030-07-01T17:00:00", "2030-07-01T21:00:00+00:00"),
        ("2030-07-01T17:00:00+02:00", "2030-07-01T15:00:00+00:00"),
        ("2030-01-31", "2030-02-01T04:59:59.999999+00:00"),
        ('"2030-01-31"', "2030-02-01T04:59:59.999999+00:00"),
        ('"2030-01-31 23:59"', "2030-02-01T04:59:59.999999+00:00"),
        ('"2030-11-03 01:30"', "2030-11-03T06:30:00+00:00"),  # happens twice
        ('"2030-03-10 02:30"', "2030-03-10T07:30:00+00:00"),  # never happens
    ],
)
def test_a_deadline_is_read_by_the_courses_clocks(course, due, last_on_time):
    course, moment = configure(course, f"frogs = {due}"), at(last_on_time)
    assert course.days_late("frogs", "s01", moment) == 0
    assert course.days_late("frogs", "s01", moment + moment.resolution) == 1


@pytest.mark.parametrize(
    ("due", "handed_in", "days"),
    [
        ("2030-11-02 17:00", "2030-11-03T17:00:00-05:00", 1),  # 25 hours later
        ("2030-11-02 17:00", "2030-11-03T17:00:01-05:00", 2),
        ("2030-03-09 17:00", "2030-03-10T17:00:00-04:00", 1),  # 23 hours later
        ("2030-03-09 17:00", "2030-03-10T17:00:01-04:00", 2),
        ("2030-10-01 17:00", "2030-11-30T17:00:00-05:00", 60),
    ],
)
def test_late_days_follow_the_clocks_when_they_change(course, due, handed_in, days):
    assert configure(course, f'frogs = "{due}"').days_late("frogs", "s01", at(handed_in)) == days


@pytest.mark.parametrize(
    ("student", "handed_in", "score", "penalty"),
    [
        ("s01", "01T12:10", 30, 0),
        ("s01", "01T12:11", 30, 4),
        ("s01", "03T13:00", 30, 12),
        ("s01", "03T13:00", 5, 5),
        ("s01", "04T13:00", 30, 30),
        ("s.02", "05T12:00", 30, 0),
        ("S.02", "05T13:00", 30, 4),
    ],
)
def test_penalties(course, student, handed_in, score, penalty):
    late = "percent_per_day = 10\ngrace_minutes = 10\nmost_days = 3"
    extensions = '"s.02" = { frogs = "2030-01-05 12:00" }\n"a@x.org" = { frogs = 2029-12-01 }'
    course = configure(course, 'frogs = "2030-01-01 12:00"', late, extensions)
    moment = at(f"2030-01-{handed_in}-05:00")
    assert course.late.penalty(course.days_late("frogs", student, moment), score, 40) == penalty


def test_a_lab_with_no_date_is_never_late(course):
    course = configure(course, late="percent_per_day = 10")
    assert course.days_late("frogs", "s01", at("2099-01-01T00:00+00:00")) == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("frogs = 2030-01-31", "frog = 2030-01-31", "no lab called 'frog'"),
        ("frogs = 2030-01-31", 'frogs = "01/02/2030"', "year first"),
        ("frogs = 2030-01-31", 'frogs = "2030-02-30"', "not a date"),
        ("frogs = 2030-01-31", "frogs = 17:00:00", "not a date"),
        ("frogs = 2030-01-31", "frogs = tomorrow", "Invalid value"),
        ("s01 = {", "s10 = {", "s10 is not in roster.csv"),
        ("{ frogs = 2030-02-02 }", "{ frogs = 3 }", "not a date"),
        ("{ frogs = 2030-02-02 }", "2030-02-03", "write an extension as"),
        ("percent_per_day = 5", "percent_a_day = 5", "unknown field"),
        ("percent_per_day = 5", "percent_per_day = 500", "<= 100"),
        ('zone = "America/New_York"', 'zone = "America/NewYork"', "such as America/New_York"),
        ('zone = "America/New_York"', 'zone = "EST"', "not a time zone"),
        ('zone = "America/New_York"', 'zone = ""', "need a time zone"),
        ("format = 1", "format = 2", "format"),
    ],
)
def test_a_mistake_is_named_with_its_line(course, tmp_path, old, new, cause):
    configure(course, "frogs = 2030-01-31", "percent_per_day = 5", "s01 = { frogs = 2030-02-02 }")
    for name in ("labs", "roster.csv"):
        (tmp_path / name).symlink_to(course.folder / name)
    (path := tmp_path / "course.toml").write_text((course.folder / "course.toml").read_text())
    edit(path, old, new)
    line = path.read_text().partition(new)[0].count("\n") + 1
    with pytest.raises(LabkitError, match=rf"course\.toml, line {line}: .*{cause}"):
        load_course(tmp_path)
