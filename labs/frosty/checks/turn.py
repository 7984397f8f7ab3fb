"""Calls of `frosty_guessing`, with stand-ins for the other steps so that only it is judged."""

import copy
from contextlib import suppress

from autograder.checks import MISSING, CheckFailed, Described, expect, explained, fail
from autograder.model.recording import Put
from checks.board import Board
from checks.sessions import A_WHILE, after, expect_session, expect_stamp, game, is_letter, revealed

PATIENCE = 30  # seconds: an animation is over by then, and a wait for the player is not
WRONG_GUESS = (
    "The count of wrong guesses and the stage each grow by 1 for a letter that is not in the word, "
    'and for one that was in "guess_tracked" before this call. Letter case does not matter.'
)
RULES = {
    "guess_count_wrong": WRONG_GUESS,
    "guess_image": WRONG_GUESS,
    "guess_secretWord": "Every right guess is revealed: a capital too, and the winning one.",
    "guess_tracked": "Each new letter, right or wrong, is added. No letter is tracked twice.",
    "guess_count": "Every letter counts as a guess: right, wrong or repeated.",
    "guess_letter": "The session keeps the latest letter: right, wrong or repeated.",
}


def reveals_capitals(student):
    return student.reveal_letter("igloo", "_____", "O") == "___oo"


def endings_shown_by_round(student):
    """What the student's frosty_round announces at the end, so that frosty_guessing need not."""
    board, shown = Board(student), {}
    with suppress(CheckFailed):
        board.show(game("iceberg", "dfhjkmpq", 8))
        shown["word"] = bool(board.says("iceberg"))
        board.show(game("iceberg", "icebrg", 7))
        shown |= {"congrat": bool(board.says("congrat")), "prize": board.has_prize()}
    return shown


def kind_of(session, letter):
    """Which of the handout's branches a guess belongs to, in words."""
    if not is_letter(letter):
        return "is not one letter, so the session must not change"
    if letter in session["guess_tracked"]:
        return "was guessed before, so it is a wrong guess"
    if letter not in session["secretWord"]:
        return "is a new letter that is not in it"
    return "is a new letter that is in it"


class Table:
    """A display on which guesses are played, each in a session of its own."""

    def __init__(self, student, round_may_end_it=False):
        self._left_to_round = {}
        if round_may_end_it:
            self._left_to_round = student.remember(endings_shown_by_round, "frosty_round") or {}
        self._takes_capitals = student.remember(reveals_capitals, needs="reveal_letter")
        self.student, self.board = student, Board(student, round_stand_in=self._wipe)
        self._reveals = student.replace("reveal_letter", self._reveal)
        student.replace("save_session")
        self._stamps = []

    def start(self, before, typed):
        """Begin a guess in a copy of this session, a while after the last one."""
        self.session, self._typed = copy.deepcopy(before), typed
        self.word = word = before["secretWord"]
        self._reveals.expects = {
            "secret_word": Described(repr(word), lambda given: given in (word, [*word])),
            "word_so_far": Described(
                "the word so far", lambda given: isinstance(given, str) and len(given) == len(word)
            ),
            "letter": str,
        }
        self.student.ask_each([(self.board.message, "setText", ""), ("time", "sleep", A_WHILE)])
        self.board.rounds.calls.clear()
        self._since = self.student.moment
        arguments = self.board.display, self.session, typed
        run = self.student.start("frosty_guessing", *arguments, seconds=PATIENCE)
        run.note(f"The word is {word!r}, and {typed!r} {kind_of(before, typed.lower())}.")
        return run

    def play(self, before, typed):
        """Play a letter, and demand the session that follows and a call of frosty_round."""
        self.start(before, typed).finish()
        session, wanted = self.session, after(before, typed.lower())
        # The student may choose the order of the letters, the case of the latest one, and whether
        # to fill in a lost word.
        tracked = session.get("guess_tracked")
        if typed.isupper() and typed in str(tracked):
            self.student.last_run.note("It kept the capital. Use `lower()` before any test.")
        letters = sorted(filter(str.isalpha, tracked)) if isinstance(tracked, str) else None
        if letters == sorted(wanted["guess_tracked"]):
            del wanted["guess_tracked"]
        if session.get("guess_letter") == typed:
            del wanted["guess_letter"]
        if wanted["guess_image"] == 8 and session.get("guess_secretWord") == self.word:
            del wanted["guess_secretWord"]
        del wanted["game_lastGuess"]
        with explained(self.board.what_it_says()):
            expect_session(session, wanted, hint="A guess leaves that as it was.", rules=RULES)
        expect_stamp(session, "game_lastGuess", before["game_lastGuess"], *self._stamps)
        self._stamps.append(session["game_lastGuess"])
        expect(self.board.rounds).to_be_called(hint="All four branches must end with that call.")
        shown = self.board.rounds.calls[-1].arguments[1]
        if shown is not MISSING:
            hint = "Call it last. If the session changes after that, the player sees an old one."
            fact = "`frosty_round` was given the session before it was up to date."
            with explained(fact, kind="Shows an old session"):
                expect_session(shown, session, hint=hint)

    def refuse(self, before, typed):
        """Play a bad guess, and demand a reason and no change."""
        self.start(before, typed).finish()
        with explained(self.board.what_it_says(), kind="Plays a bad guess"):
            expect_session(self.session, before)
        if not self.board.texts and not any(item.text.strip() for item in self._drawn()):
            hint = 'Give the reason to the `setText` of display["message"].'
            marks = [self.board.mark("message")]
            fail("Does not say why", "I expected the window to say why.", hint=hint, marks=marks)
        self.expect_no_win()

    def expect_no_win(self):
        with explained("That guess does not win."):
            hint = 'Only the guess that leaves no underscore may show "congrat" or the prize.'
            self.board.expect_not_to_say("congrat", "Wins too soon", hint)
            if self.board.has_prize():
                fail("Wins too soon", "But the window shows the prize.", hint=hint)

    def expect_win(self):
        self.student.last_run.note("That completes the word.")
        if not self._left_to_round.get("congrat"):
            hint = "A win is when the word so far, with this letter already revealed, has no `_`."
            self.board.expect_to_say("congrat", "No congratulations", hint)
        art = [item for item in self._drawn() if item.type != "text" and "World" not in item.tags]
        if not (art or self.board.has_prize() or self._left_to_round.get("prize")):
            message = "I expected a special picture for the win, but nothing new was drawn."
            fail("No picture", message, hint="Call `show_prize(display)`, or draw your own.")

    def expect_loss(self):
        self.expect_no_win()
        self.student.last_run.note("That takes Frosty to stage 8, and loses the game.")
        if not (self.session["guess_secretWord"] == self.word or self._left_to_round.get("word")):
            hint = "Show it as soon as the stage is 8. Both kinds of wrong guess can lose the game."
            self.board.expect_to_say(self.word, "Does not show the word", hint)

    def _drawn(self):
        """All that the last guess drew, even if it is gone again."""
        events = self.student.recording.events[self._since :]
        return [event.item for event in events if isinstance(event, Put)]

    def _wipe(self, display, session):
        """The real frosty_round would write over whatever was put in display["word"]."""
        if self.board.text_of("word"):
            self.board.display["word"].setText("")

    def _reveal(self, word, word_so_far, letter):
        if MISSING in (word, word_so_far, letter):
            word_so_far, letter = self.session["guess_secretWord"], self._typed.lower()
        return revealed(self.word, word_so_far, letter.lower() if self._takes_capitals else letter)
