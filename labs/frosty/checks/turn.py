"""Calls of `frosty_guessing`, with stand-ins for the other steps so that only it is judged."""

import copy
from contextlib import suppress

from autograder.checks import MISSING, CheckFailed, expect, fail, should_be
from autograder.model.recording import Put
from checks.board import Board, boxed
from checks.sessions import (
    A_WHILE,
    after,
    differences,
    expect_keys,
    expect_stamp,
    game,
    is_letter,
    revealed,
)

PATIENCE = 30  # seconds: an animation is over by then, and a wait for the player is not
IS_WRONG = 'A guess is wrong if it was in "guess_tracked" before this call, or is not in the word.'
RULES = {
    "guess_count_wrong": f"{IS_WRONG} It adds 1 to this count.",
    "guess_image": f"{IS_WRONG} It adds 1 to the stage.",
    "guess_secretWord": "This key must hold every right letter so far, and no other.",
    "guess_tracked": "Every new letter, right or wrong, is tracked. No letter is tracked twice.",
    "guess_count": "Every guess of one letter counts once, in all four branches.",
    "guess_letter": "This key holds the latest guess, in all four branches.",
}


def reveals_capitals(student):
    return student.reveal_letter("igloo", "_____", "O") == "___oo"


def endings_shown_by_round(student):
    """What the student's frosty_round announces at the end, so that frosty_guessing need not."""
    return student.remember(try_endings, needs="frosty_round") or {}


def try_endings(student):
    board, shown = Board(student), {}
    with suppress(CheckFailed):
        board.show(game("iceberg", "dfhjkmpq", 8))
        shown["word"] = bool(board.says("iceberg"))
        board.show(game("iceberg", "icebrg", 7))
        shown |= {"congrat": bool(board.says("congrat")), "prize": has_prize(board)}
    return shown


def has_prize(board):
    return any("cup" in shape.parts for shape in board.window.shapes("Group"))


def kind_of(session, letter):
    """Which of the handout's branches a guess belongs to, in words."""
    if not is_letter(letter):
        return "is not one letter"
    if letter in session["guess_tracked"]:
        return 'was guessed before: it is in "guess_tracked"'
    if letter not in session["secretWord"]:
        return "is a new letter that is not in it"
    if after(session, letter)["guess_secretWord"] == session["secretWord"]:
        return "is the letter that completes it"
    return "is a new letter that is in it"


