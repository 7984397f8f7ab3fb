"""The pugs of Puggy Patterns."""

from __future__ import annotations

import math
import time

from graphics import BAD_OPTION, GraphicsError, GraphicsObject, Point
from graphics_ext.group import Group
from graphics_ext.sketch import Sketch, Spot

_COATS = ("#ecc996", "#c9c2ba", "#dfa263", "#f6e6c8")
_GLOWS = ("#ffb8d2", "#a5d8ff", "#ffe066", "#a9e9a0")
_MASK, _NOSE, _TONGUE, _CREASE = "#54423a", "#1c1411", "#f4829b", "#8a6c52"
_SIDES = (("left", -1), ("right", 1))
_HOP = (0.08, 0.14, 0.17, 0.14, 0.08, 0.0)  # its height in each frame, in radii
_REACH = 1.3  # of the glow, and of a click


class Pug(Group):
    """A pug's face. `look` is 0 for a bow, 1 for glasses, 2 for a party hat, 3 for a pirate.

    It fits within one and a half radii of its centre. `setFill` colours its coat.
    """

    def __init__(self, center: Point, radius: float, look: int = 0) -> None:
        if look not in range(len(_COATS)):
            raise GraphicsError(f"{BAD_OPTION}: a Pug's look is 0, 1, 2 or 3, not {look!r}")
        super().__init__(center)
        self.radius, self._look, self._lit = radius, int(look), False
        self.config.update(fill=_COATS[self._look], outline="#2a1f1a")

    def __repr__(self) -> str:
        return f"Pug({self.getCenter()}, {self.radius}, {self._look})"

    def getRadius(self) -> float:
        """Return the radius of the head."""
        return self.radius

    def getLook(self) -> int:
        """Return which of the four pugs this is, from 0 to 3."""
        return self._look

    def contains(self, point: Point | None) -> bool:
        """Is the point on the pug? None, which checkMouse gives for no click, is not."""
        if point is None:
            return False
        distance = math.hypot(point.getX() - self._x, point.getY() - self._y)
        return distance <= _REACH * abs(self.radius)

    def isLit(self) -> bool:
        """Is it lit up?"""
        return self._lit

    def setLit(self, lit: bool) -> None:
        """Light it up (True), with a glow and its tongue out, or put it back to normal (False)."""
        self._lit = bool(lit)
        window = self.canvas
        if not window or window.isClosed():
            return
        for item in self._items[0], self._items[-1]:
            window.itemconfig(item, state=self._state())
        if window.autoflush:
            window.update()

    def highlight(self, seconds: float = 0.5) -> None:
        """Light up, hop, and go back to normal. It returns when that is over, after `seconds`."""
        if seconds < 0:
            raise GraphicsError(f"{BAD_OPTION}: a highlight cannot last {seconds} seconds")
        window, height, ground = self.canvas, 0.0, self._y
        if not window or window.isClosed():
            return
        up = -self.radius * self._flip(window)
        # The frames are shown here, so that it also works in a window without autoflush.
        autoflush, window.autoflush = window.autoflush, False
        try:
            self.setLit(True)
            for next_height in _HOP:
                self.move(0, (next_height - height) * up)
                height = next_height
                window.update()
                if window.isClosed():
                    return
                time.sleep(seconds / len(_HOP))
        finally:
            self.move(0, -height * up)  # not 0 only if the hop was cut short
            self.setLit(False)
            self._y, window.autoflush = ground, autoflush
        window.update()

    def _parts(self, flip: int) -> dict[str, GraphicsObject]:
        config = self.config
        art = Sketch(self.getCenter(), self.radius, flip, config["outline"], config["width"])
        rays = [(ray * math.pi / 14, _REACH + 0.18 * (ray % 2)) for ray in range(28)]
        burst = [(far * math.cos(angle), far * math.sin(angle)) for angle, far in rays]
        art.polygon("glow", burst, _GLOWS[self._look], edge=False)
        art.polygon("head", _rounded((0, 0), 1, 0.9, 2.5), config["fill"])
        _face(art)
        (_bow, _glasses, _party_hat, _pirate)[self._look](art)
        panting = [(0, 0.55), (0.13, 0.61), (0.17, 0.76), (0.15, 0.9), (0.08, 0.98)]
        panting += [(-x, y) for x, y in panting[:0:-1]]
        art.polygon("long tongue", panting, _TONGUE, edge=False)
        # The first and last parts are always there, so lighting up need not redraw the rest.
        for name in "glow", "long tongue":
            art.parts[name].config["state"] = self._state()
        return art.parts

    def _state(self) -> str:
        return "normal" if self._lit else "hidden"


def _rounded(at: Spot, rx: float, ry: float, squareness: float) -> list[Spot]:
    """An oval (squareness 2), or one pushed out toward its corners."""

    def bulge(value: float) -> float:
        return math.copysign(abs(value) ** (2 / squareness), value)

    angles = [step * math.pi / 16 for step in range(32)]
    return [(at[0] + rx * bulge(math.cos(a)), at[1] + ry * bulge(math.sin(a))) for a in angles]


