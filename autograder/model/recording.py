"""A run of a program as a list of changes, and the scenes that they add up to.

A *moment* is a count of events played: 0 is before the first.
"""

from collections.abc import Iterable, Iterator
from itertools import cycle
from operator import add
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from autograder.model.scene import Colour, Item, Scene, Window

Pixels = Annotated[int, Meta(ge=0, le=32767)]
SLEEP = 0.0009  # seconds: frames further apart than this mean that the program slept


class _Event(Struct, frozen=True, array_like=True, gc=False):
    pass


class SetWindow(_Event, tag="window", frozen=True):
    """Opens a window, or changes one that is open."""

    window: int
    title: str
    width: Pixels
    height: Pixels
    background: Colour


class Close(_Event, tag="close", frozen=True):
    window: int


class Put(_Event, tag="put", frozen=True):
    """Adds an item on top, or replaces the one with its id in place."""

    window: int
    item: Item


class Move(_Event, tag="move", frozen=True):
    window: int
    ids: tuple[int, ...]
    dx: float
    dy: float
    line: int = 0  # as Item.line


class Delete(_Event, tag="delete", frozen=True):
    window: int
    ids: tuple[int, ...]


class Restack(_Event, tag="restack", frozen=True):
    """Puts these items just below the item `below`, or on top when that is None."""

    window: int
    ids: tuple[int, ...]
    below: int | None


class Picture(_Event, tag="picture", frozen=True):
    """Sets or replaces the pixels of every image item with this key."""

    key: str
    png: bytes


class Frame(_Event, tag="frame", frozen=True):
    """The screen was updated: the changes before this became visible."""

    time: float


class Printed(_Event, tag="printed", frozen=True):
    time: float
    text: str


class Typed(_Event, tag="typed", frozen=True):
    """A line that input() read, without its newline."""

    time: float
    text: str


class Click(_Event, tag="click", frozen=True):
    time: float
    window: int
    x: int
    y: int


class Key(_Event, tag="key", frozen=True):
    time: float
    window: int
    keysym: str


Drawing = SetWindow | Close | Put | Move | Delete | Restack | Picture
Timed = Frame | Printed | Typed | Click | Key
Event = Drawing | Timed


def apply(scene: Scene, event: Event) -> None:
    """Change `scene` by one event. Like Tk, ignore ids that name nothing."""
    if isinstance(event, Timed):
        scene.time = event.time
    elif isinstance(event, Picture):
        scene.pictures[event.key] = event.png
    elif isinstance(event, SetWindow):
        old = scene.windows.get(event.window)
        items = old.items if old else {}
        scene.windows[event.window] = Window(
            event.window, event.title, event.width, event.height, event.background, items
        )
    elif window := scene.windows.get(event.window):
        _change(window, event)


def apply_all(scene: Scene, events: Iterable[Event]) -> None:
    """As `apply` for each, but a run of moves is added up first: an animation is mostly moves."""
    shifts: dict[tuple[int, tuple[int, ...]], tuple[float, float]] = {}

    def catch_up() -> None:
        for (window, ids), (dx, dy) in shifts.items():
            apply(scene, Move(window, ids, dx, dy))
        shifts.clear()

    for event in events:
        if type(event) is Move:
            dx, dy = shifts.get(key := (event.window, event.ids), (0.0, 0.0))
            shifts[key] = dx + event.dx, dy + event.dy
        elif type(event) is Frame:
            scene.time = event.time
        elif type(event) is Put and event.window in scene.windows:
            if shifts:
                catch_up()
            scene.windows[event.window].items[event.item.id] = event.item
        else:
            apply(scene, event)
    catch_up()


def _change(window: Window, event: Close | Put | Move | Delete | Restack) -> None:
    items = window.items
    if isinstance(event, Put):
        items[event.item.id] = event.item
    elif isinstance(event, Move):
        shifts = cycle((event.dx, event.dy))
        for item in filter(None, map(items.get, event.ids)):
            coords = tuple(map(add, item.coords, shifts))
            items[item.id] = replace(item, coords=coords)
    elif isinstance(event, Delete):
        for item_id in event.ids:
            items.pop(item_id, None)
    elif isinstance(event, Restack):
        lifted = [(key, items.pop(key)) for key in event.ids if key in items]
        order = list(items.items())
        at = list(items).index(event.below) if event.below in items else len(order)
        window.items = dict(order[:at] + lifted + order[at:])
    else:
        window.closed = True


class Recording(Struct):
    events: list[Event] = field(default_factory=list)

    @classmethod
    def still(cls, scene: Scene) -> "Recording":
        """A recording that only shows this scene."""
        events: list[Event] = [Picture(key, png) for key, png in scene.pictures.items()]
        for window in scene.windows.values():
            size = window.width, window.height
            events.append(SetWindow(window.id, window.title, *size, window.background))
            events += [Put(window.id, item) for item in window.items.values()]
            events += [Close(window.id)] * window.closed
        return cls([*events, Frame(scene.time)])

    def scene(self, moment: int | None = None) -> Scene:
        """The scene at a moment; by default, the last."""
        scene = Scene()
        apply_all(scene, self.events[:moment])
        return scene

    def frames(self) -> Iterator[tuple[int, Scene]]:
        """The moment and scene of each screen update. The one Scene is changed in place."""
        scene = Scene()
        for moment, event in enumerate(self.events, start=1):
            apply(scene, event)
            if isinstance(event, Frame):
                yield moment, scene

    def dialogue(self) -> str:
        """The terminal as the user would have seen it."""
        return "".join(
            event.text + "\n" * isinstance(event, Typed)
            for event in self.events
            if isinstance(event, Printed | Typed)
        )
