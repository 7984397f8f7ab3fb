"""Puts four frogs at chosen heights, and asks the student's `winner` about them."""

from checks.track import draw_frogs, frog_radius, make_frogs, move_down


class Finish:
    """The frogs are drawn only for a failure's picture, because drawing takes time."""

    def __init__(self, student):
        self._student, self._radius = student, frog_radius(student)
        self._frogs = make_frogs(student, self._radius, 26 * self._radius)
        self._heights = (0, 0, 0, 0)

    def ask(self, heights):
        """Return what `winner` gives for frogs whose centres have these values of y."""
        distances = [new - old for old, new in zip(self._heights, heights, strict=True)]
        move_down(self._student, self._frogs, distances)
        self._heights = heights
        run = self._student.start("winner", list(self._frogs))
        run.note(f"Frogs 1 to 4 had their centres at y = {', '.join(map(str, heights))}.")
        return run.finish()

    def show(self, heights):
        """Draw the frogs and ask again, so that a failure tells of this finish."""
        window = self._student.window(round(26 * self._radius), round(560 + 2 * self._radius))
        draw_frogs(self._student, self._frogs, window)
        self.ask(heights)

    def habit(self, finishes, answers):
        """A sentence on a mistake that these answers prove, or "" if they prove none."""
        if len(finishes) < 4:
            return ""  # too few to tell
        every = f"In all {len(finishes)} finishes that I tried, it gave"
        cases = list(zip(finishes, answers, strict=True))
        if all(answer == heights.index(max(heights)) for heights, answer in cases):
            return f"{every} 1 too little. A list counts from 0, but the frogs count from 1."
        if all(answer == heights.index(min(heights)) + 1 for heights, answer in cases):
            return f"{every} the frog with the smallest y. Further down is a larger y."
        if all(answer == answers[0] for answer in answers):
            return f"{every} {answers[0]!r}, whichever frog was in the lead."
        if answers[0] in leaders(finishes[0]) and self.ask(finishes[0]) != answers[0]:
            return "The first call was right, but the same call later was not. Start each afresh."
        return ""


def leaders(heights):
    return [number for number, y in enumerate(heights, 1) if y == max(heights)]
