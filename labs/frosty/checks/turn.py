"""One call of `frosty_guessing`, with stand-ins for the other steps so that only it is judged."""

import copy
from contextlib import suppress

from autograder.checks import MISSING, CheckFailed, expect, fail, wrong
from autograder.model.recording import Put
from checks.board import Board
from checks.sessions import A_WHILE, expect_keys, expect_session, expect_stamp, game, masked

PATIENCE = 30  # seconds: an animation is over by then, and a wait for the player is not
HINTS = {
    "guess_count": "Every guess of one letter counts once, in all four branches.",
    "guess_count_wrong": "A letter is wrong if it was guessed before, or is not in the word.",
    "guess_image": "Each wrong guess adds one stage, and no other guess does.",
    "guess_secretWord": "Store what `reveal_letter` returns. Give it the letter in lower case.",
    "guess_tracked": "Add each new letter, right or wrong, in lower case. Add no letter twice.",
    "guess_letter": "Store the letter, in all four branches.",
}


def reveals_capitals(student):
    return student.reveal_letter("igloo", "_____", "O") == "___oo"


def ending_shown_by_round(student):
    """Which endings the student's frosty_round announces, so that frosty_guessing need not."""
    board, shown = Board(student), set()
    with suppress(CheckFailed):
        student.frosty_round(board.display, game("iceberg", "dfhjkmpq", 8))
        shown |= {"word"} if board.says("iceberg") else set()
        student.frosty_round(board.display, game("iceberg", "icebrg"))
        shown |= {"congrat"} if board.says("congrat") else set()
        shown |= {"prize"} if has_prize(board) else set()
    return shown


def has_prize(board):
    return any("cup" in shape.parts for shape in board.window.shapes("Group"))


