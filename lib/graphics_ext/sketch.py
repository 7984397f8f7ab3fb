"""A shorthand for drawing a character from ovals, polygons and lines."""

from __future__ import annotations

from typing import Any

from graphics import GraphicsObject, GraphWin, Point

Spot = tuple[float, float]


class _Part(GraphicsObject):
    """One canvas item. It holds plain numbers, as the library's Points are slow to make."""

    def __init__(self, kind: str, spots: list[Spot], config: dict[str, Any]) -> None:
        self._kind, self._spots, self.config = kind, spots, config

    def _draw(self, canvas: GraphWin, options: dict[str, Any]) -> int:
        pixels: list[float] = []
        for x, y in self._spots:
            pixels += canvas.toScreen(x, y)
        item: int = getattr(canvas, f"create_{self._kind}")(*pixels, options)
        return item


class Sketch:
    """Collects named parts. Positions are in units of `size` from the centre, with y downward."""

    def __init__(self, center: Point, size: float, flip: int, outline: str, width: float) -> None:
        self.parts: dict[str, GraphicsObject] = {}
        self._center, self._size, self._flip = center, size, flip
        self._outline, self._width = outline, width

    def point(self, x: float, y: float) -> Point:
        return Point(*self._placed([(x, y)])[0])

    def oval(self, name: str, at: Spot, rx: float, ry: float, fill: str, edge: bool = True) -> None:
        x, y = at
        corners = self._placed([(x - rx, y - ry), (x + rx, y + ry)])
        self.parts[name] = _Part("oval", corners, self._filled(fill, edge))

    def polygon(self, name: str, spots: list[Spot], fill: str, edge: bool = True) -> None:
        self.parts[name] = _Part("polygon", self._placed(spots), self._filled(fill, edge))

    def line(self, name: str, start: Spot, end: Spot, color: str = "", width: float = 0) -> None:
        config = {"fill": color or self._outline, "width": width or self._width}
        self.parts[name] = _Part("line", self._placed([start, end]), config)

    def _placed(self, spots: list[Spot]) -> list[Spot]:
        """The spots in the window's coordinates."""
        center, across, down = self._center, self._size, self._size * self._flip
        return [(center.x + x * across, center.y + y * down) for x, y in spots]

    def _filled(self, fill: str, edge: bool) -> dict[str, Any]:
        return {"outline": self._outline if edge else "", "width": self._width, "fill": fill}
