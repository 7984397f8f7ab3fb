"""The base of every many-part shape."""

from __future__ import annotations

import copy
import itertools
from typing import TYPE_CHECKING, Any, TypeVar

from graphics import GraphicsObject, GraphWin, Point

if TYPE_CHECKING:
    AnyGroup = TypeVar("AnyGroup", bound="Group")

_serial_numbers = itertools.count(1)


class Group(GraphicsObject):
    """Library shapes that draw, move and undraw as one, in one screen update.

    A subclass says what it looks like in `_parts`, and calls `_refresh` when that changes.
    Each canvas item is tagged with the shape's kind, its own tag and the part's name, as in
    ("Frog", "Frog#3", "part:belly"). Tk moves a tag in one call, and checks find shapes by them.
    """

    def __init__(self, center: Point) -> None:
        super().__init__(["fill", "outline", "width"])
        self._x, self._y = center.getX(), center.getY()
        self._items: list[int] = []

    def getCenter(self) -> Point:
        """Return a copy of the centre point."""
        return Point(self._x, self._y)

    def clone(self: AnyGroup) -> AnyGroup:
        """Return a copy that is not drawn."""
        other = copy.copy(self)
        other.canvas, other.id, other._items = None, None, []
        other.config = self.config.copy()
        return other

    def _parts(self, flip: int) -> dict[str, GraphicsObject]:
        """Return new shapes by name, bottom to top, placed around the present centre.

        `flip` is -1 in a window where setCoords has made y grow upward, and otherwise 1.
        """
        raise NotImplementedError

    def _flip(self, window: GraphWin | None) -> int:
        return -1 if window and window.trans and window.trans.yscale > 0 else 1

    def _draw(self, canvas: GraphWin, options: dict[str, Any]) -> str:
        # The library passes this tag to Tk wherever it would pass an item's id.
        tag = f"{self._kind()}#{next(_serial_numbers)}"
        self._items = self._draw_parts(canvas, tag)
        return tag

    def _draw_parts(self, canvas: GraphWin, tag: str) -> list[int]:
        items = []
        kind = self._kind()
        try:
            for name, part in self._parts(self._flip(canvas)).items():
                part.config["tags"] = (kind, tag, f"part:{name}")
                items.append(part._draw(canvas, part.config))
        except Exception:
            # An unknown colour must not leave half a shape behind.
            canvas.delete(*items)
            raise
        return items

    def _kind(self) -> str:
        """The name of the library's class, also for a student's subclass of it."""
        ours = (kind for kind in type(self).__mro__ if kind.__module__.startswith("graphics_ext"))
        return next(ours).__name__

    def _move(self, dx: float, dy: float) -> None:
        self._x, self._y = self._x + dx, self._y + dy

    def _reconfig(self, option: str, setting: Any) -> None:
        self.config[option] = setting
        self._refresh()

    def _refresh(self) -> None:
        """Show the present look, at the same place in the stacking order."""
        canvas = self.canvas
        if not canvas or canvas.isClosed() or self.id is None:
            return
        old = self._items
        self._items = self._draw_parts(canvas, self.id)
        if old:
            canvas.tag_lower(self.id, old[0])
            canvas.delete(*old)
        if canvas.autoflush:
            canvas.update()
