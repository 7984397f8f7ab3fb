"""Runs `play_sequence` on four pugs in a window of their own."""

from autograder.checks import fail, unchanged
from checks.watching import Watcher


class Playback(Watcher):
    def __init__(self, student):
        window = student.window(640, 220)
        centers = student.ask_each(("graphics", "Point", 95 + 150 * n, 115) for n in range(4))
        self._pugs = student.ask_each(("graphics_ext", "Pug", centers[n], 48, n) for n in range(4))
        student.ask_each((pug, "draw", window) for pug in self._pugs)
        super().__init__(student, window)

    def play(self, sequence):
        """Demand that these pugs light up, one at a time and in order. Return their flashes."""
        since, pugs, given = self.student.moment, list(self._pugs), list(sequence)
        with unchanged(given, "`sequence`"), unchanged(pugs, "`pugs`"):
            run = self.student.start("play_sequence", pugs, given, seconds=6 * len(given) + 5)
            seen = [] if run.finished else [flash.pug for flash in self.flashes(since)]
            if len(seen) > len(sequence):  # `finish` would take long to give up
                fail("Endless playback", f"It went on and on, beginning with the pugs {seen[:8]}.")
            run.finish()
        flashes = self.flashes(since)
        self.expect_one_at_a_time(flashes)
        hint = "Go through `sequence` in order. Each number in it is a position in `pugs`, from 0."
        self.expect_order(flashes, list(sequence), hint)
        return flashes
