"""A shorthand for drawing a character from library shapes."""

from graphics import GraphicsObject, Line, Oval, Point, Polygon

Spot = tuple[float, float]


class Sketch:
    """Collects named parts. Positions are in units of `size` from the centre, with y downward."""

    def __init__(self, center: Point, size: float, flip: int, outline: str, width: float) -> None:
        self.parts: dict[str, GraphicsObject] = {}
        self._center, self._size, self._flip = center, size, flip
        self._outline, self._width = outline, width

    def point(self, x: float, y: float) -> Point:
        return Point(self._center.x + x * self._size, self._center.y + y * self._size * self._flip)

    def oval(self, name: str, at: Spot, rx: float, ry: float, fill: str, edge: bool = True) -> None:
        x, y = at
        self._add(name, Oval(self.point(x - rx, y - ry), self.point(x + rx, y + ry)), fill, edge)

    def polygon(self, name: str, spots: list[Spot], fill: str, edge: bool = True) -> None:
        self._add(name, Polygon([self.point(*spot) for spot in spots]), fill, edge)

    def line(self, name: str, start: Spot, end: Spot, color: str = "", width: float = 0) -> None:
        line = Line(self.point(*start), self.point(*end))
        line.config.update(fill=color or self._outline, width=width or self._width)
        self.parts[name] = line

    def _add(self, name: str, shape: GraphicsObject, fill: str, edge: bool) -> None:
        shape.config.update(fill=fill, outline=self._outline if edge else "", width=self._width)
        self.parts[name] = shape
