"""Tells an animation that never ends from a program that is stuck."""

from itertools import pairwise

from msgspec.structs import replace

from autograder.model.recording import SLEEP, Delete, Frame, Move, Put, Recording
from autograder.model.scene import Item

_LEAST_CHANGES = 100
_LAST_EVENTS = 2000


def is_animation(recording: Recording, limit: str) -> bool:
    """`limit` is the one that stopped the program."""
    if limit in ("drawing_calls", "virtual_seconds"):  # it kept drawing or sleeping to the last
        has_drawn = any(type(event) is Put for event in recording.events)
        return has_drawn and not _repeats_one_shape(recording)
    if limit in ("cpu_seconds", "output_characters", "reply_mb"):
        return sum(type(event) in (Move, Delete) for event in recording.events) >= _LEAST_CHANGES
    return False


def is_growing(recording: Recording) -> bool:
    """Was it only adding new shapes when it was stopped? Then it may just be a large picture."""
    shapes = _last_additions(recording)
    return len({replace(shape, id=0) for shape in shapes}) >= _LEAST_CHANGES


def _repeats_one_shape(recording: Recording) -> bool:
    """As a loop does whose counter never changes. One that sleeps may be blinking."""
    times = [event.time for event in recording.events[-_LAST_EVENTS:] if type(event) is Frame]
    if any(later - earlier > SLEEP for earlier, later in pairwise(times)):
        return False
    shapes = _last_additions(recording)
    return len(shapes) >= _LEAST_CHANGES and len({replace(shape, id=0) for shape in shapes}) <= 4


def _last_additions(recording: Recording) -> list[Item]:
    """The items that its last events drew. None if those also moved or removed any."""
    events = recording.events[-_LAST_EVENTS:]
    if any(type(event) in (Move, Delete) for event in events):
        return []
    return list({event.item.id: event.item for event in events if type(event) is Put}.values())
