"""What a check sees of the student's windows."""

from collections.abc import Iterator
from dataclasses import dataclass

from autograder.checks.connection import Connection
from autograder.model.scene import Box, Item, Window
from autograder.runner.values import Remote


@dataclass(frozen=True)
class Shape:
    """A graphics_ext shape as it is on the screen."""

    tag: str  # equal to the shape's `id` attribute
    parts: dict[str, Item]

    @property
    def box(self) -> Box:
        lefts, tops, rights, bottoms = zip(*(part.box for part in self.parts.values()), strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    @property
    def center(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def line(self) -> int:
        return next(iter(self.parts.values())).line


class View:
    """What a window shows. It follows the program, and can be passed to the student's functions."""

    def __init__(self, connection: Connection, window_id: int, frame: Window | None = None) -> None:
        self._connection, self.id, self._frame = connection, window_id, frame
        self.remote: Remote | None = None

    def __repr__(self) -> str:
        return "window"

    def __deepcopy__(self, memo: object) -> "View":
        return self

    @property
    def _window(self) -> Window:
        window = self._frame or self._connection.scene.windows.get(self.id)
        return window or Window(self.id, "", 0, 0, "#000000", closed=True)

    @property
    def width(self) -> int:
        return self._window.width

    @property
    def height(self) -> int:
        return self._window.height

    @property
    def title(self) -> str:
        return self._window.title

    @property
    def background(self) -> str:
        return self._window.background

    @property
    def closed(self) -> bool:
        return self._window.closed

    @property
    def items(self) -> list[Item]:
        """Everything that leaves ink, from bottom to top."""
        return [item for item in self._window.items.values() if leaves_ink(item)]

    @property
    def texts(self) -> list[Item]:
        return [item for item in self.items if item.type == "text"]

    @property
    def text_boxes(self) -> list[Item]:
        return [item for item in self.items if item.widget == "entry"]

    def shapes(self, kind: str) -> list[Shape]:
        """The drawn graphics_ext shapes of one kind, such as "Frog", from bottom to top."""
        found: dict[str, dict[str, Item]] = {}
        for item in self._window.items.values():
            if len(item.tags) == 3 and item.tags[0] == kind:
                found.setdefault(item.tags[1], {})[item.tags[2].removeprefix("part:")] = item
        return [Shape(tag, parts) for tag, parts in found.items()]

    def frames(self, since: int = 0) -> Iterator[tuple[int, float, "View"]]:
        """The moment, time and view of each screen update. Read each view before the next."""
        for moment, scene in self._connection.recording.frames():
            if moment > since and (window := scene.windows.get(self.id)):
                yield moment, scene.time, View(self._connection, self.id, window)


def leaves_ink(item: Item) -> bool:
    if item.type == "text":
        return bool(item.fill and item.text.strip()) and not item.hidden
    return bool(item.fill or item.outline or item.type in ("image", "window")) and not item.hidden
