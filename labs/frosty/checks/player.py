"""Plays `main` as a person would: types in the box, presses the button, closes the window."""

from itertools import chain
from string import ascii_lowercase

from autograder.checks import MISSING, expect, fail, wrong
from checks.board import has_word_so_far, has_words
from checks.sessions import after, describe, game, is_over, saves_in
from checks.stand_ins import PAUSE, SAVE_FILE, StandIns, start_main

UNFINISHED = "A game is unfinished while it has an underscore and Frosty is below stage 8."
CLOSED = "`wait_for_guess` gives None when the window is closed. An empty guess is not None."


def progress(session):
    return session and (session["secretWord"], session["guess_count"], session["guess_image"])


class Player:
    """Runs the game with stand-ins for these steps. `session` is the game as it should be."""

    def __init__(self, student, stand_ins):
        self.student, self.stand_ins, self.session = student, stand_ins, None
        self._typed = None  # the last guess
        self._start("There was no saved game.", saves={})

    def hits(self):
        """The letters that are still hidden."""
        word, tracked = self.session["secretWord"], self.session["guess_tracked"]
        return [letter for letter in dict.fromkeys(word) if letter not in tracked]

    def misses(self, stage):
        """Wrong guesses that take Frosty to this stage: one repeat, and then new letters."""
        used = self.session["secretWord"] + self.session["guess_tracked"]
        letters = ["q", *(letter for letter in ascii_lowercase if letter not in used), *"qqqqqqq"]
        return letters[: stage - self.session["guess_image"]]

    def play(self, letters):
        for typed in letters:
            self.play_letter(typed)

    def play_letter(self, typed):
        """Submit a letter, and demand that it is played once and then saved."""
        count = self._guess(typed)
        is_saved = self.run.until(lambda: self._has_saved(typed), PAUSE, every=0.5)
        if not (is_saved or self.steps.calls("frosty_guessing")):
            self._expect_open()
        if "frosty_guessing" in self.steps:
            self._expect_played(typed, count)
        self._usual_words = self._words()
        if not is_saved:
            saved, seen = self._saved(), "nothing has been saved"
            if saved:
                seen = f"the last save is from after guess {saved['guess_count']}"
            message = f"I expected the game to be saved after that, guess {count + 1}, but {seen}."
            hint = "Every guess is played and then saved, also the one that ends a game."
            fail("Guess not saved", message, hint=hint)

    def play_badly(self, typed):
        """Submit a bad guess. main may pass it on, turn it away itself, or ignore an empty box."""
        words, calls = self._usual_words, self.steps.calls("frosty_guessing")
        count = self._guess(typed)
        is_answered = self.run.until(lambda: calls or self._words() - words, PAUSE, every=1)
        self._expect_open()
        if calls:
            self._expect_played(typed, count)
        if typed and not is_answered:
            fail("Guess not played", "I expected main to give that to `frosty_guessing`.")

    def expect_end(self, showing=""):
        """Demand that main shows these words, and plays no more guesses in this game."""
        self.run.note("That ended the game.")
        if not self.run.until(lambda: self._has_shown(showing), PAUSE, every=1):
            hint = "`frosty_guessing` puts it in the message. Nothing may replace that at once."
            fail("Word not seen", f"The player never sees the word, {showing!r}.", hint=hint)
        self.run.wait(1)
        if self.run.finished or self.window.closed:
            message = "main ended before the player could see the result."
            fail("Ends at once", message, hint="A win or a loss must reach `wait_for_close`.")
        if not self._takes_guesses():
            return
        # main may have begun another game, or its frosty_guessing may ignore a finished one.
        saved = progress(self._saved())
        self._tell(f"I played until the game was over, {describe(self.session)}, and typed 'q'.")
        self._submit("q")
        self.run.wait(PAUSE)
        word, count, _ = progress(self.session)
        games = [call.arguments[1] for call in self.steps.calls("frosty_guessing")]
        now = progress(self._saved())
        if self.session in games or (now and now != saved and now[:2] == (word, count + 1)):
            hint = (
                f"{UNFINISHED} Test the session itself, as a game may be resumed with its own word."
            )
            fail("Plays on after the end", "main played that guess too.", hint=hint)

    def run_again(self, stage=None):
        """Close the window and run the program again. Demand the saved game, or a new one.

        With a `stage`, the saved game is first given enough wrong guesses to be at that stage.
        """
        self._tell("I closed the window.")
        self.run.close(self.window, wait=0.1)
        if not self.run.until(lambda: self.run.finished or self.run.waiting_for, 10, every=1):
            fail("Does not stop when closed", "I expected main to end.", hint=CLOSED)
        saved = self._saved()
        if is_over(self.session) and saved and not is_over(saved) and saves_in(self.student):
            self.session = saved  # main has begun another game by itself
        for letter in self.misses(stage) if stage else []:
            self.session = after(self.session, letter)
            self.steps.last_saved.update(self.session)
        saves, story = self.steps.saves_left(), f"The last game was {describe(self.session)}."
        if is_over(self.session):
            self.session, story = None, f"{story} That is over."
        elif saves:
            story += f" It is unfinished, and was saved in {', '.join(map(repr, saves))}."
        self.student.restart()
        self._start(story, saves)

    def _start(self, story, saves):
        self.steps = StandIns(self.student, self.stand_ins, saves)
        self.run = start_main(self.student, is_whole=not self.stand_ins)
        self.run.note(story)
        self._opening, self.window = self.run.description, self.run.window
        if self.session:
            self._expect_resumed()
            return
        rounds = self.steps.calls("frosty_round")
        if not (rounds or "_" in "".join(self._words())):
            message = "I expected to see a new game before the first guess, but there is none."
            fail("Does not show the game", message, hint="A new game needs `frosty_round` too.")
        if rounds and rounds[-1].arguments[1] is not MISSING and is_over(rounds[-1].arguments[1]):
            message = "I expected a new game, but main resumed the finished one."
            fail("Resumes a finished game", message, hint=UNFINISHED, line=rounds[-1].line)

    def _expect_resumed(self):
        if "load_session" in self.steps:
            expect(self.steps["load_session"]).to_be_called()
        word_so_far = self.session["guess_secretWord"]
        if not any(has_word_so_far(text, word_so_far) for text in self._words()):
            message = "I expected to see that game before the first guess, but I do not."
            hint = "Load before any save. If that game is unfinished, it goes to `frosty_round`."
            marks = [wrong(item) for item in self.window.texts if "_" in item.text]
            fail("Does not resume", message, hint=hint, marks=marks)

    def _guess(self, typed):
        """Submit a guess in the game that is going on. Return the count of guesses before it."""
        self._expect_open()
        count = self.session["guess_count"] if self.session else 0
        if count:
            self._tell(f"After guess {count} the game was {describe(self.session)}.")
        self.run.note(f"I submitted {typed!r}." if typed else "I submitted an empty box.")
        self._submit(typed, use_button=count % 2 == 0)
        return count

    def _expect_played(self, typed, count):
        """frosty_guessing was given this guess once, in the game that had this many before."""
        hint = "Each turn of the loop must play one new result of `wait_for_guess`."
        expect(self.steps["frosty_guessing"]).to_be_called(times=1, hint=hint)
        [call] = self.steps.calls("frosty_guessing")
        _, session, guess = call.arguments
        if guess is not MISSING:
            expect(guess.lower(), "the guess that main played").to_equal(typed.lower(), hint)
        if session is not MISSING and session["guess_count"] != count:
            message = f"Then main played it in another game, {describe(session)}."
            hint = "Showing a saved game is not enough: it must become the session that is played."
            fail("Plays another game", message, hint=hint, line=call.line)

    def _submit(self, typed, use_button=False):
        self.steps.calls("frosty_guessing").clear()
        self._last_guess, self._typed = self.student.moment, typed
        self.run.fill(self.window.text_boxes[0], typed, self.window)
        if use_button:
            self.run.click(self.window.shapes("Button")[0], self.window, wait=0.05)
        else:
            self.run.press("Return", self.window, wait=0.05)

    def _has_saved(self, typed):
        """Whether the guess is in the saved game. If so, `session` moves on to it."""
        saved = self._saved()
        if not (self.session or saved):
            return False
        # The first save of a new game tells the player its word.
        wanted = after(self.session or game(saved["secretWord"]), typed.lower())
        if progress(saved) == progress(wanted):
            self.session = dict(saved)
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
            fail("Asks in the terminal", message, hint="Use `wait_for_guess`, not `input`.")
        if not self._takes_guesses():
            seen = "called `wait_for_close`" if "Close" in self._words() else "ended"
            message = f"The game was not over, and the window was open, but main {seen}."
            hint = f"{UNFINISHED} The loop lasts that long, however many guesses it takes, "
            hint += "and `wait_for_close` comes after it."
            fail("Stops too soon", message, hint=CLOSED if self._typed == "" else hint)

    def _takes_guesses(self):
        is_open = not (self.run.finished or self.window.closed)
        return is_open and self.window.text_boxes and self.window.shapes("Button")

    def _tell(self, story):
        """Make this what any failure says was happening, in place of the last story."""
        self.run.description = f"{self._opening} {story}"

    def _words(self):
        return {item.text for item in self.window.texts}

    def _has_shown(self, words):
        """Whether these words have been in the window since the last guess."""
        frames = (view for _, _, view in self.window.frames(since=self._last_guess))
        views = chain([self.window], frames)
        return any(has_words(item.text, words) for view in views for item in view.texts)
