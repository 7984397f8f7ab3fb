"""Reads from the screen which frog moved, when and how far."""

import math
from bisect import bisect_right
from typing import NamedTuple

from autograder.model.recording import Delete, Move, Put

LEFT_FOOT = ("part:left toe 1",)  # the part of a Frog that getLeftFoot gives the bottom of


class Hop(NamedTuple):
    frog: int  # from 0, in the order in which the frogs were first drawn
    distance: float  # down the window
    x: float  # where its left foot is afterwards
    foot: float
    draws: int  # grows whenever the program has drawn new random numbers
    moment: int


class Watcher:
    """Follows every frog that is drawn from now on, also if it is recoloured or drawn again."""

    def __init__(self, student):
        self.feet = []  # the (x, y) of each frog's left foot
        self._student, self._read_to = student, student.moment
        self._by_tag, self._by_item = {}, {}

    def new_hops(self):
        """The moves since the last call."""
        hops, chances = [], self._student.chances
        events = self._student.recording.events[self._read_to :]
        for moment, event in enumerate(events, self._read_to):
            if type(event) is Move:
                places = self._moved_by(event)
            elif type(event) is Put and event.item.tags[2:] == LEFT_FOOT:
                places = self._drawn_by(event)
            else:
                for item in event.ids if type(event) is Delete else ():
                    self._by_item.pop((event.window, item), None)
                continue
            for frog, x, y in places:
                distance, draws = round(y - self.feet[frog][1], 6), bisect_right(chances, moment)
                hops.append(Hop(frog, distance, x, y, draws, moment + 2))
                self.feet[frog] = x, y
        self._read_to += len(events)
        return hops

    def _moved_by(self, move):
        """Each frog that it moves, with the new x and y of its left foot."""
        return [
            (frog, self.feet[frog][0] + move.dx, self.feet[frog][1] + move.dy)
            for (window, item), frog in self._by_item.items()
            if item in move.ids and window == move.window
        ]

    def _drawn_by(self, put):
        """As `_moved_by`, for a left foot that is drawn: it may be in a new place."""
        tag, x, y = put.item.tags[1], put.item.center[0], put.item.box[3]
        if tag not in self._by_tag:
            self._by_tag[tag] = self._frog_drawn_at(x, y)
        frog = self._by_item[put.window, put.item.id] = self._by_tag[tag]
        return [(frog, x, y)] if math.dist(self.feet[frog], (x, y)) > 1e-6 else []

    def _frog_drawn_at(self, x, y):
        """The nearest frog that was undrawn, or else a new one."""
        undrawn = [frog for frog in range(len(self.feet)) if frog not in self._by_item.values()]
        if undrawn:
            return min(undrawn, key=lambda frog: abs(self.feet[frog][0] - x))
        self.feet.append((x, y))
        return len(self.feet) - 1
