"""Chooses the moments of a recording to show, paces them, and skips quickly between them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

from autograder.model import recording as events
from autograder.model.recording import Drawing, Event, Recording, apply
from autograder.model.scene import Scene

T = TypeVar("T")
_TIMED = {events.Frame, events.Printed, events.Typed, events.Click, events.Key}
_INPUTS = {events.Typed, events.Click, events.Key}
LONGEST_WAIT = 1.0  # seconds of replay, as are the next four
_INPUT_WAIT, _ALL_INPUT_WAITS = 0.5, 10.0
_QUICK_FRAME, _ALL_QUICK_FRAMES = 0.08, 4.0


class Timeline:
    """Every moment at which there was something new to see, with its two times in seconds."""

    def __init__(self, recording: Recording, keep: int | None = None) -> None:
        played = recording.events
        self.keep = len(played) if keep is None else min(max(keep, 0), len(played))
        self.clock: dict[int, float] = {}  # the program's time, by moment
        self.inputs: set[int] = set()
        now = 0.0
        for moment, event in enumerate(played, start=1):
            if type(event) in _TIMED:
                now = self.clock[moment] = max(now, event.time)  # type: ignore[union-attr]
                if type(event) in _INPUTS:
                    self.inputs.add(moment)
            elif moment in (self.keep, len(played)):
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

    def moments(self, most: int) -> list[int]:
        """About `most` moments, evenly spread over the replay, with the kept one and the last."""
        every = list(self.clock)
        if len(every) <= most:
            return every
        chosen = {self.keep, every[-1], *spread(sorted(self.inputs), most // 4)}
        gap = self.shown_at[every[-1]] / max(1, most - len(chosen))
        chosen.update({int(at / gap): moment for moment, at in self.shown_at.items()}.values())
        return sorted(chosen)


def spread(values: Sequence[T], most: int) -> Sequence[T]:
    """At most that many of the values, evenly spaced and ending with the last."""
    if len(values) <= most:
        return values
    return [values[(at + 1) * len(values) // most - 1] for at in range(most)]


class _NetChange:
    """Adds up what happens in one window, so that only the net change need be played."""

    def __init__(self, window: int) -> None:
        self.window = window
        self.shown: set[int] = set()
        self.puts: dict[int, events.Put] = {}
        self.deleted: list[int] = []
        self.group_moves: dict[tuple[int, ...], complex] = {}
        self.item_moves: dict[int, complex] = {}
        self.line = 0

    def settle(self) -> None:
        for ids, shift in self.group_moves.items():
            for item_id in ids:
                self.item_moves[item_id] = self.item_moves.get(item_id, 0) + shift
        self.group_moves.clear()

    def delete(self, ids: tuple[int, ...]) -> None:
        for item_id in ids:
            self.puts.pop(item_id, None)
            if item_id in self.shown:
                self.shown.remove(item_id)
                self.deleted.append(item_id)

    def take(self) -> list[Drawing]:
        self.settle()
        self.shown.update(self.puts)
        together: dict[complex, list[int]] = {}
        for item_id, shift in self.item_moves.items():
            if item_id in self.shown:
                together.setdefault(shift, []).append(item_id)
        net: list[Drawing] = []
        if self.deleted:
            net.append(events.Delete(self.window, tuple(self.deleted)))
        net += self.puts.values()
        for shift, ids in together.items():
            net.append(events.Move(self.window, tuple(ids), shift.real, shift.imag, self.line))
        self.puts, self.deleted, self.item_moves = {}, [], {}
        return net


def net_changes(played: list[Event], moments: Iterable[int]) -> Iterator[list[Drawing]]:
    """For each moment, a short list of events with the effect of all since the one before."""
    windows: dict[int, _NetChange] = {}
    for start, end in pairwise([0, *moments]):
        net: list[Drawing] = []
        pictures: dict[str, Drawing] = {}
        touched: dict[int, _NetChange] = {}
        for event in played[start:end]:
            if type(event) in _TIMED:
                continue
            if type(event) is events.Picture:
                pictures[event.key] = event
                continue
            number: int = event.window  # type: ignore[union-attr]
            if type(event) is events.SetWindow:
                windows.setdefault(number, _NetChange(number))
            if (change := windows.get(number)) is None:
                continue
            touched[number] = change
            if type(event) is events.Move:
                moves, change.line = change.group_moves, event.line
                moves[event.ids] = moves.get(event.ids, 0) + complex(event.dx, event.dy)
            elif type(event) is events.Put:
                if change.group_moves:
                    change.settle()
                change.item_moves.pop(event.item.id, None)
                change.puts[event.item.id] = event
            elif type(event) is events.Delete:
                change.delete(event.ids)
            elif type(event) is events.Restack:
                net += [*change.take(), event]
            elif isinstance(event, events.SetWindow | events.Close):
                net.append(event)
        for change in touched.values():
            net += change.take()
        yield [*pictures.values(), *net]


def scenes(recording: Recording, moments: Iterable[int]) -> Iterator[Scene]:
    """The scene at each moment, as Recording.scene gives it but for the time, and much sooner.

    The one Scene is changed in place.
    """
    scene = Scene()
    for changes in net_changes(recording.events, moments):
        for event in changes:
            if type(event) is events.Put:  # by far the commonest
                scene.windows[event.window].items[event.item.id] = event.item
            else:
                apply(scene, event)
        yield scene


def scene_at(recording: Recording, moment: int | None = None) -> Scene:
    return next(scenes(recording, [len(recording.events) if moment is None else moment]))


def crowds(recording: Recording) -> dict[int, int]:
    """How many items there were, at the end and just before each round of deleting."""
    alive: set[tuple[int, int]] = set()
    counts = {}
    deleting = False
    for moment, event in enumerate(recording.events):
        if type(event) is events.Put:
            alive.add((event.window, event.item.id))
            deleting = False
        elif type(event) is events.Move:
            deleting = False
        elif type(event) is events.Delete:
            if not deleting:
                counts[moment], deleting = len(alive), True
            alive.difference_update([(event.window, item_id) for item_id in event.ids])
    return counts | {len(recording.events): len(alive)}


def telling_moment(recording: Recording) -> int:
    """The end, unless the program cleared most of its drawing away: then just before that."""
    counts = crowds(recording)
    peak = max(counts.values())
    return max(moment for moment, count in counts.items() if count * 4 >= peak)
