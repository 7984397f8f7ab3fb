from pathlib import Path

import click

from autograder.course import export
from autograder.course.course import CONFIG, ROSTER, Course, find_course
from autograder.course.grade import refreshed
from autograder.course.gradescope import autograder_zip
from autograder.course.lms_sheets import GradeSheet, read_canvas, read_moodle
from autograder.course.scores import is_graded
from autograder.grading.lms import Lms
from autograder.model.errors import LabkitError
from autograder.model.lab import find_lab
from autograder.report.files import write_file
from autograder.report.terminal import echo
from autograder.report.text import points


@click.command("export")
@click.argument("name", metavar="[LAB]", required=False)
@click.option("--canvas", metavar="CSV", type=Path, help="Fill in this Canvas gradebook.")
@click.option("--moodle", metavar="CSV", type=Path, help="Fill in this Moodle grading worksheet.")
@click.option("--column", metavar="HEADING", default="", help="The sheet's column for the grades.")
@click.option("--zero-missing", is_flag=True, help="Put 0 in the sheet for nothing handed in.")
@click.option("--gradescope", is_flag=True, help="Build the lab's Gradescope autograder.")
@click.option("--report", metavar="DIR", type=Path, help="Take the grades from this report.")
@click.option("--out", metavar="FILE", type=Path, help="Where to write (default: in exports/).")
def command(
    name: str | None,
    canvas: Path | None,
    moodle: Path | None,
    column: str,
    zero_missing: bool,
    gradescope: bool,
    report: Path | None,
    out: Path | None,
) -> None:
    """Write the grades as CSV or into your LMS's sheet, or build a Gradescope autograder.

    With no LAB, the CSV has every graded lab. Exits 1 if anyone's grade was left out.
    """
    course = find_course()
    if sum(map(bool, (canvas, moodle, gradescope))) > 1:
        raise click.UsageError("Give only one of --canvas, --moodle and --gradescope.")
    if (column or zero_missing) and not (canvas or moodle):
        raise click.UsageError("--column and --zero-missing go with --canvas or --moodle.")
    if not name:
        if not course or canvas or moodle or gradescope or report:
            raise click.UsageError("Name the lab: labkit export LAB ...")
        names = [each for each in course.lab_names if is_graded(course, each)]
        if not names:
            raise LabkitError("No lab has been graded yet. Run `labkit grade LAB` first.")
        path = _place(course, out, "grades.csv")
        return _write_table({each: _grades(course, each, None) for each in names}, path)
    lab = course.lab(name) if course else find_lab(name)
    if gradescope:
        path = _place(course, out, f"{lab.name}-gradescope.zip")
        archive, most = autograder_zip(lab)
        write_file(path, archive)
        if not course:
            echo(f"There is no course here, so I used the lab in {lab.folder}")
        echo(f"I wrote {path}\nUpload it to Gradescope, and set its points to {points(most)}.")
        echo("It holds the solution, so keep it from students.")
    elif sheet := canvas or moodle:
        lms: Lms = "canvas" if canvas else "moodle"
        target = read_canvas(sheet, lab, column) if canvas else read_moodle(sheet, column)
        path = _place(course, out, f"{lab.name}-{lms}.csv")
        _fill_sheet(target, _grades(course, lab.name, report, lms), zero_missing, path)
    else:
        path = _place(course, out, f"{lab.name}-grades.csv")
        _write_table({lab.name: _grades(course, lab.name, report)}, path)


def _place(course: Course | None, out: Path | None, name: str) -> Path:
    path = out or (course.folder if course else Path.cwd()) / "exports" / name
    if course and path.resolve() in (
        course.folder / CONFIG,
        course.folder / ROSTER,
        course.gradebook,
    ):
        raise LabkitError(f"The course needs {path}. Give --out another file.")
    return path / name if path.is_dir() else path


def _grades(
    course: Course | None, lab: str, report: Path | None, lms: Lms = ""
) -> list[export.Grade]:
    if not course or (report and report.resolve() != course.reports(lab)):
        return export.grades_in_report(report or Path(f"{lab}-report"), lab)
    if not is_graded(course, lab):
        raise LabkitError(f"{lab} has not been graded. Run `labkit grade {lab}` first.")
    recorded = refreshed(course, lab)
    return export.grades_of(recorded.entrants, recorded.summaries, lms)


def _write_table(labs: dict[str, list[export.Grade]], path: Path) -> None:
    write_file(path, export.table(labs))
    echo(f"I wrote the grades of {', '.join(labs)} in {path}")
    errors = [
        f"{each.who} in {lab}"
        for lab, grades in labs.items()
        for each in grades
        if each.summary.total is None
    ]
    if errors:
        echo(f"No score, because of a grader error: {'; '.join(errors)}")
        raise SystemExit(1)


def _fill_sheet(
    target: GradeSheet, grades: list[export.Grade], zero_missing: bool, path: Path
) -> None:
    filled = export.fill(target, grades, zero_missing)
    ours = grades[0].summary.max_score if grades else 0
    if target.most and target.most != ours:
        echo(f"The lab has {points(ours)} points, so I scaled them to {points(target.most)}.")
    for heading, people in (filled.notes | filled.omitted).items():
        echo(f"{heading}: {'; '.join(people)}")
    if not filled.count:
        raise LabkitError(f"No grade went into {target.sheet.path}. Is it this lab's and class's?")
    write_file(path, filled.content)
    heading = target.sheet.header.cell(target.column)
    echo(f"Grades filled in under {heading!r}: {filled.count}. Upload {path}")
    if filled.omitted:
        raise SystemExit(1)
