"""Given code: Frosty's world and the winner's picture. You need not read or change it."""

import math

from graphics import Circle, Point, Polygon, color_rgb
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


def polygon(corners):
    """Return a Polygon with these corners, each an (x, y)."""
    return Polygon([Point(x, y) for x, y in corners])


def keep_first(shapes, count):
    """Undraw all but the first `count` shapes, and take them out of the list."""
    while len(shapes) > count:
        shapes.pop().undraw()


class World:
    """A meadow that goes from summer, at stage 0, to deep winter, at stage 8."""

    def __init__(self, window):
        self._window, self._stage = window, 0
        self._land = []  # each shape, with its colours in summer and in winter
        self._flowers, self._flakes, self._icicles = [], [], None
        corners = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
        self._add_land(polygon(corners), (150, 216, 250), (58, 84, 138))
        self._sun = Circle(Point(405, 105), 42)
        self._add_land(self._sun, (255, 216, 74), (240, 232, 214))
        for level, wave, summer, winter in [
            (HORIZON - 25, 22, (120, 190, 120), (184, 206, 232)),
            (HORIZON + 35, -10, (150, 212, 110), (224, 238, 250)),
        ]:
            ridge = [(x, level + wave * math.sin(x / 70)) for x in range(0, WIDTH + 1, 30)]
            self._add_land(polygon(ridge + corners[2:]), summer, winter, haste=0.6)
        for x, y, size in [(48, 462, 1.0), (98, 452, 0.65), (432, 470, 0.85)]:
            half = [(0, -125), (22, -80), (11, -80), (32, -42), (18, -42), (42, 0)]
            outline = half + [(-across, up) for across, up in reversed(half)]
            fir = [(x + across * size, y + up * size) for across, up in outline]
            self._add_land(polygon(fir), (42, 128, 82), (104, 150, 170))
        self._grow_flowers(12)

    def setStage(self, stage):
        """Make it this icy. Only what changes is drawn again."""
        if stage == self._stage or self._window.isClosed():
            return
        self._sun.move(0, 36 * (stage - self._stage))
        self._stage = stage
        for shape, summer, winter, haste in self._land:
            shape.setFill(blend(summer, winter, (stage / 8) ** haste))
        self._grow_flowers(max(0, 12 - 3 * stage))
        keep_first(self._flakes, 6 * stage)
        for number in range(len(self._flakes), 6 * stage):
            flake = Circle(Point(*scatter(number, 40, HORIZON)), 2 + number % 3)
            self._flakes.append(self._draw_on_land(flake, "white"))
        if self._icicles:
            self._icicles.undraw()
        if stage:
            edge = []
            for number in range(16):
                length = stage * (4 + number * 7 % 5 * 2)
                edge += [(30 * number + 3, stage), (30 * number + 15, stage + length)]
                edge += [(30 * number + 27, stage)]
            self._icicles = self._draw_on_land(polygon([(0, 0), *edge, (WIDTH, 0)]), "#e3f5ff")

    def _grow_flowers(self, count):
        keep_first(self._flowers, count)
        for number in range(len(self._flowers), count):
            flower = Circle(Point(*scatter(number, 490, 588)), 4)
            flower.setWidth(4)
            self._flowers.append(self._draw_on_land(flower, "#f5a623", outline="white"))

    def _add_land(self, shape, summer, winter, haste=1):
        shape.config.update(fill=color_rgb(*summer), outline="", tags="World")
        self._land.append((shape.draw(self._window), summer, winter, haste))

    def _draw_on_land(self, shape, fill, outline=""):
        shape.config.update(fill=fill, outline=outline, tags="World")
        shape.draw(self._window)
        self._window.tag_raise(shape.id, self._land[-1][0].id)  # so, behind Frosty
        return shape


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
