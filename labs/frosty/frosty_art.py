"""Given code: Frosty's world and the winner's picture. You need not read or change it."""

import math

from graphics import Point, color_rgb
from graphics_ext import Group, Snowman
from graphics_ext.sketch import Sketch

WIDTH, HEIGHT, HORIZON = 480, 600, 420
GOLD, DARK_GOLD = "#ffcb2f", "#d9950f"
PARTY = ["#ef476f", "#ffd166", "#06d6a0", "#7b61ff", "#ff8c42"]


def blend(summer, winter, cold):
    """Return the colour that is the fraction `cold` of the way from summer to winter."""
    return color_rgb(*(round(a + (b - a) * cold) for a, b in zip(summer, winter, strict=True)))


def scatter(number, top, bottom):
    """Return a spot in the picture. Spots numbered in a row spread out evenly."""
    return 12 + number * 0.7549 % 1 * (WIDTH - 24), top + number * 0.5698 % 1 * (bottom - top)


class World(Group):
    """A meadow that goes from summer, at stage 0, to deep winter, at stage 8."""

    def __init__(self):
        super().__init__(Point(0, 0))
        self._stage = 0

    def setStage(self, stage):
        """Make it this icy."""
        if stage != self._stage:
            self._stage = stage
            self._refresh()

    def _parts(self, flip):
        art = Sketch(self.getCenter(), 1, flip, "", 1)
        stage, cold = self._stage, self._stage / 8
        corners = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
        art.polygon("sky", corners, blend((150, 216, 250), (58, 84, 138), cold))
        art.oval(
            "sun", (405, 105 + 36 * stage), 42, 42, blend((255, 216, 74), (240, 232, 214), cold)
        )
        for name, level, wave, summer, winter in [
            ("hills", HORIZON - 25, 22, (120, 190, 120), (184, 206, 232)),
            ("field", HORIZON + 35, -10, (150, 212, 110), (224, 238, 250)),
        ]:
            ridge = [(x, level + wave * math.sin(x / 70)) for x in range(0, WIDTH + 1, 20)]
            art.polygon(name, ridge + corners[2:], blend(summer, winter, cold**0.6))
        for x, y, size in [(48, 462, 1.0), (98, 452, 0.65), (432, 470, 0.85)]:
            half = [(0, -125), (22, -80), (11, -80), (32, -42), (18, -42), (42, 0)]
            outline = half + [(-across, up) for across, up in reversed(half)]
            fir = [(x + across * size, y + up * size) for across, up in outline]
            art.polygon(f"fir {x}", fir, blend((42, 128, 82), (104, 150, 170), cold))
        for number in range(12 - 3 * stage):
            spot = scatter(number, 490, 588)
            art.oval(f"flower {number}", spot, 6, 6, "white")
            art.oval(f"flower heart {number}", spot, 2.5, 2.5, "#f5a623")
        for number in range(6 * stage):
            size = 2 + number % 3
            art.oval(f"flake {number}", scatter(number, 40, HORIZON), size, size, "white")
        if stage:
            edge = []
            for number in range(16):
                length = stage * (4 + number * 7 % 5 * 2)
                edge += [(30 * number + 3, stage), (30 * number + 15, stage + length)]
                edge += [(30 * number + 27, stage)]
            art.polygon("icicles", [(0, 0), *edge, (WIDTH, 0)], "#e3f5ff")
        return art.parts


class Frosty(Snowman):
    """A snowman who brings the winter with him."""

    def __init__(self, world):
        super().__init__(Point(WIDTH / 2, 490), 78)
        self._world = world
        self.setWidth(2)

    def setStage(self, stage):
        """Show this much of him, in a world that is icy to match."""
        super().setStage(stage)
        self._world.setStage(self.getStage())


class Prize(Group):
    """A golden cup in a burst of confetti."""

    def __init__(self):
        super().__init__(Point(0, 0))

    def _parts(self, flip):
        art = Sketch(self.getCenter(), 1, flip, DARK_GOLD, 2)
        for number in range(45):
            x, y = scatter(number + 100, 15, HEIGHT - 30)
            dx, dy = 7 * math.cos(number), 7 * math.sin(number)
            art.line(f"confetti {number}", (x - dx, y - dy), (x + dx, y + dy), PARTY[number % 5], 6)
        cup = Sketch(art.point(WIDTH / 2, 130), 1, flip, DARK_GOLD, 2)
        cup.polygon("burst", star(16, 116, 94, 0), "#fff6d6")
        for side in [-1, 1]:
            cup.oval(f"handle {side}", (side * 48, -26), 22, 22, GOLD)
            cup.oval(f"hole {side}", (side * 48, -26), 13, 13, "#fff6d6")
        half = [(48, -58), (46, -22), (35, 4), (20, 18), (8, 24), (8, 40), (26, 50)]
        cup.polygon("cup", half + [(-x, y) for x, y in reversed(half)], GOLD)
        cup.polygon("stand", [(-36, 50), (36, 50), (40, 66), (-40, 66)], "#7a4b2a", edge=False)
        cup.polygon("star", star(5, 24, 10, -22), "white")
        return art.parts | cup.parts


def star(points, outer, inner, y):
    """Return the corners of a star that is centred at (0, y)."""
    corners = []
    for number in range(2 * points):
        reach, angle = inner if number % 2 else outer, math.pi * number / points
        corners.append((reach * math.sin(angle), y - reach * math.cos(angle)))
    return corners
