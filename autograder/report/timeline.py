"""Chooses the moments of a recording to show, and paces them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

from autograder.model import recording as events
from autograder.model.recording import Event, Recording
from autograder.model.scene import Scene, Window
from autograder.report.seeking import TIMED, scene_at

T = TypeVar("T")
_INPUTS = {events.Typed, events.Click, events.Key}
LONGEST_WAIT = 1.0  # seconds of replay, as are the next four
_INPUT_WAIT, _ALL_INPUT_WAITS = 0.5, 10.0
_QUICK_FRAME, _ALL_QUICK_FRAMES = 0.08, 4.0
_AT_ONCE = 0.01  # seconds on the program's clock


class Timeline:
    """Every moment at which there was something new to see, with its two times in seconds."""

    def __init__(self, recording: Recording, keep: int | None = None) -> None:
        played = recording.events
        self.keep = len(played) if keep is None else min(max(keep, 0), len(played))
        self.clock: dict[int, float] = {}  # the program's time, by moment
        self.inputs: set[int] = set()
        now = 0.0
        for moment, event in enumerate(played, start=1):
            if type(event) in TIMED:
                now = self.clock[moment] = max(now, event.time)  # type: ignore[union-attr]
                if type(event) in _INPUTS:
                    self.inputs.add(moment)
            elif moment in (self.keep, len(played)) or _is_typing(event, played[moment]):
                self.clock[moment] = now
        if self.keep == 0:
            self.clock = {0: 0.0} | self.clock
        self.shown_at = dict(zip(self.clock, self._pace(), strict=True))  # the replay's time

    def _pace(self) -> Iterator[float]:
        """Shorten long waits, and slow down what happened in no time at all."""
        waits = [min(b - a, LONGEST_WAIT) for a, b in pairwise(self.clock.values())]
        quick = min(_QUICK_FRAME, _ALL_QUICK_FRAMES / max(1, sum(wait < 0.005 for wait in waits)))
        held = min(_INPUT_WAIT, _ALL_INPUT_WAITS / max(1, len(self.inputs)))
        paced = [
            max(wait, held if moment in self.inputs else quick * (wait < 0.005))
            for wait, moment in zip(waits, list(self.clock)[1:], strict=True)
        ]
        return accumulate(paced, initial=0.0)

    def fit_into(self, seconds: float) -> None:
        """Keep the pace of the beginning, where an endless loop shows itself; hurry the rest."""
        steady, length = seconds / 4, max(self.shown_at.values())
        if length > seconds:
            share = (seconds - steady) / (length - steady)
            for moment, at in self.shown_at.items():
                self.shown_at[moment] = min(at, steady + (at - steady) * share)

    def moments(self, most: int) -> list[int]:
        """About `most` moments, evenly spread over the replay, with the kept one and the last."""
        every = list(self.clock)
        if len(every) <= most:
            return every
        chosen = {self.keep, every[-1], *spread(sorted(self.inputs), most // 4)}
        gap = self.shown_at[every[-1]] / max(1, most - len(chosen))
        chosen.update({int(at / gap): moment for moment, at in self.shown_at.items()}.values())
        return sorted(chosen)


def _is_typing(event: Event, following: Event) -> bool:
    """Is a text box filled in just before a click or key, with no screen update between?"""
    return type(event) is events.Put and event.item.widget == "entry" and type(following) in _INPUTS


def spread(values: Sequence[T], most: int) -> Sequence[T]:
    """At most that many of the values, evenly spaced and ending with the last."""
    if len(values) <= most:
        return values
    return [values[(at + 1) * len(values) // most - 1] for at in range(most)]


def crowds(recording: Recording) -> dict[int, int]:
    """How many items there were, at the end and just before each round of deleting."""
    alive: defaultdict[int, set[int]] = defaultdict(set)
    counts = {}
    count, deleting = 0, False
    for moment, event in enumerate(recording.events):
        if type(event) is events.Put:
            ids, deleting = alive[event.window], False
            count += event.item.id not in ids
            ids.add(event.item.id)
        elif type(event) is events.Move:
            deleting = False
        elif type(event) is events.Delete:
            if not deleting:
                counts[moment], deleting = count, True
            count -= len(alive[event.window].intersection(event.ids))
            alive[event.window].difference_update(event.ids)
    return counts | {len(recording.events): count}


def telling_scene(recording: Recording) -> tuple[int, Scene]:
    """The last moment worth showing: earlier, if the drawing has since run off its window."""
    moment = _before_clearing(recording)
    _, scene = last = moment, scene_at(recording, moment)
    while scene.windows and (window := fullest_window(scene)).items:
        sample = [item.center for item in spread(list(window.items.values()), 20)]
        inside = sum(0 <= x <= window.width and 0 <= y <= window.height for x, y in sample)
        if inside * 4 >= len(sample):
            return moment, scene
        scene = scene_at(recording, moment := moment * 2 // 3)
    return last


def before_closing(recording: Recording) -> int:
    """The end, unless the program ended by closing several windows at once: then just before."""
    closings, times = [], []
    for moment in reversed(range(len(recording.events))):
        event = recording.events[moment]
        if type(event) is events.Close:
            closings.append(moment)
        elif type(event) is events.Frame or type(event) is events.Printed:
            times.append(event.time)
            if times[0] - event.time > _AT_ONCE:
                break
        else:
            break
    return closings[-1] if len(closings) > 1 else len(recording.events)


def fullest_window(scene: Scene) -> Window:
    return max(reversed(scene.windows.values()), key=lambda window: len(window.items))


def _before_clearing(recording: Recording) -> int:
    """The end, unless the program cleared most of its drawing away: then just before that."""
    counts = crowds(recording)
    peak = max(counts.values())
    return max(moment for moment, count in counts.items() if count * 4 >= peak)
