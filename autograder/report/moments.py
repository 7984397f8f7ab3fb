"""Finds the moments of a run that show what its final pictures do not."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from autograder.model import recording as events
from autograder.model.recording import SLEEP, Recording
from autograder.model.scene import Window
from autograder.report.seeking import TIMED, scenes
from autograder.report.timeline import spread
from autograder.report.visible import visible_items

MOST_MOMENTS = 3
_TRIED = 6  # of each sort of moment
_MOVES = 100  # count as a pause, in an animation that never sleeps
_PLACES = 6  # across a window, and down it
_INPUTS = {events.Click: "click", events.Key: "key", events.Typed: "answer"}


class Moment(NamedTuple):
    at: int
    window: int
    label: str


class _Pause(NamedTuple):
    at: int
    time: float
    seconds: float  # endless while it waits for input
    drawn: int  # items added or changed since the pause before
    before: str = ""  # the input that ended it

    def label(self) -> str:
        if self.before:
            return f"before {self.before}"
        return f"at {self.time:.2f} s" if 0.005 < self.time < 1 else f"at {self.time:.1f} s"


class _Content(NamedTuple):
    """What can be seen in a window, told three ways, from the coarsest to the finest."""

    origins: set[object]  # the lines of code that drew it, and roughly how large
    looks: set[object]
    places: set[object]


def differing_moments(recording: Recording) -> list[Moment]:
    """In order of time. A drawing that only grows has none: its final picture shows it all."""
    labels = _moments_to_try(recording)
    if not labels:
        return []
    tried, end = sorted(labels), len(recording.events)
    contents, shown = {}, _Content(set(), set(), set())
    for at, scene in zip([*tried, end], scenes(recording, [*tried, end]), strict=True):
        for window in scene.windows.values():
            if at == end:
                _add(shown, _content(window))
            elif window.items and not window.closed:
                contents[Moment(at, window.id, labels[at])] = _content(window)
    chosen: list[Moment] = []
    while contents and len(chosen) < MOST_MOMENTS:
        news = {moment: _news(content, shown) for moment, content in contents.items()}
        best = max(news, key=lambda moment: (news[moment], len(contents[moment].places)))
        if not news[best]:
            break
        chosen.append(best)
        _add(shown, contents.pop(best))
    return sorted(chosen)


def _content(window: Window) -> _Content:
    content = _Content(set(), {window.background}, set())
    for item, (left, top, right, bottom) in visible_items(window):
        size = round(right - left), round(bottom - top)
        look = item.type, item.fill, item.outline, item.text, item.image, size
        column = (left + right) / 2 * _PLACES // (window.width or 1)
        row = (top + bottom) / 2 * _PLACES // (window.height or 1)
        content.origins.add((item.type, item.line, max(size).bit_length()))
        content.looks.add(look)
        content.places.add((look, column, row))
    return content


def _news(content: _Content, shown: _Content) -> float:
    """A few new things count for more than a crowd of old ones that have moved."""
    origins, looks, places = (len(own - old) for own, old in zip(content, shown, strict=True))
    return 20 * math.log1p(origins) + 3 * math.log1p(looks) + math.log1p(places)


def _add(shown: _Content, content: _Content) -> None:
    for old, own in zip(shown, content, strict=True):
        old.update(own)


def _moments_to_try(recording: Recording) -> dict[int, str]:
    """A few dozen at most, with their labels: looking at every frame would slow grading down."""
    pauses = list(_pauses(recording))
    longest = sorted(pauses, key=lambda pause: -pause.seconds)[:_TRIED]
    busiest = sorted(pauses, key=lambda pause: -pause.drawn)[: 2 * _TRIED]
    # Whatever leaves the window for good does so early in a long run.
    early = [pauses[len(pauses) >> halvings] for halvings in range(3, len(pauses).bit_length())]
    asking = [pause for pause in pauses if pause.seconds == math.inf]
    wanted = [*longest, *early, *spread(pauses, _TRIED), *spread(asking, 2 * _TRIED)]
    wanted += [pause for pause in busiest if pause.drawn]
    return {pause.at: pause.label() for pause in sorted(wanted, key=lambda pause: pause.seconds)}


def _pauses(recording: Recording) -> Iterator[_Pause]:
    """Where the program slept or took input, or turned from drawing to erasing or moving."""
    inputs: Counter[str] = Counter()
    now, updated_at = 0.0, 0  # the time and the moment of the last update of the screen
    paused_at = changed_at = drawn = moves = 0  # the last two count since the last pause
    for at, event in enumerate(recording.events):
        kind = type(event)
        if kind in TIMED:
            time: float = event.time  # type: ignore[union-attr]
            pause = None
            if kind in _INPUTS:
                name = _INPUTS[kind]
                inputs[name] += 1
                pause = _Pause(at, now, math.inf, drawn, f"{name} {inputs[name]}")
            elif time - now > SLEEP or moves > _MOVES:
                pause = _Pause(updated_at, now, time - now, drawn)
            if pause and changed_at > paused_at:
                yield pause
                paused_at, drawn, moves = pause.at, 0, 0
            now, updated_at = time, at + 1
            continue
        if drawn and kind in (events.Delete, events.Move):
            yield _Pause(at, now, 0, drawn)
            paused_at, drawn = at, 0
        changed_at = at + 1
        drawn += kind is events.Put
        moves += kind is events.Move
