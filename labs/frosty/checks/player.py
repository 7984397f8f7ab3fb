"""Plays `main` as a person would: types in the box, presses the button, closes the window."""

from string import ascii_lowercase

from autograder.checks import MISSING, fail, likely_causes
from checks.causes import CHOOSING_A_WORD
from checks.stand_ins import StandIns, guessing_habits, is_letter

PAUSE = 5  # the seconds for which main may keep the player waiting


def describe(session):
    return f"{session['guess_secretWord']!r} at stage {session['guess_image']}"


class Player:
    def __init__(self, student):
        self.student = student
        self.steps = StandIns(student, student.remember(guessing_habits, needs="frosty_guessing"))
        with likely_causes(CHOOSING_A_WORD, when=lambda: not self.steps.new.calls):
            self.run = student.start("main", seconds=PAUSE + 0.5)
        for _ in range(3):  # a welcome may wait for a click, a key or Enter
            if self.run.waiting_for == "line":
                self.run.type("")
            elif self.run.waiting_for == "key":
                self.run.press("space", wait=0)
            elif self.run.waiting_for == "click":
                self.run.click((1, 1), wait=0)
            else:
                break
            self.run.wait(PAUSE)
        if self.steps.shown is None:
            message = "I expected main to show a game with `frosty_round` before the first guess."
            fail("Does not show the game", message, hint="Keep the given lines of main.")
        self.window, self.session = self.steps.window, self.steps.shown
        self._usual_words = self._words()
        word = self.session["secretWord"]
        hidden = [letter for letter in word if letter not in self.session["guess_tracked"]]
        self.hits = "".join(dict.fromkeys(filter(str.isalpha, hidden)))
        others = [letter for letter in reversed(ascii_lowercase) if letter not in word]
        # A word may use the whole alphabet. Its first letter is wrong too, once it has been played.
        self.misses = "".join((others or [word[0]]) * 8)[:8]

    def play(self, guesses):
        for typed in guesses:
            self._guess(typed)

    def expect_end(self, outcome):
        self.run.wait(1)
        if self.run.finished or self.window.closed:
            message = f"The game was {outcome}, and main ended before the player could see that."
            fail(
                "Ends at once", message, hint="After the loop, go on to `wait_for_close(display)`."
            )
        if self._takes_guesses() and f"stops when {outcome}" not in self.steps.habits:
            before = len(self.steps.guesses.calls)
            self._submit("q", use_button=False)
            self.run.wait(PAUSE)
            for call in self.steps.guesses.calls[before:]:
                if call.arguments[1] == self.session:
                    message = f"The game was {outcome}, but main went on playing guesses in it."
                    hint = "Stop when no underscore is left, and also when Frosty is at stage 8."
                    _fail_at(call, "Plays on after the end", message, hint)

    def leave(self):
        """Close the window, which must end main with no error."""
        self.run.close(self.window, wait=0.1)
        if not self.run.until(lambda: self.run.finished or self.run.waiting_for, 2 * PAUSE, 1):
            message = "I closed the window. I expected main to end, but it kept running."
            hint = "`wait_for_guess` returns None when the window is closed. Leave the loop then."
            fail("Does not stop when closed", message, hint=hint)

    def _guess(self, typed):
        calls, saves = self.steps.guesses.calls, len(self.steps.written)
        before = len(calls)
        use_button = before % 2 == 0
        did = f"typed {typed!r}" if typed else "left the box empty"
        story = f"The game was {describe(self.session)}."
        self.expect_open(story)
        story += f" I {did} and pressed {'Submit' if use_button else 'Return'}."
        moment = self._submit(typed, use_button)

        def is_answered():  # main may turn a bad guess away by itself
            return calls[before:] or (not is_letter(typed) and self._words() - self._usual_words)

        if not self.run.until(is_answered, within=PAUSE, every=1):
            self.expect_open(story)
            if not typed:  # main may ignore an empty box
                return
            message = f"{story} I expected a call of `frosty_guessing`, but there was none."
            hint = "Give every result of `wait_for_guess` to `frosty_guessing`, unless it is None."
            fail("Guess not played", message, hint=hint, moment=moment)
        self._expect_played_once(calls[before:], typed, story)
        if is_letter(typed):
            self.session, self._usual_words = self.steps.shown, self._words()
            if not self.run.until(lambda: self._is_saved(saves), within=PAUSE, every=1):
                message = f"{story} I expected main to save the game after that, but it did not."
                hint = "Call `save_session` after every `frosty_guessing`, the last one included."
                fail("Guess not saved", message, hint=hint, moment=moment)

    def expect_open(self, story):
        if self.run.waiting_for == "line":
            message = f"{story} I expected main to wait for a guess, but it asked in the terminal."
            hint = "Use `wait_for_guess(display)`, not `input`: the player types in the window."
            fail("Asks in the terminal", message, hint=hint)
        if not (self._takes_guesses() or self.run.finished) and "Close" in self._words():
            message = f"{story} The game was not over, but main called `wait_for_close`."
            hint = (
                "That line belongs after the loop, so check its indentation. The loop goes on "
                "until no underscore is left or Frosty is at stage 8, however many guesses that "
                "takes. An empty guess is not the same as None."
            )
            fail("Stops too soon", message, hint=hint)
        if not self._takes_guesses():
            message = f"{story} The game was not over, but main stopped taking guesses."
            hint = (
                "Go on until no underscore is left or Frosty is at stage 8, however many guesses "
                "that takes. An empty guess is not the same as None."
            )
            fail("Stops too soon", message, hint=hint)

    def _expect_played_once(self, calls, typed, story):
        for call in calls:
            _, session, guess = call.arguments
            if call is not calls[0] or guess not in (MISSING, typed, typed.lower(), typed.upper()):
                again = "" if call is calls[0] else "a second time, "
                message = f"{story} Then main called `frosty_guessing` {again}with {guess!r}."
                hint = (
                    "Call `wait_for_guess` once each time round the loop, and pass on its result."
                )
                _fail_at(call, "Wrong guess played", message, hint)
            if session != self.session:
                message = f"{story} Then main played it in another game, {describe(session)}."
                hint = "Keep one `session` variable, and give that to every step."
                _fail_at(call, "Plays another game", message, hint)

    def _is_saved(self, since):
        if self.session in self.steps.written[since:]:
            return True
        is_over = "_" not in self.session["guess_secretWord"] or self.session["guess_image"] == 8
        return is_over and self.steps.file and not self.steps.file.exists()

    def _takes_guesses(self):
        is_open = not (self.run.finished or self.window.closed)
        return is_open and self.window.text_boxes and self.window.shapes("Button")

    def _submit(self, typed, use_button):
        self.run.fill(self.window.text_boxes[0], typed, self.window)
        if use_button:
            self.run.click(self.window.shapes("Button")[0], self.window, wait=0.25)
        else:
            self.run.press("Return", self.window, wait=0.25)
        return self.student.moment

    def _words(self):
        return {item.text for item in self.window.texts}


def _fail_at(call, kind, message, hint):
    fail(kind, message, hint=hint, line=call.line, moment=call.moment)
