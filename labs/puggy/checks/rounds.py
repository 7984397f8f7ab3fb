"""Plays `play_round`, with stand-ins for the steps that it calls so that it alone is judged."""

from autograder.checks import MISSING, fail, wrong
from autograder.model.recording import Put
from checks.watching import Watcher, button_of, label_of

PATIENCE = 30  # seconds for which a round may keep the player waiting
BEFORE = {"rounds": 2, "longest": 3, "score": 5}
SCORED = {"rounds": 3, "longest": 4, "score": 9}  # what the stand-in for score_round gives


def score_round_returns_the_game(student):
    return isinstance(student.score_round({"sequence": [0, 1, 2, 3], **BEFORE}), dict)


class Round:
    """One page, on which `begin` starts a round as many times as a check needs."""

    def __init__(self, student, size=(900, 640)):
        self._returns_game = student.remember(score_round_returns_the_game, needs="score_round")
        self._student = student
        self._page = student.make("pages.Page", *size)
        self._pugs = list(self._page.attribute("pugs"))
        self.window = student.windows[-1]
        self.watcher = Watcher(student, self.window)
        self.playback = student.replace("play_sequence", self._play_sequence)
        self.judge = student.replace("is_correct", lambda *_: self.clicked == self.sequence)
        self.scoring = student.replace("score_round", self._score_round)
        self.saving = student.replace("save_score")
        student.replace("next_sequence", [3, 2, 1, 0, 0])
        student.replace("make_sequence", [3, 2, 1, 0, 0])

    def begin(self, sequence, impatient_clicks=(), counts=BEFORE):
        """Start a round and watch until it waits for a click. Return the pugs that lit up."""
        since = self._student.moment
        self._start(sequence, impatient_clicks, counts)
        self._reach_next_click()
        self._is_playback = False
        if not self.playback.calls:
            message = "I expected it to call `play_sequence` before it waits for a click."
            hint = "The player has already pressed Start. Begin by playing the game's sequence."
            fail("No playback", message, hint=hint)
        flashes = self.watcher.flashes(since)
        if not impatient_clicks:
            hint = "Play the sequence that is in the game, once. Do not make a new one."
            self.watcher.expect_order(flashes, self.sequence, hint)
        return [flash.pug for flash in flashes]

    def begin_eagerly(self, sequence):
        """Start a round, and click its first pug as soon as the button says Submit."""
        self._start(sequence, (), BEFORE)
        self.run.until(
            lambda: "submit" in label_of(self.window).lower() or "click" in self.run.polls,
            PATIENCE,
            every=0.1,
        )
        self.run.wait(0.02)  # so that it may forget the clicks straight after it sets the label
        self._is_playback = False
        self._story += " I began to click as soon as the button said Submit."
        self._click(sequence[0], wait=0.04)
        self._reach_next_click()
        self._reach_next_click()  # the first may have seen only the poll that took the click

    def click(self, pugs):
        """Click these pugs, each when the round is ready. Return the flashes after each."""
        flashes = []
        for pug in pugs:
            since = self._student.moment
            self._click(pug, wait=0.04)
            self._reach_next_click()
            flashes.append(self.watcher.flashes(since))
        return flashes

    def click_quickly(self, pugs):
        for pug in pugs:
            self._click(pug, wait=0.04)
        self.run.description += " I made each click while the pug before was still lit."
        self._story = self.run.description
        # The last poll may have taken a click, so it is idle only once it has lit nothing more.
        for _ in range(len(pugs) + 1):
            self._reach_next_click()

    def submit(self):
        """Press the button, and return what the round returns."""
        self._expect_still_going()
        self.submitted = self._student.moment
        self.run.description += " Then I pressed the button."
        self.run.click(button_of(self.window), wait=0.04)
        if not self.run.until(lambda: self.run.finished, PATIENCE, every=3):
            message = "I expected it to judge the answer and return, but it went on waiting."
            hint = '`next_click` gives "button" for the button. Play one round only, then return.'
            marks = [wrong(button_of(self.window))]
            fail("Does not end at Submit", message, hint=hint, marks=marks, moment=self.submitted)
        return self.run.value

    def expect_answer_judged(self, kind, hint):
        """is_correct was given the clicks. An answer of the wrong length needs no call."""
        calls = [call for call in self.judge.calls if call.moment > self.submitted]
        if not calls and len(self.clicked) == len(self.sequence):
            message = "I expected it to call `is_correct` after the button was pressed."
            fail("Answer not checked", message, hint="Give it the sequence and the list of clicks.")
        wanted = [self.sequence, self.clicked]
        for call in calls:
            if MISSING in call.arguments or call.arguments in (wanted, wanted[::-1]):
                return
        if calls:
            sequence, answer = calls[0].arguments
            message = (
                f"I expected the call is_correct({self.sequence}, {self.clicked}), "
                f"but it was is_correct({sequence!r}, {answer!r})."
            )
            fail(kind, message, hint=hint, line=calls[0].line, moment=self.submitted)

    def messages(self):
        """What it has put in the message areas since the button was pressed."""
        events = self._student.recording.events[self.submitted :]
        items = [event.item for event in events if isinstance(event, Put) and not event.item.tags]
        return [item.text for item in items if item.text.strip() and not item.text.isdigit()]

    def _start(self, sequence, impatient_clicks, counts):
        self.sequence, self.clicked, self.before = list(sequence), [], counts
        self.game = {"sequence": list(sequence), **counts}
        self.labels_in_playback, self._impatient = [], list(impatient_clicks)
        for stand_in in (self.playback, self.judge, self.scoring):
            stand_in.calls.clear()
        self._page.get_ready(self.game)
        self._is_playback = True
        self.run = self._student.start("play_round", self._page, self.game, seconds=0.05)
        self.run.description = f"I called play_round(page, game) with the sequence {self.sequence}."
        if impatient_clicks:
            self.run.description += f" During playback I clicked the pugs {[*impatient_clicks]}."
        self._story = self.run.description

    def _click(self, pug, wait):
        self._expect_still_going()
        self.clicked.append(pug)
        self.run.description = f"{self._story} Afterwards I clicked the pugs {self.clicked}."
        self.run.click(self.watcher.pugs[pug], wait=wait)

    def _reach_next_click(self):
        self.run.wait(0.04)
        is_ready = self.run.until(lambda: "click" in self.run.polls, PATIENCE, every=0.25)
        if not is_ready and not self.run.finished:
            message = f"I waited {PATIENCE} seconds, but it did not ask for the next click."
            hint = "Call `page.next_click()` again each time round your loop."
            fail("Does not wait for a click", message, hint=hint, moment=self._student.moment)

    def _expect_still_going(self):
        if self.run.finished:
            message = "I expected it to take clicks until Submit is pressed, but it ended sooner."
            hint = 'Collect any number of clicks, right or wrong. Only "button" ends the loop.'
            fail("Ends before Submit", message, hint=hint, moment=self._student.moment)

    def _play_sequence(self, pugs, sequence):
        sequence = self.sequence if sequence is MISSING else sequence
        if not (pugs is MISSING or (isinstance(pugs, list | tuple) and [*pugs] == self._pugs)):
            message = f"I expected it to give play_sequence `page.pugs` first, not {pugs!r}."
            fail("Wrong arguments", message, line=self.playback.calls[-1].line)
        if not isinstance(sequence, list | tuple) or not all(map(is_pug_number, sequence)):
            message = f"I expected it to give play_sequence the game's sequence, not {sequence!r}."
            fail("Wrong arguments", message, line=self.playback.calls[-1].line)
        if len(self.playback.calls) > 3 * len(self.sequence) + 10 or len(sequence) > 31:
            fail("Endless playback", "I expected it to play the sequence once, but it went on.")
        if self._is_playback:
            self.labels_in_playback.append((label_of(self.window), self._student.moment))
        for number in sequence:
            flash = self._student.begin(self._pugs[number], "highlight", 0.4, seconds=0.2)
            if self._impatient:
                flash.click(self.watcher.pugs[self._impatient.pop(0)], wait=0)
            flash.finish()
            self._student.pass_time(0.15)

    def _score_round(self, game):
        if game is not MISSING and not isinstance(game, dict):
            message = f"I expected it to give score_round the game, not {game!r}."
            fail("Wrong arguments", message, line=self.scoring.calls[-1].line)
        scored = self.game if game is MISSING else game
        scored.update(SCORED)
        return scored if self._returns_game or game is MISSING else None


def is_pug_number(value):
    return type(value) is int and 0 <= value <= 3
