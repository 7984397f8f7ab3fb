"""A board of square cells."""

from __future__ import annotations

import copy
import math
from collections.abc import Mapping
from typing import Any

from graphics import (
    Entry,
    GraphicsError,
    GraphicsObject,
    GraphWin,
    Image,
    Line,
    Point,
    Polygon,
    Rectangle,
    Text,
)
from graphics_ext.group import Group

Cell = tuple[int, int]
_Slot = tuple[Cell, str]  # a cell's "fill" or its "shape"


class _Stamp:
    """A shape as it was when it was placed."""

    def __init__(self, shape: GraphicsObject) -> None:
        if not hasattr(shape, "_draw"):
            raise GraphicsError(f"A cell can hold a shape, such as a Circle, but not {shape!r}")
        self.original = shape
        self.state = vars(shape) | {"config": dict(shape.config)}
        self.duplicate = _duplicate(shape)


class Grid(Group):
    """Rows and columns of squares around `center`. A cell is (row, column); (0, 0) is top left.

    A cell can have a colour and a shape. Only the cells that change are drawn again.
    """

    def __init__(self, center: Point, rows: int, columns: int, cell_size: float) -> None:
        if not all(isinstance(count, int) and count > 0 for count in (rows, columns)):
            raise GraphicsError("A grid needs a whole number of rows and of columns, from 1 up")
        if not cell_size > 0:
            raise GraphicsError("A grid's cell size must be more than 0")
        super().__init__(center)
        self._rows, self._columns, self._size = rows, columns, cell_size
        self._contents: dict[_Slot, str | _Stamp] = {}
        self._drawn: dict[_Slot, list[int]] = {}
        self.config.update(fill="#f3f8e8", outline="#c3d6a4")

    def __repr__(self) -> str:
        return f"Grid({self.getCenter()}, {self._rows}, {self._columns}, {self._size})"

    def getRows(self) -> int:
        """Return the number of rows."""
        return self._rows

    def getColumns(self) -> int:
        """Return the number of columns."""
        return self._columns

    def getCellSize(self) -> float:
        """Return the length of a cell's side."""
        return self._size

    def cellToPoint(self, cell: Cell) -> Point:
        """Return the Point at the centre of a cell."""
        row, column = self._checked(cell)
        return self._point(row + 0.5, column + 0.5)

    def pointToCell(self, point: Point | None) -> Cell | None:
        """Return the cell that a Point is in. Off the grid, or for no click, return None."""
        if point is None:
            return None
        down = (point.getY() - self._y) * self._flip(self.canvas)
        row = math.floor(down / self._size + self._rows / 2)
        column = math.floor((point.getX() - self._x) / self._size + self._columns / 2)
        return (row, column) if 0 <= row < self._rows and 0 <= column < self._columns else None

    def setCellFill(self, cell: Cell, color: str) -> None:
        """Colour one cell, behind any shape in it. The colour "" takes its colour away."""
        if not isinstance(color, str):
            raise GraphicsError(f"{color!r} is not a colour. Use place to put a shape in a cell")
        self._change({(self._checked(cell), "fill"): color or None})

    def getCellFill(self, cell: Cell) -> str:
        """Return a cell's own colour, or "" if it has none."""
        return str(self._contents.get((self._checked(cell), "fill"), ""))

    def place(self, cell: Cell, shape: GraphicsObject) -> None:
        """Show a copy of a shape in the middle of a cell, in place of any shape that was there."""
        self._change({(self._checked(cell), "shape"): _Stamp(shape)})

    def getShape(self, cell: Cell) -> GraphicsObject | None:
        """Return the shape that was placed in a cell, or None."""
        stamp = self._contents.get((self._checked(cell), "shape"))
        return stamp.original if isinstance(stamp, _Stamp) else None

    def clearCell(self, cell: Cell) -> None:
        """Take away a cell's colour and its shape."""
        self._change({(self._checked(cell), layer): None for layer in ("fill", "shape")})

    def clear(self) -> None:
        """Empty every cell."""
        self.show({})

    def show(self, cells: Mapping[Cell, str | GraphicsObject]) -> None:
        """Give each cell of a dict its colour or shape, and empty all the others, at once."""
        if not isinstance(cells, Mapping):
            raise GraphicsError("show needs a dict, with a colour or a shape for each cell in it")
        wanted: dict[_Slot, str | _Stamp | None] = dict.fromkeys(self._contents)
        stamps: dict[int, _Stamp] = {}
        for cell, look in cells.items():
            if isinstance(look, str):
                wanted[self._checked(cell), "fill"] = look or None
            else:
                if id(look) not in stamps:
                    stamps[id(look)] = _Stamp(look)
                wanted[self._checked(cell), "shape"] = stamps[id(look)]
        self._change(wanted)

    def clone(self) -> Grid:
        """Return a copy, with the same things in its cells, that is not drawn."""
        other = super().clone()
        other._contents, other._drawn = dict(self._contents), {}
        return other

    def move(self, dx: float, dy: float) -> None:
        """Move the grid and everything in it."""
        if canvas := self._open_window():
            scale = canvas.trans
            shift = (dx / scale.xscale, -dy / scale.yscale) if scale else (dx, dy)
            for item in self._cell_items():
                canvas.move(item, *shift)
        super().move(dx, dy)

    def undraw(self) -> None:
        """Hide the grid and everything in it. The cells keep their contents."""
        if canvas := self._open_window():
            canvas.delete(*self._cell_items())
        self._drawn = {}
        super().undraw()

    def _checked(self, cell: Cell) -> Cell:
        match cell:
            case (int(row), int(column)):
                if 0 <= row < self._rows and 0 <= column < self._columns:
                    return row, column
                last = self._rows - 1, self._columns - 1
                raise GraphicsError(f"{cell!r} is off the grid, which goes from (0, 0) to {last}")
        raise GraphicsError(f"A cell is two whole numbers, (row, column), not {cell!r}")

    def _point(self, row: float, column: float) -> Point:
        down = (row - self._rows / 2) * self._size * self._flip(self.canvas)
        return Point(self._x + (column - self._columns / 2) * self._size, self._y + down)

    def _open_window(self) -> GraphWin | None:
        return self.canvas if self.canvas and not self.canvas.isClosed() else None

    def _cell_items(self) -> list[int]:
        return [item for items in self._drawn.values() for item in items]

    def _parts(self, flip: int) -> dict[str, GraphicsObject]:
        rows, columns, point = self._rows, self._columns, self._point
        parts: dict[str, GraphicsObject] = {"board": Rectangle(point(0, 0), point(rows, columns))}
        parts |= {f"row {at}": Line(point(at, 0), point(at, columns)) for at in range(1, rows)}
        parts |= {f"column {at}": Line(point(0, at), point(rows, at)) for at in range(1, columns)}
        parts["border"] = Rectangle(point(0, 0), point(rows, columns))
        for index, part in enumerate(parts.values()):
            part.config.update(self._style(index))
        return parts

    def _style(self, index: int) -> dict[str, Any]:
        """The options of a part: the first is the board, the last the border, the rest lines."""
        if index == 0:
            return {"fill": self.config["fill"], "outline": ""}
        is_border = index == self._rows + self._columns - 1
        ink = "outline" if is_border else "fill"
        return {ink: self.config["outline"], "width": self.config["width"]}

    def _draw(self, canvas: GraphWin, options: dict[str, Any]) -> str:
        tag = super()._draw(canvas, options)
        self._drawn = {}
        try:
            for slot, content in self._contents.items():
                self._drawn[slot] = self._draw_cell(canvas, slot[0], content)
        except Exception:
            # An unknown colour must not leave half a grid behind.
            canvas.delete(tag, *self._cell_items())
            raise
        return tag

    def _draw_cell(self, canvas: GraphWin, cell: Cell, content: str | _Stamp) -> list[int]:
        """Colours go under the lines and shapes under the border, so later drawings stay on top."""
        row, column = cell
        shape: GraphicsObject
        if isinstance(content, str):
            shape = Rectangle(self._point(row, column), self._point(row + 1, column + 1))
            shape.config.update(fill=content, outline="")
            ceiling = self._items[1]
        else:
            shape = _duplicate(content.duplicate)
            here, there = _middle(shape), self.cellToPoint(cell)
            shape._move(there.x - here.x, there.y - here.y)
            ceiling = self._items[-1]
        drawn = shape._draw(canvas, shape.config)
        items = list(canvas.find_withtag(drawn))
        if items:
            canvas.tag_lower(drawn, ceiling)
        return items

    def _change(self, wanted: Mapping[_Slot, str | _Stamp | None]) -> None:
        canvas = self._open_window()
        changes = {
            slot: new for slot, new in wanted.items() if not _same(self._contents.get(slot), new)
        }
        for slot, new in changes.items():
            if canvas:
                items = self._draw_cell(canvas, slot[0], new) if new else []
                if old := self._drawn.get(slot):
                    canvas.delete(*old)
                self._drawn[slot] = items
            if new:
                self._contents[slot] = new
            else:
                del self._contents[slot]
        if changes and canvas and canvas.autoflush:
            canvas.update()

    def _refresh(self) -> None:
        if canvas := self._open_window():
            for index, item in enumerate(self._items):
                canvas.itemconfig(item, self._style(index))
            if canvas.autoflush:
                canvas.update()


def _same(old: str | _Stamp | None, new: str | _Stamp | None) -> bool:
    if isinstance(old, _Stamp) and isinstance(new, _Stamp):
        return old.original is new.original and old.state == new.state
    return old == new


def _duplicate(shape: GraphicsObject) -> GraphicsObject:
    if not isinstance(shape, Image):
        return shape.clone()
    # Image.clone copies the pixels, and the library keeps each drawn copy in memory.
    other = copy.copy(shape)
    vars(other)["anchor"] = shape.getAnchor()
    return other


def _middle(shape: Any) -> Point:
    if isinstance(shape, Polygon):
        xs, ys = zip(*((point.x, point.y) for point in shape.getPoints()), strict=True)
        return Point((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
    if isinstance(shape, Text | Image | Entry):
        return shape.getAnchor()
    return shape if isinstance(shape, Point) else shape.getCenter()
