"""`labkit feedback`: gets each student's page to that student alone."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent

from msgspec.structs import replace

from autograder.course.grades import LabGrades
from autograder.course.matching import ends_with_name
from autograder.course.placement import Placement
from autograder.exchange.course_side import open_exchange, publish_page
from autograder.files.archives import zip_of
from autograder.grading.class_report import Graded, render_pages
from autograder.lms.export import lines_of, slots_of
from autograder.lms.grade_sheets import GradeSheet
from autograder.model.result import Failure, Result
from autograder.report.terminal import describe, rubric_lines
from autograder.report.text import points, safe
from autograder.submissions.arrival import latest

Pages = dict[str, bytes]  # by student
Files = dict[str, tuple[str, bytes]]  # by student: a name in the zip, and its contents
_KEPT_BACK = Failure(
    kind="Fails with other inputs",
    message="A check that uses other inputs failed. Its details are kept back for now, because "
    "others can still hand in.",
    hint="Read this step in the handout again, and try other values than its example's.",
)


def without_hidden(result: Result) -> Result:
    """A hidden check's failure gives its inputs and the right answer."""
    steps = []
    for step in result.steps:
        public = [failure for failure in step.failures if not failure.hidden]
        steps.append(
            replace(step, failures=[*public, _KEPT_BACK]) if public != step.failures else step
        )
    return replace(result, steps=steps)


def pages_of(graded: LabGrades, is_early: bool) -> Pages:
    """For everyone who has a total. They are made afresh: reports/ is only for the instructor."""
    ready = [one for one in graded.everyone if not one.grade.hold]
    rendered = render_pages(ready, graded.results.cache, without_hidden if is_early else None)
    pages = {one.grade.student.id: page.encode() for one, page in rendered}
    return {student: pages[student] for student in graded.placements if student in pages}


def send_by_exchange(exchange: Path, lab: str, graded: LabGrades, pages: Pages) -> list[str]:
    """Return those whom it reaches. A page goes under each of their secrets: they may keep one."""
    open_exchange(exchange)
    keys = {
        student: {arrival.secret: arrival.uid for arrival in placement.own if arrival.secret}
        for student, placement in graded.placements.items()
    }
    holders = Counter(secret for secrets in keys.values() for secret in secrets)
    reached = []
    for student, page in pages.items():
        own = {secret: uid for secret, uid in keys[student].items() if holders[secret] == 1}
        for secret in own:
            publish_page(exchange, lab, secret, page, set(own.values()))
        if own:
            reached.append(student)
    return reached


def canvas_files(lab: str, graded: LabGrades, pages: Pages, is_early: bool) -> Files:
    """For Canvas's "Re-upload submissions".

    Canvas shows each file under the name of the student's own attachment, so it is of that type.
    """
    files = {}
    for one in graded.everyone:
        student = one.grade.student.id
        sent = [
            arrival for arrival in graded.placements[student].own if arrival.platform == "canvas"
        ]
        name = latest(sent).source if sent and student in pages else ""
        if name.lower().endswith(".zip"):
            files[student] = name, zip_of({f"{lab}-feedback.html": pages[student]})
        elif name.lower().endswith((".py", ".txt")):
            files[student] = name, _as_comments(one, is_early).encode()
    return files


def moodle_files(lab: str, graded: LabGrades, pages: Pages, worksheet: GradeSheet | None) -> Files:
    """For Moodle's "Upload multiple feedback files in a zip"."""
    if worksheet:
        slots = slots_of(worksheet, lines_of(graded))
        numbers = {student: slot.person.account for student, (slot, _) in slots.items()}
    else:
        numbers = _participants(graded.placements)
    files = {}
    for student, page in pages.items():
        if student in numbers:
            name = graded.placements[student].student.name or student
            name = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
            folder = f"{name}_{numbers[student]}_assignsubmission_file"
            files[student] = f"{folder}/{lab}-feedback.html", page
    return files


def _participants(placements: Mapping[str, Placement]) -> dict[str, str]:
    """The download's numbers, if they are people's: a group's would reach some stranger."""
    numbers, named = {}, set()
    for student, placement in placements.items():
        for arrival in placement.own:
            if arrival.platform == "moodle" and arrival.id.isdigit():
                numbers[student] = arrival.id
                if placement.is_listed and ends_with_name(arrival.name, placement.student.name):
                    named.add(student)
    if 2 * len(named) >= len(numbers):
        return numbers
    return {student: numbers[student] for student in named}


def _as_comments(graded: Graded, is_early: bool) -> str:
    """The page's words, as a Python file that does nothing."""
    grade, result = graded.grade, graded.outcome.result
    result = without_hidden(result) if is_early else result
    blocks = [f"{result.title}: {points(grade.total or 0)} of {points(grade.max_score)}"]
    blocks += [describe(failure) for failure in (result.problem, result.crash) if failure]
    if grade.repair:
        blocks.append(f"Your instructor changed your work before grading it:\n{grade.repair}")
    for step, marked in zip(result.steps, grade.steps, strict=True):
        score = f"{points(step.score)} of {points(step.max_score)}" if step.is_scored else "by hand"
        rubric = rubric_lines(step)
        if marked.ticks is not None:
            boxes = ["[x]" if wanted in marked.ticks else "[ ]" for wanted in step.rubric]
            rubric = [f"{box} {line}" for box, line in zip(boxes, rubric, strict=True)]
        details = "\n".join([*rubric, *map(describe, step.failures)])
        blocks.append(f"{step.name}: {score}\n{indent(details, '    ')}".strip())
    for change in grade.adjustments:
        blocks.append(f"{change.label} ({points(change.points):+})\n{change.comment}".strip())
    blocks += [f"Note: {note}" for note in result.notes]
    return "".join(f"# {line}".rstrip() + "\n" for line in safe("\n\n".join(blocks)).splitlines())
