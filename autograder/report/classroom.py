"""The files of a graded class: a page each, index.html, grades.csv and results.json."""

import json
import re
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from autograder.model.result import Result
from autograder.report.files import Cell, csv_text, file_stem, write_file
from autograder.report.pages import student_page
from autograder.report.summary import Summary, result_thumbnail, summarize
from autograder.report.templating import render
from autograder.report.text import points


class Mistake(NamedTuple):
    step: str  # empty when it kept every step from running
    kind: str
    students: list[Summary]


def write_student(
    out: Path, result: Result, student: str, name: str = "", remarks: Sequence[str] = ()
) -> Summary:
    """Write one student's page and thumbnail under `out`, and return their summary."""
    summary = summarize(result, student, name, remarks)
    write_file(out / summary.page, student_page(result, name or student))
    if picture := result_thumbnail(result):
        summary = replace(summary, thumbnail=f"thumbnails/{file_stem(student)}.svg")
        write_file(out / summary.thumbnail, picture)
    return summary


def write_class(out: Path, lab: str, title: str, summaries: Iterable[Summary]) -> Path:
    """Write the three files about the whole class, and return the path of its page."""
    students = sorted(summaries, key=lambda summary: natural_order(summary.student))
    write_file(out / "results.json", results_json(lab, students))
    write_file(out / "grades.csv", grades_csv(students))
    write_file(out / "index.html", class_page(title, students))
    return out / "index.html"


def natural_order(student: str) -> tuple[str, str]:
    """A sort key that puts s2 before s10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), student.casefold()), student


def results_json(lab: str, summaries: Sequence[Summary]) -> str:
    students = {summary.student: _entry(summary) for summary in summaries}
    return json.dumps({"format": 1, "lab": lab, "students": students}, indent=1) + "\n"


def grades_csv(summaries: Sequence[Summary]) -> str:
    """It opens with a byte order mark only where Excel needs one: when a name is not ASCII."""
    steps = list(_step_points(summaries))
    rows: list[list[Cell]] = [
        ["student", "name", "score", "max_score", *steps, "adjustments", "remarks"]
    ]
    for summary in summaries:
        scores = {step.name: step.score for step in summary.steps}
        remarks = ["grader error"] if summary.total is None else [summary.problem]
        rows.append(
            [
                *(summary.student, summary.name, summary.total, summary.max_score),
                *map(scores.get, steps),
                sum(change.points for change in summary.adjustments) or None,
                "; ".join(filter(None, [*remarks, *summary.remarks])),
            ]
        )
    text = csv_text(rows)
    return text if text.isascii() else "\ufeff" + text


def class_page(title: str, summaries: Sequence[Summary]) -> str:
    totals = [summary.total for summary in summaries if summary.total is not None]
    statuses: dict[str, Counter[str]] = {name: Counter() for name in _step_points(summaries)}
    earned: dict[str, list[float]] = {name: [] for name in statuses}
    for step in (step for summary in summaries for step in summary.steps):
        statuses[step.name][step.status] += 1
        earned[step.name] += [] if step.score is None else [step.score]
    return render(
        "class",
        title=title,
        students=summaries,
        steps=_step_points(summaries),
        statuses=statuses,
        means={name: round(statistics.fmean(got), 1) for name, got in earned.items() if got},
        max_score=max((summary.max_score for summary in summaries), default=0),
        mean=round(statistics.fmean(totals), 1) if totals else None,
        median=round(statistics.median(totals), 1) if totals else None,
        perfect=sum(summary.score == summary.max_score for summary in summaries),
        ungraded=[summary for summary in summaries if summary.total is None],
        adjusted=any(summary.adjustments for summary in summaries),
        mistakes=commonest_mistakes(summaries),
        by_name=lambda steps: {step.name: step for step in steps},
    )


def commonest_mistakes(summaries: Sequence[Summary]) -> list[Mistake]:
    made: dict[tuple[str, str], list[Summary]] = {}
    for summary in summaries:
        if summary.problem and summary.total is not None:
            made.setdefault(("", summary.problem), []).append(summary)
        for step in summary.steps:
            if step.status == "failed" and not summary.problem:
                for kind in step.kinds:
                    made.setdefault((step.name, kind), []).append(summary)
    mistakes = [Mistake(step, kind, students) for (step, kind), students in made.items()]
    return sorted(mistakes, key=lambda mistake: -len(mistake.students))


def _step_points(summaries: Sequence[Summary]) -> dict[str, float]:
    return {step.name: step.max_score for summary in summaries for step in summary.steps}


def _entry(summary: Summary) -> dict[str, object]:
    entry = _scored(summary.score, summary.max_score)
    entry["steps"] = {
        step.name: _scored(step.score, step.max_score) | {"status": step.status}
        for step in summary.steps
    }
    if summary.adjustments:
        entry["adjustments"] = [
            {"label": change.label, "points": points(change.points), "comment": change.comment}
            for change in summary.adjustments
        ]
        entry["total"] = None if summary.total is None else points(summary.total)
    return entry


def _scored(score: float | None, max_score: float) -> dict[str, object]:
    return {"score": None if score is None else points(score), "max_score": points(max_score)}