class Table:
    """A display on which guesses are played, each in a session of its own."""

    def __init__(self, student):
        self._takes_capitals = student.remember(reveals_capitals, needs="reveal_letter")
        self.student, self.board = student, Board(student)
        self.rounds = student.replace("frosty_round", lambda *_: self.board.set_text("word", ""))
        self.saves = student.replace("save_session")
        student.replace("reveal_letter", self._reveal)
        self._message, self._stamps = self.board.display["message"], []

    def guess(self, before, typed, kind):
        self._start(before, typed, kind).finish()
        expect_keys(self.session)

    def expect_plain_return(self, before, typed, kind):
        run = self._start(before, typed, kind)
        if not run.finished and (run.waiting_for or run.polls):
            message = f"{self.story} I expected it to return, but it waited for the player."
            hint = (
                "Leave `wait_for_close` and all other waiting to main, which cannot save the "
                "guess until this function returns."
            )
            fail("Waits for the player", message, hint=hint)
        expect(run.finish()).to_be_nothing()

    def expect_counted(self, is_new, is_wrong):
        letter, before, session = self.typed.lower(), self.before, self.session
        tracked = before["guess_tracked"] + letter * is_new
        wanted = game(self.word, tracked, before["guess_image"] + is_wrong, guess_letter=letter)
        wanted |= {key: before[key] for key in ["secretWord_hint", "game_started"]}
        free = ["game_lastGuess"]
        if isinstance(own := session["guess_tracked"], str):
            free += ["guess_tracked"] * (sorted(filter(str.isalpha, own)) == sorted(tracked))
        free += ["guess_letter"] * (session["guess_letter"] == self.typed)
        if wanted["guess_image"] == 8 and session["guess_secretWord"] == self.word:
            free += ["guess_secretWord"]
        capital = "Letter case does not matter: put the guess in lower case first."
        hints = HINTS if letter == self.typed else dict.fromkeys(HINTS, capital)
        expect_session(session, wanted, self.story, hints, skip=free)
        expect_stamp(session, "game_lastGuess", before["game_lastGuess"], *self._stamps)
        self._stamps.append(session["game_lastGuess"])
        self._expect_round()

    def expect_refused(self):
        hint = "Before you change anything, ask `isalpha` whether the guess is a letter."
        if len(self.typed) != 1:
            hint = (
                "Before you change anything, test that the `len` of the guess is 1. `in` cannot "
                'tell you: `"" in "abc"` and `"ab" in "abc"` are both True.'
            )
        story = f"{self.story} It must change nothing."
        expect_session(self.session, self.before, story, dict.fromkeys(self.before, hint))
        written = [event.item for event in self._drawn() if event.item.type == "text"]
        if not any(item.text.strip() for item in written + self.board.texts):
            message = f"{self.story} I expected the window to say why, but there is no message."
            fail("Does not say why", message, hint='Put the reason in display["message"].')

    def expect_no_win(self):
        if (item := self.board.says("congrat")) or has_prize(self.board):
            seen = f"says {item.text!r}" if item else "shows the prize"
            message = f"{self.story} That does not win, but the window {seen}."
            hint = 'Keep "congrat" and the prize for the guess that leaves no underscore.'
            marks = [wrong(item)] if item else []
            fail("Wins too soon", message, hint=hint, marks=marks)

    def expect_play_goes_on(self):
        self.expect_no_win()
        self.board.expect_secret(self.word, self.story)

    def expect_win(self, left_to_round):
        if not self.board.says("congrat") and "congrat" not in left_to_round:
            message = f'{self.story} I expected "congrat" in the window. {self._seen()}'
            hint = "Reveal the letter first, and then ask whether the word is complete. "
            fail("No congratulations", message, hint=hint + 'Say so in display["message"].')
        art = [event.item for event in self._drawn() if event.item.type != "text"]
        is_new = has_prize(self.board) or any(item.tags[:1] != ("Group",) for item in art)
        if not is_new and "prize" not in left_to_round:
            message = f"{self.story} I expected a special picture, but nothing new was drawn."
            fail("No picture", message, hint="Call `show_prize(display)`, or draw your own.")

    def expect_loss(self, left_to_round):
        self.expect_no_win()
        is_filled_in = self.session["guess_secretWord"] == self.word
        if not (self.board.says(self.word) or is_filled_in or "word" in left_to_round):
            message = f"{self.story} Frosty is complete, so I expected to see the word. "
            hint = (
                "Both kinds of wrong guess can complete him. Put the word in "
                'display["message"]: `frosty_round` writes over the other Texts.'
            )
            fail("Does not show the word", message + self._seen(), hint=hint)

    def _start(self, before, typed, kind):
        self.before, self.session, self.typed = before, copy.deepcopy(before), typed
        self.word = before["secretWord"]
        self.story = f"The word is {self.word!r}, and {typed!r} is {kind}."
        self.student.ask_each([(self._message, "setText", ""), ("time", "sleep", A_WHILE)])
        self.rounds.calls.clear()
        self._since = self.student.moment
        arguments = self.board.display, self.session, typed
        return self.student.start("frosty_guessing", *arguments, seconds=PATIENCE)

    def _expect_round(self):
        if not self.rounds.calls:
            message = f"{self.story} I expected a call of `frosty_round`, but there was none."
            hint = "Call it on the last line, after all of the branches."
            fail("Does not call frosty_round", message, hint=hint)
        last = self.rounds.calls[-1]
        display, session = last.arguments
        if MISSING in (display, session):
            return
        if not isinstance(display, dict) or "window" not in display:
            message = "I expected `frosty_round` to be given the display and then the session."
            fail("Wrong arguments", message, hint="Compare with its `def` line.", line=last.line)
        if session != self.session:
            message = (
                f"{self.story} The session changed after the last call of `frosty_round`, so the "
                f"player sees an old one."
            )
            hint = "Call it on the last line, when the session is up to date."
            fail("Calls frosty_round too soon", message, hint=hint, line=last.line)

    def _reveal(self, word, so_far, letter):
        if MISSING in (word, so_far, letter):
            return masked(self.word, self.before["guess_tracked"] + self.typed.lower())
        is_word = word in (self.word, [*self.word])
        if not (is_word and isinstance(so_far, str) and isinstance(letter, str)):
            message = (
                f"I expected `reveal_letter` to be given the secret word, the word so far and "
                f"the letter, but it was given {word!r}, {so_far!r} and {letter!r}."
            )
            fail("Wrong arguments", message, hint="Compare the order with its `def` line.")
        letter = letter.lower() if self._takes_capitals else letter
        return masked(self.word, so_far + letter * (len(letter) == 1))

    def _drawn(self):
        return [each for each in self.student.recording.events[self._since :] if type(each) is Put]

    def _seen(self):
        said = " ".join(item.text for item in self.board.texts)
        return f"It says {said!r}." if said else "There is no message."