def _arch(y: float, half_width: float, rise: float) -> list[Spot]:
    """A thin crescent, as of a wrinkle."""
    across = (-1, -0.7, -0.35, 0, 0.35, 0.7, 1)
    top = [(x * half_width, y - rise * (1 - x * x)) for x in across]
    return top + [(x * half_width, y - (rise - 0.05) * (1 - x * x)) for x in across[-2:0:-1]]


def _face(art: Sketch) -> None:
    art.polygon("high wrinkle", _arch(-0.52, 0.3, 0.12), _CREASE, edge=False)
    art.polygon("low wrinkle", _arch(-0.38, 0.2, 0.11), _CREASE, edge=False)
    ear = [(0.48, -0.86), (0.72, -0.93), (0.98, -0.84), (1.17, -0.6), (1.2, -0.36), (1.08, -0.14)]
    ear += [(0.97, -0.13), (0.84, -0.36), (0.68, -0.62)]
    for side, x in _SIDES:
        art.polygon(f"{side} ear", [(x * across, down) for across, down in ear], _MASK)
        art.oval(f"{side} eye patch", (x * 0.48, -0.08), 0.29, 0.3, _CREASE, edge=False)
        art.oval(f"{side} eye", (x * 0.48, -0.1), 0.22, 0.22, "white", edge=False)
        art.oval(f"{side} pupil", (x * 0.46, -0.1), 0.175, 0.175, _NOSE, edge=False)
        art.oval(f"{side} glint", (x * 0.46 - 0.06, -0.17), 0.06, 0.06, "white", edge=False)
    art.oval("muzzle", (0, 0.38), 0.42, 0.4, _MASK, edge=False)
    art.oval("mouth", (0, 0.56), 0.27, 0.17, _NOSE, edge=False)
    art.oval("tongue", (0, 0.6), 0.1, 0.11, _TONGUE, edge=False)
    for side, x in _SIDES:
        art.oval(f"{side} jowl", (x * 0.25, 0.41), 0.28, 0.22, _MASK, edge=False)
    art.line("lip", (0, 0.25), (0, 0.5), _NOSE)
    art.oval("nose", (0, 0.2), 0.18, 0.115, _NOSE, edge=False)
    art.oval("shine", (-0.04, 0.15), 0.07, 0.025, "#9a8d87", edge=False)


def _bow(art: Sketch) -> None:
    loop = [(0, 0), (0.3, -0.26), (0.44, -0.22), (0.48, 0), (0.44, 0.22), (0.3, 0.26)]
    for side, x in _SIDES:
        spots = [(0.3 + x * across, -0.95 + down + 0.25 * x * across) for across, down in loop]
        art.polygon(f"{side} bow", spots, "#f0609a")
    art.oval("bow knot", (0.3, -0.95), 0.12, 0.13, "#ff9fc4")


def _glasses(art: Sketch) -> None:
    blue = "#1c6fc4"
    for side, x in _SIDES:
        outer, inner = (_rounded((x * 0.48, -0.1), r, r * 0.92, 2.8) for r in (0.37, 0.3))
        art.polygon(f"{side} lens", [*outer, outer[0], inner[0], *inner[::-1]], blue, edge=False)
        art.polygon(f"{side} tie", [(0, 1.02), (x * 0.42, 0.86), (x * 0.42, 1.22)], blue)
    art.polygon("bridge", [(-0.14, -0.2), (0.14, -0.2), (0.14, -0.13), (-0.14, -0.13)], blue, False)
    art.oval("tie knot", (0, 1.03), 0.1, 0.11, "#74b8f5")


def _party_hat(art: Sketch) -> None:
    art.polygon("hat", [(-0.38, -0.78), (0, -0.72), (0.38, -0.78), (0, -1.34)], "#ffd43b")
    stripe = [(-0.29, -0.9), (0.2, -1.04), (0.12, -1.16), (-0.19, -1.06)]
    art.polygon("hat stripe", stripe, "#e8590c", edge=False)
    art.oval("pompom", (0, -1.36), 0.12, 0.12, "#e8590c")


def _pirate(art: Sketch) -> None:
    green = "#2f9e44"
    art.polygon("strap", [(-0.1, -0.63), (0.99, 0.19), (0.98, 0.26), (-0.1, -0.56)], _NOSE, False)
    art.oval("patch", (0.48, -0.09), 0.3, 0.3, _NOSE, edge=False)
    dome = [(0.82 * math.cos(a * math.pi / 10), math.sin(a * math.pi / 10)) for a in range(11)]
    art.polygon("scarf", [(x, -0.55 - 0.5 * y) for x, y in dome] + [(0, -0.5)], green)
    art.polygon("scarf ends", [(-0.72, -0.74), (-1.2, -0.8), (-1.0, -0.9), (-0.95, -1.14)], green)
    for dot, spot in enumerate([(-0.42, -0.72), (0, -0.86), (0.42, -0.72)]):
        art.oval(f"scarf dot {dot}", spot, 0.07, 0.07, "white", edge=False)
