"""The frog of Frog Races."""

from __future__ import annotations

from graphics import GraphicsObject, Point
from graphics_ext.group import Group
from graphics_ext.sketch import Sketch

_SKIN, _PALE, _CHEEK = "#69b647", "#a9dd7c", "#f7a1a1"
_TOE_X, _TOE_Y, _TOE_RADIUS = 0.72, 1.5, 0.125


class Frog(Group):
    """A frog that looks down the track. `center` and `radius` are those of its belly."""

    def __init__(self, center: Point, radius: float) -> None:
        super().__init__(center)
        self.radius = radius
        self.config.update(fill="#f4f1bb", outline="#23421a")

    def __repr__(self) -> str:
        return f"Frog(Point({float(self._x)}, {float(self._y)}), {self.radius})"

    def getRadius(self) -> float:
        """Return the radius of the belly."""
        return self.radius

    def getLeftFoot(self) -> Point:
        """Return the lowest point of the left foot, which is the front of the frog."""
        reach = (_TOE_Y + _TOE_RADIUS) * self.radius * self._flip(self.canvas)
        return Point(self._x - _TOE_X * self.radius, self._y + reach)

    def _parts(self, flip: int) -> dict[str, GraphicsObject]:
        config = self.config
        art = Sketch(self.getCenter(), self.radius, flip, config["outline"], config["width"])
        sides = [("left", -1), ("right", 1)]
        for side, x in sides:
            art.oval(f"{side} thigh", (x * 0.98, 0.52), 0.4, 0.56, _SKIN)
            web = [(0.62, 0.8), (1.0, 0.85), (1.12, 1.34), (_TOE_X, _TOE_Y), (0.36, 1.34)]
            art.polygon(f"{side} foot", [(x * across, down) for across, down in web], _SKIN)
            for toe, (across, down) in enumerate(web[2:]):
                art.oval(f"{side} toe {toe}", (x * across, down), _TOE_RADIUS, _TOE_RADIUS, _PALE)
        art.oval("belly", (0, 0), 1, 1, config["fill"])
        art.oval("head", (0, -0.88), 0.98, 0.56, _SKIN)
        for side, x in sides:
            art.oval(f"{side} eye", (x * 0.48, -1.42), 0.33, 0.33, "white")
            art.oval(f"{side} pupil", (x * 0.45, -1.33), 0.17, 0.17, "black", edge=False)
            art.oval(f"{side} cheek", (x * 0.68, -0.82), 0.15, 0.1, _CHEEK, edge=False)
        smile = [(-0.42, -0.86), (-0.3, -0.63), (0, -0.52), (0.3, -0.63), (0.42, -0.86), (0, -0.8)]
        art.polygon("smile", smile, "#8c2f39")
        return art.parts
