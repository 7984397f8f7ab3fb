"""The small picture that stands for a student's work in a gallery."""

from autograder.model.recording import Recording
from autograder.model.result import Result
from autograder.report import svg
from autograder.report.timeline import fullest_window, telling_scene

THUMBNAIL_SIDE = 400
_THUMBNAIL_ITEMS, _THUMBNAIL_BYTES = 1000, 100_000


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
