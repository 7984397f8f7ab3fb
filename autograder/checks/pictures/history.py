"""What a window has shown over time: the texts written in it, and how a shape has moved."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from autograder.checks.pictures.figures import leaves_ink
from autograder.checks.pictures.geometry import Spot
from autograder.model.recording import Delete, Move, Put, Recording, Timed
from autograder.model.scene import Item

_MOST_UNDRAWN = 50  # of one look; only the latest are tried when such a shape appears


@dataclass(frozen=True)
class Movement:
    dx: float
    dy: float
    moment: int
    time: float
    line: int  # of the program


def texts_since(recording: Recording, window: int, since: int) -> list[str]:
    """The words of each text drawn or set after this moment, in order."""
    return [
        event.item.text
        for event in recording.events[since:]
        if isinstance(event, Put)
        and event.window == window
        and event.item.type == "text"
        and leaves_ink(event.item)
    ]


@dataclass(eq=False)
class _Track:
    """One shape, through all the canvas items that have shown it."""

    item: Item
    center: Spot
    moves: list[Movement] = field(default_factory=list)

    def move(self, movement: Movement) -> None:
        if movement.dx or movement.dy:
            self.center = self.center[0] + movement.dx, self.center[1] + movement.dy
            self.moves.append(movement)


def moves_of(recording: Recording, window: int, item_id: int) -> list[Movement]:
    """Each move of an item. One that is undrawn and drawn again elsewhere has moved too."""
    tracks: dict[int, _Track] = {}
    undrawn: dict[object, list[_Track]] = defaultdict(list)
    time = 0.0
    for moment, event in enumerate(recording.events, 1):
        if isinstance(event, Timed):
            time = event.time
        elif isinstance(event, Move) and event.window == window:
            for moved in tracks.keys() & event.ids:
                tracks[moved].move(Movement(event.dx, event.dy, moment, time, event.line))
        elif isinstance(event, Delete) and event.window == window:
            for deleted in sorted(tracks.keys() & event.ids):
                undrawn[_look(tracks[deleted].item)].append(tracks[deleted])
        elif isinstance(event, Put) and event.window == window:
            item = event.item
            track = tracks.get(item.id) or _continued(item, undrawn[_look(item)])
            dx, dy = item.center[0] - track.center[0], item.center[1] - track.center[1]
            track.move(Movement(round(dx, 6), round(dy, 6), moment, time, item.line))
            tracks[item.id], track.item = track, item
    return tracks[item_id].moves if item_id in tracks else []


def _look(item: Item) -> object:
    """What stays the same when a shape is drawn again. The middle tag is only a serial number."""
    return item.type, item.fill, item.outline, item.tags[::2]


def _continued(item: Item, undrawn: list[_Track]) -> _Track:
    """Take the undrawn shape that this new item most likely is, or begin a new track."""
    alike = [track for track in undrawn[-_MOST_UNDRAWN:] if _is_same_size(track.item, item)]
    if not alike:
        return _Track(item, item.center)
    track = min(
        alike, key=lambda it: (it.item.tags != item.tags, math.dist(it.center, item.center))
    )
    undrawn.remove(track)
    return track


def _is_same_size(one: Item, other: Item) -> bool:
    sizes = [(item.box[2] - item.box[0], item.box[3] - item.box[1]) for item in (one, other)]
    return math.dist(*sizes) <= 2  # setCoords rounds each corner
