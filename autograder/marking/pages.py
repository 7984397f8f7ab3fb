"""Makes marking pages. Each is one file, with the work of its own students and no others."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from autograder.gradebook.rows import StoredMark, is_same_work
from autograder.grading.cache import Cache
from autograder.grading.pool import Handler, Pool
from autograder.marking.anonymous import Hider
from autograder.marking.tasks import Task, alias_of, mark_token, points_of, work_token
from autograder.model.grade import WHOLE_LAB, Student
from autograder.model.lab import Lab
from autograder.model.result import Result
from autograder.report import pages
from autograder.report.glance import result_glance
from autograder.report.templating import render
from autograder.report.text import safe

Entry = dict[str, Any]  # one piece of work, as mark.js reads it


def entries_of(tasks: Sequence[Task], cache: Cache, salt: str | None) -> dict[str, Entry]:
    """By student, made on every core. With a salt, names are hidden."""
    pages.warm_up()
    everyone = [student for task in tasks for student in task.team]
    with Pool(partial(_run_worker, cache, salt, everyone), tasks, None) as pool:
        return dict(pool.results())


def marking_page(
    lab: Lab, marker: str, entries: list[Entry], storage_key: str, taken: list[str]
) -> str:
    """`taken` has the tokens of the marks that the gradebook has had from any page."""
    file = "-".join(filter(None, [lab.name, marker, "marks.csv"]))
    data = {"key": storage_key, "file": file, "entries": entries, "taken": taken}
    return render("mark", title=lab.settings.title, lab=lab.name, marker=marker, data=data)


def _run_worker(
    cache: Cache,
    salt: str | None,
    everyone: list[Student],
    serve: Callable[[Handler[Task, tuple[str, Entry]]], None],
) -> None:
    def handle(task: Task, failure: str) -> tuple[str, Entry]:
        grade, outcome = task.graded
        # If the pictures could not be drawn, the words still stand.
        result = outcome.result if failure else cache.whole_result(outcome)
        student, label = grade.student.id, ", ".join(map(str, task.team))
        hider = Hider([], []) if salt is None else Hider(task.team, everyone)
        if salt is not None:
            student = label = alias_of(student, salt)
            result = hider.result(result)
        steps = [
            {
                "name": step.name,
                "most": step.max_score,
                "automatic": step.score if step.is_scored else None,
                "status": step.status,
                "rubric": list(step.rubric.items()),
            }
            for step in result.steps
        ]
        steps.append({"name": WHOLE_LAB, "most": None, "automatic": 0, "status": "", "rubric": []})
        work = _work_as_html(result, hider.code(grade.repair))
        return grade.student.id, {
            "student": student,
            "label": safe(label),
            "work": work_token(task.placement),
            "remarks": _remarks(task, is_anonymous=salt is not None),
            "steps": steps,
            "marks": {step: _as_shown(stored, task, hider) for step, stored in task.marks.items()},
            "html": work,
        }

    serve(handle)


def _remarks(task: Task, is_anonymous: bool) -> list[str]:
    remarks = [] if is_anonymous else list(task.graded.grade.remarks)
    for stored in task.teammates_marks:
        who = "One member" if is_anonymous else stored.student
        points = points_of(stored.mark, stored.step)
        if points is not None:
            remarks.append(f"{who} has a mark of their own in {stored.step}, {points:g}")
    return list(map(safe, remarks))


def _work_as_html(result: Result, repair: str) -> str:
    return render(
        "mark_work",
        result=result,
        repair=repair,
        seen=result_glance(result),
        replay=result.replay and pages.player_of(result.replay),
        listings=pages.listings_of(result.sources, pages.faults_of(result)),
        link_to=lambda failure: pages.link_to(result.sources, failure.file, failure.line),
    )


def _as_shown(stored: StoredMark, task: Task, hider: Hider) -> dict[str, Any]:
    mark, points = stored.mark, points_of(stored.mark, stored.step)
    assert task.placement.counts
    return {
        "mark": "" if points is None else f"{points:g}",
        "comment": hider.words(mark.comment),
        "ticks": mark.ticks or [],
        "history": [mark_token(stored)],
        "isStale": not is_same_work(stored.version, task.placement.counts.version),
    }
