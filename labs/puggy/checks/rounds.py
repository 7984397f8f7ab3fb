"""Plays `play_round`, with stand-ins for the steps that it calls, so that it alone is judged."""

from contextlib import suppress

from autograder.checks import MISSING, Described, expect, explained, fail, wrong
from checks.sequences import SEQUENCE
from checks.watching import Watcher

PATIENCE = 30  # seconds for which a round may keep the player waiting
BEFORE = {"rounds": 2, "longest": 1, "score": 5}


def scored(game):
    """The counts that a right `score_round` leaves in this game."""
    length = len(game["sequence"])
    return {"rounds": game["rounds"] + 1, "longest": length, "score": game["score"] + length}


def score_round_returns_the_game(student):
    return isinstance(student.score_round({"sequence": [0, 1, 2, 3], **BEFORE}), dict)


class Rounds(Watcher):
    """One page, on which `begin` starts a round as many times as a check needs."""

    def __init__(self, student):
        self._returns_game = student.remember(score_round_returns_the_game, needs="score_round")
        self._page = student.make("pages.Page", 900, 640)
        self._pugs = list(self._page.attribute("pugs"))
        super().__init__(student, student.windows[-1])
        self._button = self.button().center
        pugs = Described("`page.pugs`", lambda given: list(given) == self._pugs)
        expects = {"pugs": pugs, "sequence": SEQUENCE}
        self.playback = student.replace("play_sequence", self._play_sequence, expects)
        self.judge = student.replace("is_correct", self._is_correct)
        self.scoring = student.replace("score_round", self._score_round, {"game": dict})
        self.verdict = None  # if set, what `is_correct` says, whatever it is given
        self.clicked = []

    def start(self, sequence, impatient=(), counts=BEFORE):
        """Call `play_round`. The `impatient` pugs are clicked during the playback."""
        earlier = self.clicked
        self.sequence, self.clicked, self._impatient = list(sequence), [], list(impatient)
        self.game = {"sequence": list(sequence), **counts}
        for stand_in in (self.playback, self.judge, self.scoring):
            stand_in.calls.clear()
        self._page.get_ready(self.game)
        self.began = self.student.moment
        self.run = self.student.start("play_round", self._page, self.game, seconds=0.05)
        self.run.description = f"I called play_round(page, game) with the sequence {self.sequence}."
        if earlier:
            self.run.note(f"In the round before, I had clicked {earlier}.")
        if impatient:
            self.run.note(f"During the playback I clicked the pugs {list(impatient)}.")

    def begin(self, sequence, impatient=(), counts=BEFORE):
        """Start a round, and demand that it plays the sequence and waits for a click."""
        self.start(sequence, impatient, counts)
        self.wait_until_ready()
        expect(self.playback).to_be_called(hint="The playback comes before any click is taken.")
        if not impatient:
            hint = "Play the sequence that is in the game, once. Light no other pug yet."
            self.expect_order(self.flashes(self.began), self.sequence, hint)

    def says_submit_too_soon(self):
        """A moment of the playback at which the button already said Submit, or None."""
        for moment, item in self.texts(self.began):
            is_submit = "part:label" in item.tags and "submit" in item.text.lower()
            if is_submit and moment <= self.playback.calls[-1].moment:
                return min((flash.moment for flash in self.flashes(moment)), default=moment)
        return None

    def click(self, pugs, quickly=False):
        """Click these pugs, each when the round is ready for it, or else in one quick burst.

        Returns one flash for each click that lit anything: the clicked pug's, if it has one.
        """
        story, shown = self.run.description, []
        for pug in pugs:
            self._expect_still_going()
            self.clicked.append(pug)
            self.run.description = f"{story} Then I clicked the pugs {self.clicked}."
            since = self.student.moment
            self.run.click(self.pugs[pug], wait=0.04)
            if not quickly:
                self.wait_until_ready()
                flashes = self.flashes(since)
                shown += ([flash for flash in flashes if flash.pug == pug] or flashes)[:1]
        # The last poll may have taken a click, so it is idle only once it has lit nothing more.
        for _ in range(len(pugs) + 1 if quickly else 0):
            self.wait_until_ready()
        self._expect_still_going()
        return shown

    def wait_until_ready(self):
        self.run.wait(0.3)
        is_ready = self.run.until(lambda: "click" in self.run.polls, PATIENCE, every=0.5)
        if not is_ready and not self.run.finished:
            message = f"I waited {PATIENCE} seconds, but it did not ask for the next click."
            hint = "Each time round, the loop needs a new click from `page.next_click()`."
            fail("Does not wait for a click", message, hint=hint)

    def submit(self):
        """Press the button, go on until the round is over, and return its result."""
        self.submitted = self.student.moment
        self.run.note("Then I pressed Submit." if self.clicked else "I pressed only Submit.")
        self.run.click(self._button, wait=0.04)
        if not self.run.until(lambda: self.run.finished, PATIENCE, every=3):
            state = "waited for another click" if self.run.polls else "was still going"
            message = f"I expected it to judge the answer and return, but it {state}."
            hint = 'The big button always gives "button", whatever it says. That ends the round.'
            fail("Does not end at Submit", message, hint=hint, marks=[wrong(self.button())])
        return self.run.value

    def expect_answer(self, hint):
        """`is_correct` was given the clicks. An answer of the wrong length needs no call."""
        calls = self.judge.calls
        calls[:] = [call for call in calls if call.moment > self.submitted]
        if len(self.clicked) == len(self.sequence):
            expect(self.judge).to_be_called(hint="Give it the whole answer, after Submit.")
        wanted = [self.sequence, self.clicked]
        for call in calls:
            if MISSING in call.arguments or call.arguments in (wanted, wanted[::-1]):
                return
        if calls:
            sequence, answer = calls[0].arguments
            with explained(kind="Wrong answer list", moment=self.student.moment):
                expect(sequence, "the sequence given to `is_correct`").to_equal(self.sequence)
                expect(answer, "the answer given to `is_correct`").to_equal(self.clicked, hint)

    def messages(self):
        """What it has put in the headline and the note since Submit was pressed."""
        words = [item.text for _, item in self.texts(self.submitted) if not item.tags]
        return [text for text in words if text.strip() and not text.isdigit()]

    def _expect_still_going(self):
        if self.run.finished:
            message = "I expected it to take clicks until Submit is pressed, but it returned."
            hint = 'The loop takes any number of clicks, right or wrong. Only "button" ends it.'
            fail("Ends before Submit", message, hint=hint)

    def _play_sequence(self, _, sequence):
        if len(self.playback.calls) > 3 * len(self.sequence) + 10:
            expect(self.playback).to_be_called(times=1, hint="Play it once, before the loop.")
        if self._impatient and len(self.playback.calls) == 1:
            pause = self.student.begin("time", "sleep", 0.1, seconds=0.05)
            for pug in self._impatient:
                pause.click(self.pugs[pug], wait=0)
            pause.finish()
        calls = []
        for number in self.sequence if sequence is MISSING else sequence[:31]:
            calls += [(self._pugs[number], "setLit", True), ("time", "sleep", 0.4)]
            calls += [(self._pugs[number], "setLit", False), ("time", "sleep", 0.15)]
        self.student.ask_each(calls)

    def _is_correct(self, sequence, answer):
        if self.verdict is not None:
            return self.verdict
        # Judging what it is given lets the replay show a right answer being called wrong.
        return (
            self.clicked == self.sequence if MISSING in (sequence, answer) else answer == sequence
        )

    def _score_round(self, game):
        is_missing = game is MISSING
        game = self.game if is_missing else game
        with suppress(KeyError, TypeError):  # a spoilt game is reported after the round
            game.update(scored(game))
        return game if self._returns_game or is_missing else None
