"""`labkit mark`: writes the marking pages, or takes in the marks."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from autograder.course.course import Course
from autograder.course.grades import Options, grades_to_send
from autograder.files.atomic import json_text, write_file
from autograder.grading.class_report import hold_lines
from autograder.marking.intake import Intake
from autograder.marking.pages import entries_of, marking_page
from autograder.marking.sheets import read_entries
from autograder.marking.split import by_section, fill_evenly, stem_of
from autograder.marking.tasks import tasks_of
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.report.terminal import echo
from autograder.report.text import counted, some


def write_pages(
    course: Course, lab: Lab, split: dict[str, list[str]], evenly: bool, anonymous: bool, out: Path
) -> None:
    """With an empty `split` there is one page, for everyone."""
    graded = grades_to_send(course, lab)
    tasks = tasks_of(graded)
    if not tasks:
        raise LabkitError(f"Nobody has work for {lab.name}.")
    students = [task.graded.grade.student.id for task in tasks]
    markers = dict.fromkeys(students, "")
    sections = (None if evenly else course.roster.column("section")) or {}
    if split:
        markers = _divide(course.record(lab.name) / "split.json", split, students, sections)
    salt = graded.marking.salt if anonymous else None
    entries = entries_of(tasks, graded.results.cache, salt)
    written = []
    for marker in split or [""]:
        theirs = [student for student in students if markers[student] == marker]
        shown = [entries[student] for student in theirs]
        if anonymous:  # the roster's order would give them away
            shown.sort(key=lambda entry: str(entry["student"]))
        stem = stem_of(marker)
        path = out / ("-".join(filter(None, [lab.name, stem])) + ".html")
        if shown:
            key = f"labkit {course.id} {lab.name} {graded.marking.salt[:8]} {marker}"
            write_file(path, marking_page(lab, stem, shown, key, list(graded.marking.taken)))
            written.append(path)
            names = sorted({sections.get(student, "") for student in theirs} - {""})
            where = f" (section {some(names)})" if split and names else ""
            echo(f"{len(shown)} to mark{where}: {path}")
        else:
            path.unlink(missing_ok=True)
            echo(f"There is nobody for {marker} to mark.")
    older = sorted({*out.glob(f"{lab.name}-*.html"), *out.glob(f"{lab.name}.html")} - {*written})
    if older:
        echo(f"These pages are older, and I left them as they were: {some(p.name for p in older)}")
    echo("A page needs only a browser. It shows hidden checks, so keep it from students.")
    echo(f"Take in the files that it saves with: labkit mark {lab.name} FILE...")


def _divide(
    memory: Path, split: dict[str, list[str]], students: list[str], sections: dict[str, str]
) -> dict[str, str]:
    """With the same request, students keep their assistants when late work comes in."""
    request = repr([sorted(split.items()), bool(sections)])
    earlier: dict[str, dict[str, str]] = {}
    with suppress(OSError, ValueError, msgspec.DecodeError):
        earlier = msgspec.json.decode(memory.read_bytes(), type=dict[str, dict[str, str]])
    given = by_section(split, sections) or earlier.get(request, {})
    markers = fill_evenly(list(split), students, given)
    write_file(memory, json_text(earlier | {request: markers}))
    return markers


def take_marks(course: Course, lab: Lab, files: Sequence[Path], overwrite: bool) -> bool:
    """Return whether every row was applied. A file that cannot be read stops all of them."""
    entries = [entry for path in files for entry in read_entries(path)]
    intake = Intake(course, entries, overwrite)
    graded = grades_to_send(course, lab, Options(add_marks=intake.apply))
    already = f", and {intake.unchanged} changed nothing" if intake.unchanged else ""
    echo(f"I put {counted(intake.applied, 'mark')} in the gradebook{already}.")
    for line in [*intake.notes, *hold_lines(graded.grades)]:
        echo(line)
    if intake.refused:
        echo("\n  ".join(["Not applied:", *intake.refused]))
    return not intake.refused
