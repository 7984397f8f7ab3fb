"""The files about a whole class: their names, grades.csv, results.json and its figures."""

import json
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from autograder.files.names import file_stem
from autograder.model.grade import Grade
from autograder.report.tables import Cell, csv_text
from autograder.report.text import points, safe

PAGE, THUMBNAIL = "students/{}.html", "thumbnails/{}.svg"  # for the stem of a student's id


class Figures(NamedTuple):
    mean: float
    median: float
    perfect: int  # how many earned full marks, before any penalty


def page_of(grade: Grade) -> str:
    return PAGE.format(file_stem(grade.student.id))


def thumbnail_of(grade: Grade) -> str:
    return THUMBNAIL.format(file_stem(grade.student.id))


def remarks_on(grade: Grade) -> list[str]:
    """Why there is no total, or what kept the work from running, and then the other remarks."""
    return list(filter(None, [grade.hold.kind if grade.hold else grade.problem, *grade.remarks]))


def results_json(lab: str, grades: Sequence[Grade], platform: str = "") -> str:
    """`platform` says whose numbers the ids are, in a report made outside a course."""
    students = {safe(grade.student.id): _entry(grade) for grade in grades}
    about = {"format": 1, "lab": lab} | ({"platform": platform} if platform else {})
    return json.dumps(about | {"students": students}, indent=1) + "\n"


def grades_csv(grades: Sequence[Grade]) -> str:
    rows: list[list[Cell]] = [
        ["student", "name", "score", "max_score", *_step_points(grades), "adjustments", "remarks"]
    ]
    for grade in grades:
        row: list[Cell] = [grade.student.id, grade.student.name, grade.total, grade.max_score]
        row += [step.automatic for step in grade.steps]
        row.append(sum(change.points for change in grade.adjustments) or None)
        rows.append([*row, "; ".join(remarks_on(grade))])
    return csv_text(rows)


def figures_of(grades: Sequence[Grade]) -> Figures | None:
    """Of those who handed something in and have a total, if anyone does."""
    totals, perfect = [], 0
    for grade in grades:
        if grade.has_work and grade.total is not None:
            totals.append(grade.total)
            perfect += round(grade.total + grade.penalty, 2) >= grade.max_score
    if not totals:
        return None
    return Figures(round(statistics.fmean(totals), 1), statistics.median(totals), perfect)


def _step_points(grades: Sequence[Grade]) -> dict[str, float]:
    return {step.name: step.max_score for grade in grades[:1] for step in grade.steps}


def _entry(grade: Grade) -> dict[str, object]:
    entry = _scored(grade.score, grade.max_score)
    entry["steps"] = {
        step.name: _scored(step.automatic, step.max_score) | {"status": step.status}
        for step in grade.steps
    }
    if grade.adjustments:
        entry["adjustments"] = [
            {"label": change.label, "points": points(change.points), "comment": change.comment}
            for change in grade.adjustments
        ]
        entry["total"] = None if grade.total is None else points(grade.total)
    if grade.hold:
        entry["reason"] = grade.hold.kind
    return entry


def _scored(score: float | None, max_score: float) -> dict[str, object]:
    return {"score": None if score is None else points(score), "max_score": points(max_score)}
