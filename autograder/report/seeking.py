"""Skips through a recording by adding up its changes, which is far quicker than playing them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import get_args

from autograder.model import recording as events
from autograder.model.recording import Drawing, Event, Recording, apply
from autograder.model.scene import Scene

TIMED = set(get_args(events.Timed))


class _NetChange:
    """Adds up what happens in one window, so that only the net change need be played."""

    def __init__(self, window: int) -> None:
        self.window = window
        self.order: dict[int, None] = {}  # bottom to top
        self.restacked = False
        self.added: set[int] = set()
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

    def put(self, event: events.Put) -> None:
        item_id = event.item.id
        if self.group_moves:
            self.settle()
        self.item_moves.pop(item_id, None)
        self.puts[item_id] = event
        if item_id not in self.order:
            self.order[item_id] = None
            self.added.add(item_id)

    def delete(self, ids: tuple[int, ...]) -> None:
        for item_id in ids:
            if item_id in self.order:
                del self.order[item_id]
                self.puts.pop(item_id, None)
                if item_id not in self.added:
                    self.deleted.append(item_id)

    def restack(self, event: events.Restack) -> None:
        lifted = {
            item_id: self.order.pop(item_id) for item_id in event.ids if item_id in self.order
        }
        if event.below in self.order:
            order = list(self.order)
            at = order.index(event.below)
            self.order = dict.fromkeys([*order[:at], *lifted, *order[at:]])
        else:
            self.order.update(lifted)
        self.restacked = True

    def take(self) -> list[Drawing]:
        self.settle()
        together: dict[complex, list[int]] = {}
        for item_id, shift in self.item_moves.items():
            if item_id in self.order:
                together.setdefault(shift, []).append(item_id)
        net: list[Drawing] = []
        if self.deleted:
            net.append(events.Delete(self.window, tuple(self.deleted)))
        net += self.puts.values()
        for shift, ids in together.items():
            net.append(events.Move(self.window, tuple(ids), shift.real, shift.imag, self.line))
        if self.restacked:
            net.append(events.Restack(self.window, tuple(self.order), None))
        self.puts, self.deleted, self.item_moves = {}, [], {}
        self.added, self.restacked = set(), False
        return net


def net_changes(played: list[Event], moments: Iterable[int]) -> Iterator[list[Drawing]]:
    """For each moment, a short list of events with the effect of all since the one before."""
    windows: dict[int, _NetChange] = {}
    for start, end in pairwise([0, *moments]):
        net: list[Drawing] = []
        pictures: dict[str, Drawing] = {}
        touched: dict[int, _NetChange] = {}
        for event in played[start:end]:
            if type(event) in TIMED:
                continue
            if type(event) is events.Picture:
                pictures[event.key] = event
                continue
            number: int = event.window  # type: ignore[union-attr]
            if type(event) is events.SetWindow and number not in windows:
                windows[number] = _NetChange(number)
            if (change := windows.get(number)) is None:
                continue
            touched[number] = change
            if type(event) is events.Move:
                moves, change.line = change.group_moves, event.line
                moves[event.ids] = moves.get(event.ids, 0) + complex(event.dx, event.dy)
            elif type(event) is events.Put:
                change.put(event)
            elif type(event) is events.Delete:
                change.delete(event.ids)
            elif type(event) is events.Restack:
                change.restack(event)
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
