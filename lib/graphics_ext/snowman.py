"""The snowman of the word game."""

from __future__ import annotations

import math

from graphics import GraphicsError, GraphicsObject, Point
from graphics_ext.group import Group
from graphics_ext.sketch import Sketch

_COMPLETE = 8
_COAL, _WOOD, _CARROT, _CHEEK = "#262b36", "#7a4b2a", "#f58a2e", "#f9c0c6"
_WOOL, _STRIPE = "#d9434b", "#ffe3a3"


class Snowman(Group):
    """A snowman that is built in stages, from nothing (0) to complete (8). He starts at 0.

    `center` and `radius` are those of the bottom snowball, and `setFill` colours the snow.
    """

    def __init__(self, center: Point, radius: float) -> None:
        super().__init__(center)
        self.radius = radius
        self._stage = 0
        self.config.update(fill="white", outline="#5b7c99")

    def __repr__(self) -> str:
        return f"Snowman({self.getCenter()}, {self.radius})"

    def getRadius(self) -> float:
        """Return the radius of the bottom snowball."""
        return self.radius

    def getStage(self) -> int:
        """Return how much of him is built, from 0 to 8."""
        return self._stage

    def setStage(self, stage: int) -> None:
        """Show this much of him: 0 for nothing, up to 8 for all."""
        if stage not in range(_COMPLETE + 1):
            raise GraphicsError(f"A Snowman's stage is a whole number from 0 to 8, not {stage!r}")
        if stage != self._stage:
            self._stage = int(stage)
            self._refresh()

    def _parts(self, flip: int) -> dict[str, GraphicsObject]:
        config, stage = self.config, self._stage
        art = Sketch(self.getCenter(), self.radius, flip, config["outline"], config["width"])
        if stage == 0:
            # Leaves no ink, but keeps his place in the stacking order.
            art.oval("nothing", (0, 0), 1, 1, "", edge=False)
        if stage >= 4:
            _arms(art)
        balls = [("base", 0, 1), ("middle", -1.3, 0.76), ("head", -2.42, 0.58)]
        for name, y, size in balls[:stage]:
            art.oval(name, (0, y), size, size, config["fill"])
        for first_stage, add in [(5, _face), (6, _nose_and_buttons), (7, _scarf), (8, _hat)]:
            if stage >= first_stage:
                add(art)
        return art.parts


def _arms(art: Sketch) -> None:
    twig = [(0.6, -1.36), (1.3, -1.66), (1.62, -1.6), (1.63, -1.67), (1.38, -1.73), (1.66, -1.96)]
    twig += [(1.61, -2.02), (1.33, -1.8), (1.33, -2.08), (1.26, -2.08), (1.24, -1.75), (0.6, -1.5)]
    art.polygon("left arm", [(-x, y) for x, y in twig], _WOOD, edge=False)
    waving = [(x - 0.35 * (-1.4 - y), y - 0.3 * (x - 0.6)) for x, y in twig]
    art.polygon("right arm", waving, _WOOD, edge=False)


def _face(art: Sketch) -> None:
    for side, x in [("left", -1), ("right", 1)]:
        art.oval(f"{side} cheek", (x * 0.38, -2.35), 0.11, 0.075, _CHEEK, edge=False)
        art.oval(f"{side} eye", (x * 0.21, -2.55), 0.075, 0.09, _COAL, edge=False)
        art.oval(f"{side} glint", (x * 0.21 + 0.02, -2.585), 0.025, 0.025, "white", edge=False)
    for lump in range(5):
        angle = (lump - 2) * 0.45
        at = 0.29 * math.sin(angle), -2.41 + 0.29 * math.cos(angle)
        art.oval(f"smile {lump}", at, 0.038, 0.038, _COAL, edge=False)


def _nose_and_buttons(art: Sketch) -> None:
    carrot = [(-0.03, -2.47), (0.52, -2.43), (0, -2.29), (-0.07, -2.33), (-0.08, -2.42)]
    art.polygon("nose", carrot, _CARROT, edge=False)
    for number, y in enumerate([-1.48, -1.17, -0.86]):
        art.oval(f"button {number}", (0, y), 0.08, 0.08, _COAL, edge=False)


def _scarf(art: Sketch) -> None:
    tail = [(0.2, -1.85), (0.45, -1.9), (0.62, -1.08), (0.33, -1.02)]
    art.polygon("scarf tail", tail, _WOOL, edge=False)
    stripe = [(0.296, -1.24), (0.575, -1.3), (0.596, -1.2), (0.312, -1.14)]
    art.polygon("scarf stripe", stripe, _STRIPE, edge=False)
    top = [(x / 10, -1.96 - x * x / 220) for x in range(-5, 6)]
    bottom = [(x * 1.12, y + 0.24) for x, y in reversed(top)]
    art.polygon("scarf", top + bottom, _WOOL, edge=False)


def _hat(art: Sketch) -> None:
    crown = [(-0.38, -2.88), (-0.5, -3.58), (0.36, -3.66), (0.36, -2.94)]
    art.polygon("hat", crown, _COAL, edge=False)
    band = [(-0.385, -2.9), (-0.42, -3.11), (0.36, -3.18), (0.36, -2.96)]
    art.polygon("hat band", band, _WOOL, edge=False)
    brim = [(-0.68, -2.89), (0.66, -3.01), (0.69, -2.94), (0.66, -2.87), (-0.66, -2.75)]
    art.polygon("hat brim", [*brim, (-0.7, -2.82)], _COAL, edge=False)
