"""Reads the window: which pugs lit up and for how long, the big button, and the texts."""

import math
from dataclasses import dataclass
from itertools import pairwise

from autograder.checks import expect, explained, fail, wrong
from autograder.model.recording import Delete, Frame, Put

SLACK = 0.005  # seconds
COUNTERS = {"score": "Score", "rounds": "Rounds completed", "longest": "Longest sequence"}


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
        self.student, self.window = student, window
        heads = [pug.parts["head"] for pug in window.shapes("Pug")]
        heads.sort(key=lambda head: head.box[0] - head.box[2])
        self.pugs = sorted(heads[:4], key=lambda head: head.center)
        self._centers = [head.center for head in self.pugs]

    def flashes(self, since):
        """Each time that a pug was seen to light up after this moment, in order."""
        glows, lit, flashes = {}, {}, []
        for moment, event in enumerate(self.student.recording.events[since:], since + 1):
            if isinstance(event, Put) and "part:glow" in event.item.tags:
                glows.pop(event.item.id, None)
                if not event.item.hidden:
                    center = event.item.center
                    distances = [math.dist(center, other) for other in self._centers]
                    glows[event.item.id] = distances.index(min(distances))
            elif isinstance(event, Delete):
                glows = {item: pug for item, pug in glows.items() if item not in event.ids}
            elif isinstance(event, Frame):
                for pug in lit.keys() - glows.values():
                    lit.pop(pug).end = event.time
                for pug in sorted(glows.values() - lit.keys()):
                    flashes.append(lit.setdefault(pug, Flash(pug, moment, event.time)))
        return flashes

    def texts(self, since):
        """The moment and item of each text that was set after this moment."""
        events = enumerate(self.student.recording.events[since:], since + 1)
        return [(at, put.item) for at, put in events if isinstance(put, Put) and put.item.text]

    def button(self):
        """The big button. It reaches lower than Save score does."""
        buttons = self.window.shapes("Button")
        return max(buttons, key=lambda button: button.parts["face"].box[3])

    def label(self):
        """The words on the big button."""
        return self.button().parts["label"].text

    def expect_progress(self, counts, hint):
        """The top of the page shows these counts. Each number is drawn just before its title."""
        numbers = {title.text: number for number, title in pairwise(self.window.texts)}
        for key, title in COUNTERS.items():
            number = numbers.get(title)
            if number:
                with explained(kind="Wrong progress on the page", marks=[wrong(number)]):
                    expect(number.text, f'the page\'s "{title}"').to_equal(str(counts[key]), hint)

    def expect_one_at_a_time(self, flashes):
        hint = "`highlight()` lights a pug and puts it out again. `setLit(True)` leaves it lit."
        for flash, following in pairwise(flashes):
            if following.start < flash.end - SLACK:
                message = f"Pug {following.pug} lit up while pug {flash.pug} was still lit."
                self.blame(flash, "Two pugs at once", message, hint, following.moment)
        if flashes and flashes[-1].end == math.inf:
            message = f"I expected pug {flashes[-1].pug} to go dark again, but it stayed lit."
            self.blame(flashes[-1], "A pug stays lit", message, hint, self.student.moment)

    def expect_order(self, flashes, wanted, hint=""):
        """These pugs lit up, and no others. The first that should not have is boxed."""
        strays = [flash for at, flash in enumerate(flashes) if wanted[at : at + 1] != [flash.pug]]
        marks = [wrong(self.pugs[flash.pug], f"pug {flash.pug}") for flash in strays[:1]]
        moment = strays[0].moment if strays else None
        with explained(kind="Wrong pugs light up", marks=marks, moment=moment):
            seen = [flash.pug for flash in flashes]
            expect(seen, "the list of pugs that lit up").to_equal(wanted, hint)

    def expect_lit_for(self, flashes, least, most=math.inf):
        hint = "`highlight(0.5)` takes half a second. After `setLit(True)`, the sleep is your job."
        for flash in flashes:
            if not least - SLACK <= flash.seconds <= most + 10 * SLACK:
                limit = f"at least {least}" if flash.seconds < least else f"at most {most}"
                message = f"Pug {flash.pug} was lit for {flash.seconds:.2f} seconds, not {limit}."
                self.blame(flash, "Lit for the wrong time", message, hint)

    def expect_dark_between(self, flashes, least, most):
        """`least` is only for a pug that comes twice in a row."""
        hint = "Each time round the loop needs a short `time.sleep` while no pug is lit."
        for flash, following in pairwise(flashes):
            dark = following.start - flash.end
            if flash.pug == following.pug and dark < least - SLACK:
                message = (
                    f"Pug {flash.pug} comes twice in a row, but a player sees it only once: the "
                    f"pause in between was {dark:.2f} seconds. I expected at least {least}."
                )
                self.blame(following, "A repeated pug is seen once", message, hint)
            if dark > most + 10 * SLACK:
                message = f"I expected at most {most} seconds between two pugs, not {dark:.1f}."
                self.blame(following, "Too slow", message, hint)

    def blame(self, flash, kind, message, hint, moment=None):
        """Fail with a box round this pug, by default at the frame in which it lit up."""
        marks = [wrong(self.pugs[flash.pug], f"pug {flash.pug}")]
        fail(kind, message, hint=hint, marks=marks, moment=moment or flash.moment)