class Table:
    """A display on which guesses are played, each in a session of its own."""

    def __init__(self, student):
        self._takes_capitals = student.remember(reveals_capitals, needs="reveal_letter")
        self.student, self.board = student, Board(student, round_stand_in=self._wipe)
        self.rounds = self.board.rounds
        self.reveals = student.replace("reveal_letter", self._reveal)
        student.replace("save_session")
        self._stamps, self._passed = [], []

    def start(self, before, typed):
        self.before, self.session, self.typed = before, copy.deepcopy(before), typed
        self.word = word = before["secretWord"]
        self.reveals.expects = {
            "secret_word": lambda given: given in (word, [*word]),
            "word_so_far": lambda given: isinstance(given, str) and len(given) == len(word),
            "letter": str,
        }
        self.student.ask_each([(self.board.message, "setText", ""), ("time", "sleep", A_WHILE)])
        self.rounds.calls.clear()
        self.reveals.calls.clear()
        self._since = self.student.moment
        arguments = self.board.display, self.session, typed
        run = self.student.start("frosty_guessing", *arguments, seconds=PATIENCE)
        run.note(f"The word is {word!r}, and {typed!r} {kind_of(before, typed.lower())}.")
        return run

    def play(self, before, typed):
        """Play a letter, and demand the session that follows and a call of frosty_round."""
        self.start(before, typed).finish()
        session, wanted = self.session, after(before, typed.lower())
        expect_keys(session, "the session")
        # The student may choose the order of the letters, and whether to fill in a lost word.
        del wanted["game_lastGuess"]
        tracked = session["guess_tracked"]
        letters = sorted(filter(str.isalpha, tracked)) if isinstance(tracked, str) else None
        if letters == sorted(wanted["guess_tracked"]):
            del wanted["guess_tracked"]
        if session["guess_letter"] == typed:
            del wanted["guess_letter"]
        if wanted["guess_image"] == 8 and session["guess_secretWord"] == self.word:
            del wanted["guess_secretWord"]
        if differences(session, wanted):
            self._explain(wanted)
        expect_stamp(session, "game_lastGuess", before["game_lastGuess"], *self._stamps)
        expect(self.rounds).to_be_called(hint="All four branches must end with that call.")
        last = self.rounds.calls[-1]
        if last.arguments[1] not in (session, MISSING):
            message = "`frosty_round` was not given the session as it is at the end of the guess."
            hint = "Call it last. If the session changes after that, the player sees an old one."
            fail("Shows an old session", message, hint=hint, line=last.line)
        self._stamps.append(session["game_lastGuess"])
        self._passed.append((before, typed))

    def refuse(self, before, typed):
        """Play a bad guess, and demand a reason and no change."""
        self.start(before, typed).finish()
        expect_keys(self.session, "the session")
        if differences(self.session, before):
            test = "`isalpha()`" if len(typed) == 1 else "`len`"
            hint = f"A guess that fails the {test} test must not reach the lines that play it."
            if typed in self.word:
                hint += f" `in` is no such test: `{typed!r} in {self.word!r}` is True."
            message = f"It must change nothing, but it was played. {self._changes(before)}"
            fail("Plays a bad guess", f"{message} {self._seen()}", hint=hint)
        if not self.board.texts and not any(item.text.strip() for item in self._drawn()):
            hint = 'Give the reason to the `setText` of display["message"].'
            self._fail_at_message("Does not say why", "I expected the window to say why.", hint)
        self.expect_no_win()

    def expect_no_win(self):
        item = self.board.says("congrat")
        if item or has_prize(self.board):
            seen = f"says {item.text!r}" if item else "shows the prize"
            message = f"That does not win: the game is at {self.session['guess_secretWord']!r}."
            hint = 'Only the guess that leaves no underscore may show "congrat" or the prize.'
            marks = [boxed(self.board.window, item)] if item else []
            fail("Wins too soon", f"{message} But the window {seen}.", hint=hint, marks=marks)

    def expect_win(self, left_to_round):
        if not (self.board.says("congrat") or left_to_round.get("congrat")):
            message = 'The word is now complete, so I expected "congrat" in the window.'
            hint = "The test for a win must see the word with this letter already revealed."
            if has_prize(self.board):
                message += " The prize is there."
                hint = (
                    'A win must leave a message with "congrat" in it, and nothing may replace it.'
                )
            self._fail_at_message("No congratulations", message, hint)
        art = [item for item in self._drawn() if item.type != "text" and "World" not in item.tags]
        if not (art or has_prize(self.board) or left_to_round.get("prize")):
            message = "I expected a special picture for the win, but nothing new was drawn."
            fail("No picture", message, hint="Call `show_prize(display)`, or draw your own.")

    def expect_loss(self, left_to_round):
        self.expect_no_win()
        is_filled_in = self.session["guess_secretWord"] == self.word
        if not (self.board.says(self.word) or is_filled_in or left_to_round.get("word")):
            message = f"It took Frosty from stage 7 to 8, so I expected to see {self.word!r}."
            hint = (
                "Both kinds of wrong guess can lose the game. Once the stage has gone up to 8, "
                'the last words put in display["message"] must have the secret word in them.'
            )
            self._fail_at_message("Does not show the word", message, hint)

    def _explain(self, wanted):
        """Fail with all that differs from the wanted session, and what that has in common."""
        before, session, typed = self.before, self.session, self.typed
        keys = differences(session, wanted)
        key = next((key for key in RULES if key in keys), keys[0])
        summary, cause, hint = "", "", RULES.get(key, "A guess leaves this key as it is.")
        if session == before:
            summary = "The session did not change at all."
            hint = "Any one letter must be played, in the very dict that the function is given."
        elif {"guess_count_wrong", "guess_image"} <= set(keys):
            if wanted["guess_image"] == before["guess_image"]:
                summary = "The letter was new and right, and it was counted as wrong."
                hint = f"{IS_WRONG} So the test for a repeat comes before the letter is tracked."
            elif session["guess_image"] == before["guess_image"]:
                summary = "It was not counted as a wrong guess."
        elif key == "guess_secretWord" and session[key] == before[key]:
            summary = "It did not call `reveal_letter`."
            if self.reveals.calls:
                summary = f"`reveal_letter` returned {self._revealed!r}."
                hint = "That function changes nothing itself. Its result belongs in this key."
        if (before, typed) in self._passed:
            summary = f"The very same call went right a moment ago. {summary}"
            cause = "Something outside the session remembers the last call. Use only the session."
        elif (before, typed.lower()) in self._passed:
            summary = f"It went right for {typed.lower()!r}, but not for the capital. {summary}"
            hint = "Letter case does not matter, so every use of the guess needs it in lower case."
        message = f"{summary} {self._changes(wanted)} {self._seen()}"
        fail(f"Wrong {key}", " ".join(message.split()), hint=hint, cause=cause)

    def _changes(self, wanted):
        sentences = []
        for key in differences(self.session, wanted):
            old, new = self.before[key], self.session[key]
            should = (
                f"stay {old!r}" if wanted[key] == old else f"go from {old!r} to {wanted[key]!r}"
            )
            did = "did not change" if repr(new) == repr(old) else f"became {new!r}"
            sentences.append(f'"{key}" should {should}, but it {did}.')
        return " ".join(sentences[:4])

    def _seen(self):
        said = " ".join(item.text for item in self.board.texts)
        return f"The window says {said!r}." if said else "There is no message."

    def _fail_at_message(self, kind, message, hint):
        item = self.board.text_of("message")
        mark = (
            boxed(self.board.window, item)
            if item
            else should_be(self.board.place_of("message"), "a message")
        )
        fail(kind, f"{message} {self._seen()}", hint=hint, marks=[mark])

    def _drawn(self):
        events = self.student.recording.events[self._since :]
        return [event.item for event in events if isinstance(event, Put)]

    def _wipe(self, display, session):
        """The real frosty_round would write over whatever was put in display["word"]."""
        if self.board.text_of("word"):
            self.board.display["word"].setText("")

    def _reveal(self, word, word_so_far, letter):
        if MISSING in (word, word_so_far, letter):
            word_so_far, letter = self.before["guess_secretWord"], self.typed.lower()
        if self._takes_capitals:
            letter = letter.lower()
        self._revealed = revealed(self.word, word_so_far, letter)
        return self._revealed
