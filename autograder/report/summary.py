"""The little that the class's files need to know of each student."""

from collections.abc import Sequence

from msgspec import Struct

from autograder.model.recording import Recording
from autograder.model.result import Adjustment, Result, Status
from autograder.report import svg
from autograder.report.files import file_stem
from autograder.report.text import safe, shorten
from autograder.report.timeline import fullest_window, telling_scene

THUMBNAIL_SIDE = 400
_THUMBNAIL_ITEMS, _THUMBNAIL_BYTES = 1000, 100_000


class StepScore(Struct, frozen=True):
    name: str
    score: float | None  # None after a grader error
    max_score: float
    status: Status
    kinds: tuple[str, ...] = ()  # of its failures, each once


class Summary(Struct, frozen=True, kw_only=True):
    student: str
    name: str = ""
    steps: tuple[StepScore, ...]
    score: float | None  # the checks' total; None after a grader error
    max_score: float
    total: float | None  # with the adjustments
    adjustments: tuple[Adjustment, ...] = ()
    problem: str = ""  # the kind of failure that kept every step from running
    grader_error: str = ""  # what the first one said
    remarks: tuple[str, ...] = ()  # for the instructor alone, such as "late"
    notes: tuple[str, ...] = ()  # as on the student's page
    page: str  # relative to the class page, as is the next
    thumbnail: str = ""


def final_total(result: Result) -> float | None:
    """The score with its adjustments, never below zero. A grader error leaves no total."""
    if result.has_grader_error:
        return None
    return max(0.0, round(result.score + sum(change.points for change in result.adjustments), 2))


def summarize(result: Result, student: str, name: str = "", remarks: Sequence[str] = ()) -> Summary:
    broken = [step for step in result.steps if step.status == "grader error"]
    causes = [failure for step in broken for failure in step.failures]
    causes += filter(None, [result.problem])
    return Summary(
        student=student.encode(errors="backslashreplace").decode(),
        name=_brief(name),
        steps=tuple(
            StepScore(
                step.name,
                None if step.status == "grader error" else step.score,
                step.max_score,
                step.status,
                tuple(dict.fromkeys(_brief(failure.kind) for failure in step.failures)),
            )
            for step in result.steps
        ),
        score=None if broken else result.score,
        max_score=result.max_score,
        total=final_total(result),
        adjustments=tuple(result.adjustments),
        problem=_brief(result.problem.kind) if result.problem else "",
        grader_error=_brief(causes[0].message) if broken and causes else "",
        remarks=tuple(map(_brief, remarks)),
        notes=tuple(map(_brief, result.notes[:10])),
        page=f"students/{file_stem(student)}.html",
    )


def result_thumbnail(result: Result) -> str:
    """Of the whole program's run, or else of the latest check that drew something."""
    failures = [failure for step in reversed(result.steps) for failure in step.failures]
    recordings = [result.replay, *(failure.recording for failure in failures)]
    return thumbnail(*filter(None, recordings))


def thumbnail(*recordings: Recording, effort: int = svg.QUICK) -> str:
    """An SVG of the fullest window of the first recording that drew anything; "" if none opened."""
    blank = ""
    for recording in recordings:
        _, scene = telling_scene(recording)
        if not scene.windows:
            continue
        window = fullest_window(scene)
        if svg.is_heavy(window, scene, _THUMBNAIL_ITEMS, _THUMBNAIL_BYTES):
            from autograder.report.raster import Painter, encode

            image = Painter(effort).paint(window, scene.pictures)
            image.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
            return svg.svg_of_pixels(window, encode(image))
        if window.items:
            return svg.svg(scene, window.id)
        blank = blank or svg.svg(scene, window.id)
    return blank


def _brief(text: str) -> str:
    return safe(shorten(text, 400))
