"""Plays the whole program as a person would: watch the pugs, then click them back."""

from itertools import pairwise

from checks.watching import Watcher


class Player(Watcher):
    """`sequence` is what it saw in the latest playback."""

    def __init__(self, student, run):
        super().__init__(student, run.window)
        self.run, self.sequence = run, []

    def click(self, target):
        """Click a pug's number, or these words, and wait until the program is ready for more."""
        since = self.student.moment
        if isinstance(target, str):
            spots = [item for item in self.window.texts if item.text == target]
        else:
            spots = self.pugs[target : target + 1]
        if spots:
            self.run.click(spots[-1], wait=0.04)
            self.run.wait(0.3)
            self.run.until(lambda: "click" in self.run.polls, within=120, every=1)
        # A round may end with flashes of its own. The next begins when the button says Watch.
        starts = [moment for moment, item in self.texts(since) if item.text == "Watch..."]
        if starts or target == "Start":
            self.sequence = [flash.pug for flash in self.flashes(max([since, *starts]))]

    def answer(self, pugs):
        """Click these pugs, and then Submit. A practice round has no Submit."""
        self.sequence = []
        for pug in pugs:
            self.click(pug)
        if "submit" in self.label().lower():
            self.click(self.label())

    def answer_wrongly(self):
        self.answer([(pug + 1) % 4 for pug in self.sequence])

    def high_scores(self):
        """The scores on the High scores page. Each is drawn just after its place."""
        rows = {place.text: score.text for place, score in pairwise(self.window.texts)}
        scores = [rows.get(f"{place}.", "-") for place in range(1, 11)]
        return [score for score in scores if score != "-"]


def start_and_wait(student):
    """Start the whole program, and go on until it is ready for a click."""
    run = student.start_program(seconds=0.1)
    run.until(lambda: run.polls, within=10, every=1)
    return run


def play_whole_game(student, run, rounds_won):
    """Win some rounds and lose one. Return the run, which may stop early if it is unfinished."""
    if student.windows and len(run.window.shapes("Pug")) >= 4 and run.window.shapes("Button"):
        player = Player(student, run)
        player.click("Start")
        for _ in range(rounds_won):
            player.answer(player.sequence)
        player.answer_wrongly()
    return run
