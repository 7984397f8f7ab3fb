"""Plays `main` as a person would: types in the box, presses the button, closes the window."""

from itertools import chain
from string import ascii_lowercase

from autograder.checks import MISSING, expect, fail, likely_causes
from checks.board import boxed, has_word_so_far, has_words
from checks.sessions import after, describe, game, is_letter, is_over, saves_in
from checks.stand_ins import PAUSE, SAVE_FILE, StandIns, start_main

UNFINISHED = "A game is unfinished while it has an underscore and Frosty is below stage 8."
CLOSED = "`wait_for_guess` returns None when the window is closed, and main must then end."


def progress(session):
    return session and (session["secretWord"], session["guess_count"], session["guess_image"])


class Player:
    """Runs the game with stand-ins for these steps. `session` is the game as it should be."""

    def __init__(self, student, stand_ins):
        self.student, self.stand_ins, self.session = student, stand_ins, None
        for name in saves_in(student):  # from an earlier try of this check
            student.make("os.remove", name)
        self._start("There was no saved game.")

    def play(self, guesses):
        for typed in guesses:
            self._guess(typed)

    def hits(self):
        """The letters that are still hidden."""
        word, tracked = self.session["secretWord"], self.session["guess_tracked"]
        return [letter for letter in dict.fromkeys(word) if letter not in tracked]

    def misses(self, stage):
        """Wrong guesses that take Frosty to this stage: one repeat, and then new letters."""
        used = self.session["secretWord"] + self.session["guess_tracked"]
        letters = ["q", *(letter for letter in ascii_lowercase if letter not in used), *"qqqqqqq"]
        return letters[: stage - self.session["guess_image"]]

    def expect_end(self, showing=""):
        """Demand that main shows these words, and plays no more guesses in this game."""
        if not self.run.until(lambda: self._has_shown(showing), PAUSE, every=1):
            message = f"That lost the game, but the player never sees the word, {showing!r}."
            hint = "`frosty_guessing` puts it in the message. Nothing may replace that at once."
            fail("Word not seen", message, hint=hint)
        self.run.wait(1)
        if self.run.finished or self.window.closed:
            message = "That ended the game, and main ended before the player could see the result."
            fail("Ends at once", message, hint="A win or a loss must reach `wait_for_close`.")
        if self._takes_guesses():
            ended, saved = describe(self.session), progress(self._saved())
            self._tell(f"I played until the game was over, {ended}, and then typed 'q'.")
            played = len(self.steps.calls("frosty_guessing"))
            self._submit("q")
            self.run.wait(PAUSE)
            word, count, _ = progress(self.session)
            games = [call.arguments[1] for call in self.steps.calls("frosty_guessing")[played:]]
            now = progress(self._saved())
            if self.session in games or (now and now != saved and now[:2] == (word, count + 1)):
                hint = f"{UNFINISHED} Only the session knows that, as a game may be resumed."
                message = "I expected the loop to have stopped, but main played that guess too."
                fail("Plays on after the end", message, hint=hint)

    def run_again(self, stage=None):
        """Close the window and run the program again. Demand the saved game, or a new one.

        With a `stage`, the saved game is first given enough wrong guesses to be at that stage.
        """
        self.close()
        saved = self._saved()
        if is_over(self.session) and saved and not is_over(saved) and saves_in(self.student):
            self.session = saved  # main has begun another game by itself
        if self.stand_ins:
            session = self.steps.last_saved
            for letter in self.misses(stage) if stage else []:
                self.session = session = after(session, letter)
            self.steps.rewrite(session)
        last, saves = self.session, self.steps.calls("save_session")
        self.student.restart()
        if is_over(last):
            self.session = None
        story = f"The last run had ended with its game over, {describe(last)}."
        self._start(story if is_over(last) else "")
        if "load_session" in self.steps and not is_over(last):
            expect(self.steps["load_session"]).to_be_called()
        for call in self.steps.calls("frosty_round")[-1:]:
            if call.arguments[1] is not MISSING and is_over(call.arguments[1]):
                message = "I expected a new game, but it resumed that one, which is over."
                fail("Resumes a finished game", message, hint=UNFINISHED, line=call.line)
        word_so_far = last["guess_secretWord"]
        if is_over(last) or any(has_word_so_far(text, word_so_far) for text in self._words()):
            return
        shown = [item for item in self.window.texts if "_" in item.text]
        message = "That game is unfinished, so I expected to see it, but the window shows another."
        hint = f"{UNFINISHED} Such a saved game must become the session, and go to `frosty_round`."
        for load in self.steps.calls("load_session")[:1]:
            saved_in, loaded = saves[-1].arguments[1], load.arguments[0]
            if isinstance(loaded, str) and isinstance(saved_in, str) and loaded != saved_in:
                message += f" It saved in {saved_in!r}, but loads {loaded!r}."
                hint = "Give SAVE_FILE, with no quotes, to `save_session` and `load_session`."
            elif any(save.order < load.order for save in self.steps.calls("save_session")):
                message += " It called `save_session` before `load_session`."
                hint = "A save replaces the file, so the old game must be loaded first."
            elif all(call.order < load.order for call in self.steps.calls("frosty_round")):
                message += " `load_session` returned it, but no `frosty_round` came after that."
            else:
                message += " `load_session` returned it, but `frosty_round` was given another."
        fail(
            "Does not resume",
            message,
            hint=hint,
            marks=[boxed(self.window, item) for item in shown[:1]],
        )

    def close(self):
        self._tell("I closed the window.")
        with likely_causes({"guess_letter, not None": CLOSED}):
            self.run.close(self.window, wait=0.1)
            has_ended = self.run.until(lambda: self.run.finished or self.run.waiting_for, 10, 1)
        if not has_ended:
            fail(
                "Does not stop when closed", "I expected main to end, but it did not.", hint=CLOSED
            )

    def _start(self, story):
        self.steps = StandIns(self.student, self.stand_ins)
        self.run = start_main(self.student, is_whole=not self.stand_ins)
        self._opening = self.run.description
        if self.session:
            self._opening += f" The saved game was {describe(self.session)}."
        self._tell(story)
        self.window = self.run.window
        is_shown = self.steps.calls("frosty_round") or "_" in "".join(self._words())
        if not (is_shown or self.session):
            message = "I expected to see a new game before the first guess, but there is none."
            fail("Does not show the game", message, hint="A new game needs `frosty_round` too.")

    def _guess(self, typed):
        self._expect_open()
        calls = self.steps.calls("frosty_guessing")
        played, before = len(calls), self.session
        did = f"typed {typed!r}" if typed else "left the box empty"
        count = before["guess_count"] if before else 0
        if count:
            self._tell(f"After guess {count} the game was {describe(before)}.")
        self.run.note(f"I {did} and submitted that.")
        self._submit(typed, use_button=count % 2 == 0)
        if is_letter(typed):
            is_done = self.run.until(lambda: self._has_saved(typed.lower()), PAUSE, every=0.5)
            self._usual_words = self._words()
        else:  # main may turn a bad guess away by itself, and may ignore an empty box
            is_done = self.run.until(
                lambda: calls[played:] or self._words() - self._usual_words, PAUSE, every=1
            )
            self._expect_open()
            is_done = is_done or not typed
        for call in calls[played:]:
            _, session, guess = call.arguments
            if call is not calls[played] or guess not in (MISSING, typed.lower(), typed.upper()):
                again = "" if call is calls[played] else "a second time, "
                message = f"Then main called `frosty_guessing` {again}with {guess!r}."
                hint = "Each turn of the loop must play one new result of `wait_for_guess`."
                fail("Wrong guess played", message, hint=hint, line=call.line)
            if session is not MISSING and session["guess_count"] != count:
                message = f"Then main played it in another game, {describe(session)}."
                hint = "Every step must be given the session that is on the screen."
                fail("Plays another game", message, hint=hint, line=call.line)
        if is_done:
            return
        if not calls[played:]:
            self._expect_open()
        if not is_letter(typed) or ("frosty_guessing" in self.steps and not calls[played:]):
            message = "I expected main to give that to `frosty_guessing`, but it did not."
            hint = "Each turn of the loop must wait for one guess, and play it unless it is None."
            fail("Guess not played", message, hint=hint)
        saved = self._saved()
        seen = "nothing has been saved"
        if saved:
            seen = f"the last save is from after guess {saved['guess_count']}"
        message = f"I expected the game to be saved after that, guess {count + 1}, but {seen}."
        hint = "`save_session` must follow every `frosty_guessing`, also the one that ends a game."
        fail("Guess not saved", message, hint=hint)

    def _has_saved(self, letter):
        """Whether the guess is in the saved game. If so, `session` moves on to it."""
        saved = self._saved()
        if not (self.session or saved):
            return False
        # The first save of a new game tells the player its word.
        wanted = after(self.session or game(saved["secretWord"]), letter)
        if progress(saved) == progress(wanted):
            self.session = saved
        elif is_over(wanted) and not saves_in(self.student):  # a finished game may be deleted
            self.session = wanted
        else:
            return False
        return True

    def _saved(self):
        if self.stand_ins:
            return self.steps.last_saved
        saves = saves_in(self.student)
        return saves.get(SAVE_FILE) or next(iter(saves.values()), None)

    def _expect_open(self):
        if self.run.waiting_for == "line":
            message = "I expected main to wait for a guess, but it asked in the terminal."
            hint = "The player types in the window, so use `wait_for_guess`, not `input`."
            fail("Asks in the terminal", message, hint=hint)
        if not self._takes_guesses():
            seen = "called `wait_for_close`" if "Close" in self._words() else "ended"
            message = f"The game was not over, and the window was open, but main {seen}."
            hint = (
                f"{UNFINISHED} The loop must go on for that long, however many guesses it takes, "
                "and `wait_for_close` comes after it. An empty guess is not the same as None."
            )
            fail("Stops too soon", message, hint=hint)

    def _takes_guesses(self):
        is_open = not (self.run.finished or self.window.closed)
        return is_open and self.window.text_boxes and self.window.shapes("Button")

    def _submit(self, typed, use_button=False):
        self._last_guess = self.student.moment
        self.run.fill(self.window.text_boxes[0], typed, self.window)
        if use_button:
            self.run.click(self.window.shapes("Button")[0], self.window, wait=0.05)
        else:
            self.run.press("Return", self.window, wait=0.05)

    def _tell(self, story):
        """Make this what any failure says was happening, in place of the last story."""
        self.run.description = f"{self._opening} {story}".strip()

    def _words(self):
        return {item.text for item in self.window.texts}

    def _has_shown(self, words):
        """Whether these words have been in the window since the last guess."""
        frames = (view for _, _, view in self.window.frames(since=self._last_guess))
        views = chain([self.window], frames)
        return any(has_words(item.text, words) for view in views for item in view.texts)
