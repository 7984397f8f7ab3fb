"""A run at a glance: the final picture of every window, and a strip of earlier moments."""

from typing import NamedTuple

from markupsafe import Markup

from autograder.model.recording import Put, Recording
from autograder.model.result import Result
from autograder.model.scene import Scene, Window
from autograder.report import svg
from autograder.report.moments import differing_moments
from autograder.report.seeking import scene_at, scenes
from autograder.report.text import safe

MOST_WINDOWS = 9
_SIDE, _STRIP_SIDE = 600, 300  # pixels, for a picture of too many shapes
_MOST_ITEMS, _MOST_BYTES = 1000, 100_000


class Shot(NamedTuple):
    label: str
    svg: Markup


class Glance(NamedTuple):
    windows: list[Shot]  # labelled with their titles, in the order opened
    strip: list[Shot]  # labelled with their moments, in order of time
    left_out: int  # windows


def result_glance(result: Result) -> Glance:
    """Of the whole program's run, or else of the latest check that drew something."""
    failures = [failure for step in reversed(result.steps) for failure in step.failures]
    recordings = [result.replay, *(failure.recording for failure in failures)]
    runs = [recording for recording in recordings if recording]
    for recording in runs:
        if any(type(event) is Put for event in recording.events):
            return glance(recording)
    return next((seen for seen in map(glance, runs) if seen.windows), Glance([], [], 0))


def glance(recording: Recording, effort: int = svg.QUICK) -> Glance:
    """It has no windows if the program opened none."""
    final = scene_at(recording)
    fullest = sorted(final.windows.values(), key=lambda window: -len(window.items))[:MOST_WINDOWS]
    windows = [
        Shot(safe(window.title[:200]), _picture(window, final, effort / len(fullest), _SIDE))
        for window in sorted(fullest, key=lambda window: window.id)
    ]
    moments, strip = differing_moments(recording), []
    earlier = scenes(recording, [moment.at for moment in moments])
    for moment, scene in zip(moments, earlier, strict=True):
        picture = _picture(scene.windows[moment.window], scene, effort, _STRIP_SIDE)
        strip.append(Shot(moment.label, picture))
    return Glance(windows, strip, len(final.windows) - len(windows))


def _picture(window: Window, scene: Scene, effort: float, side: int) -> Markup:
    if not svg.is_heavy(window, scene, _MOST_ITEMS, _MOST_BYTES):
        return Markup(svg.svg(scene, window.id))
    from autograder.report.raster import Painter, encode

    image = Painter(effort).paint(window, scene.pictures)
    image.thumbnail((side, side))
    return Markup(svg.svg_of_pixels(window, encode(image)))
