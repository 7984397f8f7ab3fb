"""The snake and its food. This is given code: you need not read it."""

import math
from fractions import Fraction

from graphics import Image, Point
from graphics_ext import Group
from graphics_ext.sketch import Sketch

ANGLES = {"Right": 0, "Down": 90, "Left": 180, "Up": 270}
ROUNDED_SQUARE = [
    (x * 0.27 + 0.2 * math.cos(angle), y * 0.27 + 0.2 * math.sin(angle))
    for quarter, (x, y) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    for angle in [math.radians(90 * quarter + 30 * part) for part in range(4)]
]


class Piece(Group):
    """A "head", "body" or "food" that fits a cell of this size."""

    def __init__(self, name: str, size: float, color: str, direction: str = "Right") -> None:
        super().__init__(Point(0, 0))
        self._name, self._size, self._direction = name, size, direction
        self.config.update(fill=color, outline="")

    def __repr__(self) -> str:
        return f"<the {self._name} shape>"

    def _parts(self, flip: int) -> dict:
        fill = self.config["fill"]
        art = Sketch(self.getCenter(), self._size, flip, self.config["outline"], 1)
        if self._name == "body":
            art.polygon("body", ROUNDED_SQUARE, fill)
        elif self._name == "food":
            art.oval("food", (0, 0.07), 0.39, 0.37, fill)
            art.oval("shine", (-0.17, -0.05), 0.07, 0.09, "#ffe9e6")
            art.line("stalk", (0, -0.2), (-0.05, -0.43), "#8a5a2b", max(1, self._size / 14))
            art.polygon("leaf", [(0, -0.3), (0.1, -0.46), (0.32, -0.46), (0.2, -0.29)], "#7cc242")
        else:
            tongue = [(0.4, -0.05), (0.56, -0.04), (0.7, -0.13), (0.62, 0)]
            tongue += [(x, -y) for x, y in reversed(tongue)]
            art.polygon("tongue", [self._turned(*spot) for spot in tongue], "#ff7b9c")
            art.polygon(f"head {self._direction}", ROUNDED_SQUARE, fill)
            for side in (-1, 1):
                art.oval(f"eye {side}", self._turned(0.08, side * 0.22), 0.18, 0.18, "white")
                art.oval(f"pupil {side}", self._turned(0.15, side * 0.21), 0.1, 0.1, "#12201c")
        return art.parts

    def _turned(self, ahead: float, aside: float) -> tuple[float, float]:
        angle = math.radians(ANGLES[self._direction])
        cos, sin = math.cos(angle), math.sin(angle)
        return ahead * cos - aside * sin, ahead * sin + aside * cos


def make_looks(theme: dict, size: int) -> dict:
    """Return the shapes for cells of this size: "food", "body", and a "head" for each direction."""

    def look(name, direction="Right"):
        picture = theme["pictures"][name]
        if picture:
            return _fitted(picture, size)
        return Piece(name, size, theme["colors"][name], direction)

    heads = {direction: look("head", direction) for direction in ANGLES}
    return {"head": heads, "body": look("body"), "food": look("food")}


def _fitted(picture: Image, size: int) -> Image:
    """Return a copy that fits a cell. Tk can scale only by whole numbers, up and then down."""
    pixels = picture.img
    pixels = pixels.subsample(max(1, max(pixels.width(), pixels.height()) // size))
    longest = max(pixels.width(), pixels.height())
    scale = max(Fraction(size * down // longest, down) for down in range(1, 9))
    fitted = Image(Point(0, 0), 1, 1)
    fitted.img = pixels.zoom(scale.numerator).subsample(scale.denominator)
    return fitted
