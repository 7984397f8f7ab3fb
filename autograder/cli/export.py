from collections import defaultdict
from pathlib import Path

import click

from autograder.course.course import CONFIG, ROSTER, Course, find_course
from autograder.course.grades import NotGraded, grades_to_send
from autograder.files.atomic import write_file
from autograder.lms import export
from autograder.lms.grade_sheets import GradeSheet, number_in, read_any, read_canvas, read_moodle
from autograder.lms.gradescope import autograder_zip
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab, find_lab
from autograder.report.terminal import echo
from autograder.report.text import points

_MOODLE_SKIPS = (
    "Moodle skips each student who was graded, or given feedback, after this worksheet was "
    'downloaded. Fill in a fresh one each time, or tick "Allow updating records that have been '
    'modified more recently in Moodle than in the spreadsheet".'
)


@click.command("export")
@click.argument("name", metavar="[LAB]", required=False)
@click.option("--canvas", metavar="CSV", type=Path, help="Fill in this Canvas gradebook.")
@click.option("--moodle", metavar="CSV", type=Path, help="Fill in this Moodle grading worksheet.")
@click.option("--sheet", metavar="CSV", type=Path, help="Fill in any other platform's sheet.")
@click.option("--column", metavar="HEADING", default="", help="The sheet's column for the grades.")
@click.option("--zero-missing", is_flag=True, help="Put 0 in the sheet for nothing handed in.")
@click.option("--gradescope", is_flag=True, help="Build the lab's Gradescope autograder.")
@click.option("--report", metavar="DIR", type=Path, help="Take the grades from this report.")
@click.option("--out", metavar="FILE", type=Path, help="Where to write (default: in exports/).")
def command(
    name: str | None,
    canvas: Path | None,
    moodle: Path | None,
    sheet: Path | None,
    column: str,
    zero_missing: bool,
    gradescope: bool,
    report: Path | None,
    out: Path | None,
) -> None:
    """Write the grades as CSV or into your LMS's sheet, or build a Gradescope autograder.

    With no LAB, the CSV has every graded lab. Exits 1 if anyone's grade was left out.
    """
    course, given = find_course(), canvas or moodle or sheet
    if sum(map(bool, (canvas, moodle, sheet, gradescope))) > 1:
        raise click.UsageError("Give only one of --canvas, --moodle, --sheet and --gradescope.")
    if (column or zero_missing) and not given:
        raise click.UsageError("--column and --zero-missing go with --canvas, --moodle or --sheet.")
    if not name:
        if not course or given or gradescope or report:
            raise click.UsageError("Name the lab: labkit export LAB ...")
        path = _place(course, out, "grades.csv")
        return _write_table(_every_lab(course), path)
    lab = course.lab(name) if course else find_lab(name)
    if gradescope:
        path = _place(course, out, f"{lab.name}-gradescope.zip")
        archive, most = autograder_zip(lab)
        write_file(path, archive)
        if not course:
            echo(f"There is no course here, so I used the lab in {lab.folder}")
        echo(f"I wrote {path}\nUpload it to Gradescope, and set its points to {points(most)}.")
        echo("It holds the solution, so keep it from students.")
    elif given:
        read = read_canvas if canvas else read_any
        target = read_moodle(given, column) if moodle else read(given, lab, column)
        path = _place(course, out, f"{lab.name}-{target.platform}.csv")
        _fill_sheet(target, _lines(course, lab, report), zero_missing, path)
    else:
        path = _place(course, out, f"{lab.name}-grades.csv")
        _write_table({lab.name: _lines(course, lab, report)}, path)


def _place(course: Course | None, out: Path | None, name: str) -> Path:
    path = out or (course.folder if course else Path.cwd()) / "exports" / name
    needed = [course.folder / CONFIG, course.folder / ROSTER, course.gradebook] if course else []
    if path.resolve() in needed or (
        course and path.resolve().is_relative_to(course.folder / "record")
    ):
        raise LabkitError(f"The course needs {path}. Give --out another file.")
    return path / name if path.is_dir() else path


def _lines(course: Course | None, lab: Lab, report: Path | None) -> list[export.Line]:
    if not course or (report and report.resolve() != course.reports(lab.name)):
        return export.lines_in_report(report or Path(f"{lab.name}-report"), lab.name)
    return export.lines_of(grades_to_send(course, lab))


def _every_lab(course: Course) -> dict[str, list[export.Line]]:
    labs = {}
    for name in filter(course.has_work, course.lab_names):
        try:
            labs[name] = _lines(course, course.lab(name), None)
        except NotGraded:
            echo(f"I left out {name}, which has not been graded.")
    if not labs:
        raise LabkitError("No lab has been graded yet. Run `labkit grade LAB` first.")
    return labs


def _write_table(labs: dict[str, list[export.Line]], path: Path) -> None:
    write_file(path, export.table(labs))
    echo(f"I wrote the grades of {', '.join(labs)} in {path}")
    held = defaultdict(list)
    for lab, lines in labs.items():
        for line in lines:
            if line.total is None:
                held[line.remarks[0]].append(f"{line.student} in {lab}")
    for reason, students in held.items():
        echo(f"No score yet, {reason}: {'; '.join(students)}")
    if held:
        raise SystemExit(1)


def _fill_sheet(
    target: GradeSheet, lines: list[export.Line], zero_missing: bool, path: Path
) -> None:
    filled = export.fill(target, lines, zero_missing)
    ours, theirs = lines[0].max_score if lines else 0, number_in(target.most)
    if not theirs:
        echo(f"The sheet gives no maximum, so the grades are out of {points(ours)}.")
    elif theirs != ours:
        echo(f"The lab has {points(ours)} points, so I scaled them to {points(theirs)}.")
    for heading, people in (filled.notes | filled.omitted).items():
        echo(f"{heading}: {'; '.join(people)}")
    if not filled.grades:
        raise LabkitError(f"No grade went into {target.sheet.path}. Is it this lab's and class's?")
    write_file(path, filled.content)
    heading = target.sheet.header.cell(target.column)
    echo(f"Grades filled in under {heading!r}: {filled.grades}. Upload {path}")
    if target.platform == "moodle":
        echo(_MOODLE_SKIPS)
    if filled.omitted:
        raise SystemExit(1)
