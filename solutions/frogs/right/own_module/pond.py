"""The parts of the race, in a module of their own."""

import random

from graphics import Point, Polygon
from graphics_ext import Frog


class Racer(Frog):
    """A frog that can hop."""

    def hop(self):
        """Hop a random way down."""
        self.move(0, random.SystemRandom().randrange(1, 20))


def stripe(window, y):
    """Draw one thin polygon."""
    w = window.getWidth()
    Polygon(Point(0, y - 3), Point(w, y - 3), Point(w, y + 3), Point(0, y + 3)).draw(window)


def winner(frog_list):
    """Count the frogs ahead of each."""
    for number, frog in enumerate(frog_list, 1):
        if not [other for other in frog_list if other.getCenter().y > frog.getCenter().y]:
            return number
