"""A labelled button."""

from __future__ import annotations

import math

from graphics import GraphicsObject, Point, Polygon, Text
from graphics_ext.group import Group


class Button(Group):
    """A rounded box with a label. Ask `contains` whether a click was on it."""

    def __init__(self, center: Point, width: float, height: float, label: str) -> None:
        super().__init__(center)
        self._width, self._height = abs(width), abs(height)
        self._text = Text(center, label)
        self._text.setStyle("bold")
        self.config["fill"] = "#f2f2f2"

    def __repr__(self) -> str:
        return f"Button({self.getCenter()}, {self._width}, {self._height}, {self.getLabel()!r})"

    def contains(self, point: Point | None) -> bool:
        """Is the point on the button? None, which checkMouse gives for no click, is not."""
        return (
            point is not None
            and abs(point.getX() - self._x) <= self._width / 2
            and abs(point.getY() - self._y) <= self._height / 2
        )

    def getLabel(self) -> str:
        """Return the words on the button."""
        return self._text.getText()

    def setLabel(self, label: str) -> None:
        """Change the words on the button."""
        self._restyle("setText", label)

    def setTextColor(self, color: str) -> None:
        """Change the colour of the label."""
        self._restyle("setTextColor", color)

    def setSize(self, size: int) -> None:
        """Change the size of the label, from 5 to 36."""
        self._restyle("setSize", size)

    def _restyle(self, method: str, value: object) -> None:
        self._text = self._text.clone()  # clones of this button share the old one
        getattr(self._text, method)(value)
        self._refresh()

    def _parts(self, flip: int) -> dict[str, GraphicsObject]:
        bend = min(self._width, self._height) / 4
        outline = []
        for quarter, (right, down) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
            x = self._x + right * (self._width / 2 - bend)
            y = self._y + down * (self._height / 2 - bend)
            angles = [(quarter + part / 4) * math.pi / 2 for part in range(5)]
            outline += [Point(x + bend * math.cos(a), y + bend * math.sin(a)) for a in angles]
        face, label = Polygon(outline), Text(self.getCenter(), "")
        face.config.update(self.config)
        label.config.update(self._text.config)
        return {"face": face, "label": label}
