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
        self._earlier = None

    def play(self, sequence):
        """Demand that these pugs light up, one at a time and in order. Return their flashes."""
        since, pugs, given = self.student.moment, list(self._pugs), list(sequence)
        with unchanged(given, "`sequence`"), unchanged(pugs, "`pugs`"):
            run = self.student.start("play_sequence", pugs, given, seconds=6 * len(given) + 5)
            if self._earlier:
                run.note(f"The call before this one, with {self._earlier}, was right.")
            if not run.finished and len(self.flashes(since)) > len(sequence):
                seen = [flash.pug for flash in self.flashes(since)][:8]
                message = f"It went on and on. The pugs that lit up began with {seen}."
                hint = "Each time round, the loop must move on to the next place in the sequence."
                fail("Endless playback", message, hint=hint)
            run.finish()
        flashes = self.flashes(since)
        self.expect_one_at_a_time(flashes)
        hint = "For each number in the sequence, `highlight()` the pug at that position in `pugs`."
        self.expect_order(flashes, list(sequence), hint)
        self._earlier = list(sequence)
        return flashes
