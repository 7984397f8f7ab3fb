"""Reads from the screen which frog moved, when and how far."""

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
            for frog, x, y in self._places_after(event):
                old_x, old_y = self.feet[frog]
                self.feet[frog] = x, y
                if isinstance(event, Move) or abs(x - old_x) + abs(y - old_y) > 1e-6:
                    draws = bisect_right(chances, moment)
                    hops.append(Hop(frog, round(y - old_y, 6), x, y, draws, moment + 2))
        self._read_to += len(events)
        return hops

    def _places_after(self, event):
        """Each frog that an event moves or draws, with the x and y of its left foot."""
        if isinstance(event, Move):
            for (window, item), frog in self._by_item.items():
                if window == event.window and item in event.ids:
                    yield frog, self.feet[frog][0] + event.dx, self.feet[frog][1] + event.dy
        elif isinstance(event, Delete):
            for item in event.ids:
                self._by_item.pop((event.window, item), None)
        elif isinstance(event, Put) and event.item.tags[2:] == LEFT_FOOT:
            tag, x, y = event.item.tags[1], event.item.center[0], event.item.box[3]
            if tag not in self._by_tag:
                self._by_tag[tag] = self._frog_drawn_at(x, y)
            self._by_item[event.window, event.item.id] = self._by_tag[tag]
            yield self._by_tag[tag], x, y

    def _frog_drawn_at(self, x, y):
        """The nearest frog that was undrawn, or else a new one."""
        undrawn = [frog for frog in range(len(self.feet)) if frog not in self._by_item.values()]
        if undrawn:
            return min(undrawn, key=lambda frog: abs(self.feet[frog][0] - x))
        self.feet.append((x, y))
        return len(self.feet) - 1
