"""Plays `play_round`, with stand-ins for the steps that it calls, so that it alone is judged."""

from contextlib import suppress

from autograder.checks import MISSING, expect, fail, likely_causes, wrong
from checks.sequences import is_sequence
from checks.watching import Watcher, difference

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
        expects = {"pugs": lambda pugs: list(pugs) == self._pugs, "sequence": is_sequence}
        self.playback = student.replace("play_sequence", self._play_sequence, expects)
        self.judge = student.replace("is_correct", self._is_correct)
        self.scoring = student.replace("score_round", self._score_round, {"game": dict})
        self.verdict = None  # if set, what `is_correct` says, whatever it is given
        self.clicked, self._earlier_clicks, self._last_round = [], [], ""

    def start(self, sequence, impatient=(), counts=BEFORE):
        """Call `play_round`. The `impatient` pugs are clicked during the playback."""
        if self.clicked:
            outcome = "right" if self.clicked == self.sequence else "wrong"
            self._last_round = f"My answer in the round before was {outcome}."
        self._earlier_clicks += self.clicked
        self.sequence, self.clicked, self._impatient = list(sequence), [], list(impatient)
        self.game = {"sequence": list(sequence), **counts}
        for stand_in in (self.playback, self.judge, self.scoring):
            stand_in.calls.clear()
        self._page.get_ready(self.game)
        self.began = self.student.moment
        self.run = self.student.start("play_round", self._page, self.game, seconds=0.05)
        self.run.description = f"I called play_round(page, game) with the sequence {self.sequence}."
        if impatient:
            self.run.note(f"During the playback I clicked the pugs {list(impatient)}.")

    def begin(self, sequence, impatient=(), counts=BEFORE):
        """Start a round, and demand that it plays the sequence and waits for a click."""
        self.start(sequence, impatient, counts)
        self.wait_until_ready()
        hint = "The player has already pressed Start. The playback comes before any click is taken."
        expect(self.playback).to_be_called(hint=hint)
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
        cause = 'For Submit, `next_click` gives the string "button", which is not a pug\'s number. '
        cause += "Test for exactly that, before the click is used as a position."
        with likely_causes({"indices must be .* not str": cause}, lambda: not self.judge.calls):
            self.run.click(self._button, wait=0.04)
        if not self.run.until(lambda: self.run.finished, PATIENCE, every=3):
            state = "waited for another click" if self.run.polls else "was still going"
            message = f"I expected it to judge the answer and return, but it {state}."
            hint = 'The big button always gives "button", whatever it says. That ends the round.'
            fail("Does not end at Submit", message, hint=hint, marks=[wrong(self.button())])
        return self.run.value

    def expect_answer(self, hint):
        """`is_correct` was given the clicks. An answer of the wrong length needs no call."""
        if len(self.clicked) == len(self.sequence):
            expect(self.judge).to_be_called(hint="Give it the sequence and the list of clicks.")
        calls = [call for call in self.judge.calls if call.moment > self.submitted]
        wanted = [self.sequence, self.clicked]
        for call in calls:
            if MISSING in call.arguments or call.arguments in (wanted, wanted[::-1]):
                return
        if calls:
            self._fail_on_answer(*calls[0].arguments, hint)
        if self.judge.calls and len(self.clicked) == len(self.sequence):
            message = "It called `is_correct` before I pressed Submit, and not after."
            fail("Judges too soon", message, hint="Judge the whole answer, once the loop is over.")

    def messages(self):
        """What it has put in the headline and the note since Submit was pressed."""
        words = [item.text for _, item in self.texts(self.submitted) if not item.tags]
        return [text for text in words if text.strip() and not text.isdigit()]

    def _fail_on_answer(self, sequence, answer, hint):
        message = f"I expected the call is_correct({self.sequence}, {self.clicked}), "
        message += f"but it was is_correct({sequence!r}, {answer!r})."
        fact = ""
        if sequence != self.sequence:
            fact = "The first of those is not the game's sequence."
            hint = '`is_correct` needs `game["sequence"]` as it is, and the list of clicks.'
        elif isinstance(answer, list):
            extra = answer[: len(answer) - len(self.clicked)]
            is_padded = bool(extra) and answer == extra + self.clicked
            if is_padded and extra == self._impatient:
                fact = f"The answer begins with the clicks made during the playback, {extra}."
                hint = "They wait in a queue. Call `page.forget_clicks()` after `play_sequence`."
            elif is_padded and extra == self._earlier_clicks[-len(extra) :]:
                fact = f"The answer begins with {extra}, from an earlier round. {self._last_round}"
                hint = "Every round must begin with a new, empty list of clicks."
            else:
                fact = (
                    f"The answer is not the list of my clicks. {difference(answer, self.clicked)}"
                )
        message = f"{message} {fact}".strip()
        fail("Wrong answer list", message, hint=hint, moment=self.student.moment)

    def _expect_still_going(self):
        if not self.run.finished:
            return
        when = "before I had clicked anything"
        if len(self.clicked) == 1:
            when = "after my first click"
        elif self.clicked[-1:] == [0]:
            when = "when I clicked pug 0"
        elif len(self.clicked) == len(self.sequence):
            when = "once I had clicked as many pugs as the sequence has"
        elif self.clicked != self.sequence[: len(self.clicked)]:
            when = "when I clicked a wrong pug"
        elif self.clicked:
            when = f"after {len(self.clicked)} clicks"
        message = f"I expected it to take clicks until Submit is pressed, but it returned {when}."
        if not self.clicked:
            self.run.note(self._last_round)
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
