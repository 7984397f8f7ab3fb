"""Watches which pugs light up, when, and for how long."""

import math
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from autograder.checks import fail, wrong
from autograder.model.recording import Delete, Frame, Put

LEAST_LIT, LEAST_DARK, LONGEST = 0.2, 0.1, 3  # seconds
SLACK = 0.005


@dataclass
class Flash:
    pug: int
    moment: int  # of the first frame in which it is lit
    start: float
    end: float = math.inf

    @property
    def seconds(self):
        return self.end - self.start


class Watcher:
    """Follows the four largest pugs in a window, numbered from the left. The logo is smaller."""

    def __init__(self, student, window):
        self._student = student
        heads = [pug.parts["head"] for pug in window.shapes("Pug")]
        heads.sort(key=lambda head: head.box[0] - head.box[2])
        self.pugs = sorted(heads[:4], key=lambda head: head.center)
        self._centers = [head.center for head in self.pugs]

    def flashes(self, since):
        """Each time that a pug was seen to light up after this moment, in order."""
        glows, lit, flashes = {}, {}, []
        for moment, event in enumerate(self._student.recording.events[since:], since + 1):
            if isinstance(event, Put) and "part:glow" in event.item.tags:
                glows.pop(event.item.id, None)
                if not event.item.hidden:
                    glows[event.item.id] = self._nearest(event.item.center)
            elif isinstance(event, Delete):
                glows = {item: pug for item, pug in glows.items() if item not in event.ids}
            elif isinstance(event, Frame):
                for pug in lit.keys() - glows.values():
                    lit.pop(pug).end = event.time
                for pug in sorted(glows.values() - lit.keys()):
                    flashes.append(lit.setdefault(pug, Flash(pug, moment, event.time)))
        return flashes

    def _nearest(self, point):
        return min(range(4), key=lambda pug: math.dist(self._centers[pug], point))

    def expect_order(self, flashes, sequence, hint):
        seen = [flash.pug for flash in flashes]
        if not seen:
            message = f"I expected the pugs {sequence} to light up, but no pug did."
            fail("No pug lights up", message, hint=hint)
        for flash, pug in zip_longest(flashes, sequence):
            if flash is None or flash.pug != pug:
                message = f"I expected the pugs to light up in the order {sequence}, not {seen}."
                self.blame(flash, "Wrong pugs light up", message, hint)

    def expect_one_at_a_time(self, flashes):
        hint = "`highlight()` lights a pug and puts it out again. `setLit(True)` leaves it lit."
        for flash, following in pairwise(flashes):
            if following.start < flash.end - SLACK:
                message = f"Pug {following.pug} lit up while pug {flash.pug} was still lit."
                self.blame(following, "Two pugs at once", message, hint)
        if flashes and flashes[-1].end == math.inf:
            message = f"I expected pug {flashes[-1].pug} to go dark again, but it stayed lit."
            self.blame(flashes[-1], "A pug stays lit", message, hint)

    def expect_good_pace(self, flashes):
        for flash in flashes:
            if not LEAST_LIT - SLACK <= flash.seconds <= LONGEST + 10 * SLACK:
                message = (
                    f"I expected pug {flash.pug} to be lit for {LEAST_LIT} to {LONGEST} seconds, "
                    f"but it was lit for {flash.seconds:.2f}."
                )
                hint = "`highlight()` takes half a second. After `setLit(True)`, sleep yourself."
                self.blame(flash, "Lit for the wrong time", message, hint)
        for flash, following in pairwise(flashes):
            dark = following.start - flash.end
            if flash.pug == following.pug and dark < LEAST_DARK - SLACK:
                message = (
                    f"Pug {flash.pug} comes twice in a row, but a player sees it only once: it was "
                    f"dark for {dark:.2f} seconds in between. I expected at least {LEAST_DARK}."
                )
                hint = "Pause with `time.sleep` inside the loop, while no pug is lit."
                self.blame(following, "A repeated pug is seen once", message, hint)
            if dark > LONGEST + 10 * SLACK:
                message = f"I expected at most {LONGEST} seconds between two pugs, not {dark:.1f}."
                hint = "`time.sleep` takes seconds. A quarter of a second is 0.25."
                self.blame(following, "Too slow", message, hint)

    def blame(self, flash, kind, message, hint):
        """Fail at the frame in which this flash began, or at the end if there is none."""
        marks = [wrong(self.pugs[flash.pug], f"pug {flash.pug}")] if flash else []
        fail(kind, message, hint=hint, marks=marks, moment=flash.moment if flash else None)


def button_of(window):
    """The big button: Start or Submit."""
    return max(window.shapes("Button"), key=lambda button: button.box[2] - button.box[0])


def label_of(window):
    return button_of(window).parts["label"].text
