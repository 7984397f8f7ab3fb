"""The three files about a whole class: index.html, grades.csv and results.json."""

import json
import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from autograder.files.names import file_stem
from autograder.model.grade import Grade
from autograder.report.tables import Cell, csv_text
from autograder.report.templating import render
from autograder.report.text import points, safe, shorten

PAGE, THUMBNAIL = "students/{}.html", "thumbnails/{}.svg"  # for the stem of a student's id


class Mistake(NamedTuple):
    step: str  # empty when it kept every step from running
    kind: str
    students: list[Grade]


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


def class_page(title: str, grades: Sequence[Grade], pictured: Collection[str]) -> str:
    """`pictured` has the ids of those who have a thumbnail."""
    totals = [grade.total for grade in grades if grade.total is not None]
    statuses: dict[str, Counter[str]] = defaultdict(Counter)
    earned = defaultdict(list)
    for grade in grades:
        for step in grade.steps:
            statuses[step.name][step.status] += 1
            if step.automatic is not None:
                earned[step.name].append(step.automatic)
    return render(
        "class",
        title=title,
        students=grades,
        pictured=pictured,
        steps=_step_points(grades),
        statuses=statuses,
        means={name: round(statistics.fmean(scores), 1) for name, scores in earned.items()},
        max_score=max((grade.max_score for grade in grades), default=0),
        mean=round(statistics.fmean(totals), 1) if totals else None,
        median=round(statistics.median(totals), 1) if totals else None,
        perfect=sum(grade.score == grade.max_score for grade in grades),
        ungraded=[grade for grade in grades if grade.hold],
        adjusted=any(grade.adjustments for grade in grades),
        mistakes=commonest_mistakes(grades),
        page_of=page_of,
        thumbnail_of=thumbnail_of,
        brief=lambda text, most=400: shorten(text, most),
    )


def commonest_mistakes(grades: Sequence[Grade]) -> list[Mistake]:
    made = defaultdict(list)
    for grade in grades:
        if grade.problem and not grade.hold:
            made["", grade.problem].append(grade)
        for step in grade.steps:
            if step.status == "failed" and not grade.problem:
                for kind in step.kinds:
                    made[step.name, kind].append(grade)
    mistakes = [Mistake(step, kind, students) for (step, kind), students in made.items()]
    return sorted(mistakes, key=lambda mistake: -len(mistake.students))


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
