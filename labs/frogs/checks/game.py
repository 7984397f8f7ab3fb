"""Plays the game from the terminal: with stand-ins for steps 1 to 5, or as it really is."""

import re
from contextlib import suppress
from dataclasses import dataclass

from autograder.checks import CheckFailed, Described, View, expect, fail
from autograder.model.recording import Printed
from checks.hops import Watcher
from checks.race import TOLERANCE
from checks.track import frog_radius, make_frogs, move_down

ORDER = "Set up, ask for a frog, call `race`, call `winner` with the frogs, then print the outcome."
MOST_QUESTIONS = 7  # the guess, and a few of "Press Enter to go on"
LEAVING = re.compile(r"(?im)^\W*(click|press)\b[\w ]* to (close|exit|quit|finish)[\w ]*\W*$")


class Game:
    """A player who answers questions. A subclass says when the game `has_raced`."""

    def __init__(self, student):
        self.student, self.run = student, None
        self.questions = []  # what the terminal showed before each line that was typed
        self.typed_at = []  # the moment of each

    def start(self):
        self.run = self.student.start("main")
        return self

    def next_question(self):
        """What it says before it next asks, or None if it races or ends instead."""
        if not self.run.reach_question(3600, stop=self.has_raced) or self.has_raced():
            return None
        if not self.typed_at:
            return self.student.output()
        return self.student.output(self.typed_at[-1]).replace(self.run.typed[-1] + "\n", "", 1)

    def type(self, line):
        self.questions.append(self.next_question())
        self.typed_at.append(self.student.moment)
        self.run.type(line)

    def guess(self, number):
        """Give a good answer until the race is run."""
        before = len(self.questions)
        pause_answers = ["", "y"]  # a pause may insist on Enter, or on a yes
        while (question := self.next_question()) is not None:
            asked = self.questions[before:]
            if question in asked[1:] and pause_answers:
                self.type(pause_answers.pop(0))
            elif question in asked[1:] or len(asked) >= MOST_QUESTIONS:
                message = f"Frog {number} is a good answer, but it asked again: "
                hint = 'It must accept each of 1 to 4. `input` gives a string: "3" is not 3.'
                fail("Refuses a good answer", message + repr(question.strip()), hint=hint)
            else:
                self.type(str(number))


class StandInGame(Game):
    """`main` alone, so that a mistake in another step costs nothing here."""

    def __init__(self, student, winning_frog):
        super().__init__(student)
        self.winning_frog = winning_frog
        self.frogs = make_frogs(student, frog_radius(student), 700)  # not drawn: that takes time
        self.lines = student.replace("draw_racing_lines")
        self.create = student.replace("create_frogs", lambda window: list(self.frogs))
        self.line_up = student.replace("move_to_starting_line")
        self.race = student.replace("race", self._move_frogs)
        self.winner = student.replace("winner", lambda _: winning_frog if self.has_raced() else 1)

    def demand_arguments(self, seen):
        """Have each stand-in demand the right values. `seen` is a Rehearsal."""
        window = Described("the window", lambda value: isinstance(value, View))
        words = "the list from `create_frogs`, in its order,"
        frogs = Described(words, lambda value: value in (self.frogs, tuple(self.frogs)))
        lower = a_number("a larger y than that of the start", seen.start, lambda y: y > seen.start)
        start = a_number("the y of the start", seen.start, lambda y: abs(y - seen.start) <= 25)
        end = a_number("the y of the finish line", seen.end, lambda y: abs(y - seen.end) <= 25)
        width = a_number("the window's width", seen.width, lambda x: 0.69 <= x / seen.width <= 1.01)
        self.lines.expects = {"window": window, "start": float, "end": lower}
        self.create.expects = {"window": window}
        self.line_up.expects = {"frog_list": frogs, "start": start, "width": width}
        self.race.expects = {"frog_list": frogs, "end": end}
        self.winner.expects = {"frog_list": frogs}

    def _move_frogs(self, frog_list, end):
        distances = [201, 202, 203, 204]
        distances[self.winning_frog - 1] = 300
        move_down(self.student, self.frogs, distances)

    def has_raced(self):
        return bool(self.race.calls)

    def guess(self, number):
        super().guess(number)
        expect(self.race).to_be_called(hint=ORDER)
        if not self.questions:
            message = "I expected main to ask for a frog with `input` before it calls `race`."
            fail("Does not ask", message, hint=ORDER, line=self.race.calls[0].line)

    def expect_refusal(self, answer, usual_questions):
        """Type a bad answer. It must say so, and ask again."""
        for _ in usual_questions:  # if it also pauses for Enter, the real question must get it too
            if self.next_question() is not None:
                self.type(answer)
        if not self.run.typed:
            return  # it never asks, which `guess` reports
        question, shown = self.next_question(), repr(answer) if answer else "An empty line"
        if question is None:
            did = "started the race" if self.has_raced() else "stopped asking"
            message = f"{shown} is not a frog. I expected it to ask again, but it {did}."
            hint = "Use a `while` loop that goes on until the answer is exactly one of the four."
            fail("Accepts a bad answer", message, hint=hint)
        is_usual = any(usual.strip().endswith(question.strip()) for usual in usual_questions)
        is_in_window = any(view.texts_since(self.typed_at[0]) for view in self.student.windows)
        if is_usual and not is_in_window:
            message = f"{shown} is not a frog. I expected to be told so, but I saw only "
            message += f"{question.strip()!r}, which a player also sees without making a mistake."
            hint = "Print what is wrong each time the answer is bad, and only then."
            fail("Does not say what is wrong", message, hint=hint)

    def hear_verdict(self):
        """Go past any pauses and decline another race. Return what was printed after the race."""

        def said():
            return self.student.output(self.race.calls[0].moment).strip()

        def congratulates():
            return self.winner.calls and "congrat" in said().lower()

        for _ in range(3):
            is_asking = len(self.race.calls) == 1 and self.run.reach_question(120, congratulates)
            if not is_asking or congratulates():
                break
            self.run.type("n")
        return said()

    def expect_verdict(self, guess):
        said = expect(self.hear_verdict(), "the message after the race")
        expect(self.race).to_be_called_before(self.winner, ORDER)
        self.run.note(f"My guess was the string '{guess}'.")
        self.run.note(f"`winner` returned the number {self.winning_frog}.")
        if guess == self.winning_frog:
            hint = "A right guess needs that word. The guess is the last answer, as a number."
            said.to_contain("congrat", hint)
            return
        said.not_to_contain("congrat", "Only a right guess may get that word.")
        told = next(call for call in self.winner.calls if call.order > self.race.calls[0].order)
        events = self.student.recording.events[told.moment :]
        news = "".join(event.text for event in events if isinstance(event, Printed))
        if not LEAVING.sub("", news).strip():
            message = "The guess was wrong. I expected a message about it, but there was none."
            fail("No message for a wrong guess", message, hint="Print one for each outcome.")


def a_number(words, known, test):
    """A number that passes the test. Any number will do if `known` is None."""
    return float if known is None else Described(f"{words}, {known},", test)


class RealGame(Game):
    """`main` with the student's own steps, followed on the screen."""

    def __init__(self, student, rehearsal):
        super().__init__(student)
        self._rehearsal, self._watcher, self._hops = rehearsal, Watcher(student), []

    def has_raced(self):
        return bool(self._hops_over_the_line())

    def _hops_over_the_line(self):
        self._hops += self._watcher.new_hops()
        return [hop for hop in self._hops if hop.foot >= self._rehearsal.race_end - TOLERANCE]

    def outcome(self):
        """The numbers of the frogs that crossed the line, and what was printed after that."""
        for _ in range(self._rehearsal.pauses_after_race):
            if self.run.reach_question(120):
                self.run.type("n")
        self.run.reach_question(120)
        crossings = self._hops_over_the_line()
        if not crossings:
            message = f"I saw no frog cross the finish line at y = {self._rehearsal.race_end}."
            hint = "The window must stay open, with the frogs in it, until the race is over."
            fail("No race to see", message, hint=hint)
        xs = {hop.frog: hop.x for hop in self._hops if hop.moment <= crossings[0].moment}
        numbers = {frog: number for number, frog in enumerate(sorted(xs, key=xs.get), 1)}
        finishers = sorted({numbers[hop.frog] for hop in crossings if hop.frog in numbers})
        if len(numbers) != 4:  # other frogs move too, so there is no telling which is which
            finishers = [1, 2, 3, 4]
        self.run.note(f"Only frog {' and frog '.join(map(str, finishers))} crossed the line.")
        return finishers, self.student.output(crossings[0].moment - 1).strip()


@dataclass
class Rehearsal:
    """What one plain game, with a right guess, shows of how this `main` goes."""

    questions: tuple = ("",)
    pauses_after_race: int = 0
    race_end: float = 0  # what it gave `race`
    start: float | None = None  # these three are what it gave `draw_racing_lines`
    end: float | None = None
    width: int | None = None


def rehearsal_of(student):
    return student.remember(rehearse, needs="main") or Rehearsal()


def rehearse(student):
    game, seen = StandInGame(student, winning_frog=2), Rehearsal()
    with suppress(CheckFailed):  # a check will meet that failure again, and report it
        game.start().guess(2)
        seen.questions = tuple(game.questions)
        seen.race_end = game.race.calls[0].arguments[1]
        game.hear_verdict()
        seen.pauses_after_race = len(game.run.typed) - len(game.questions)
    if game.lines.calls:
        window, *heights = game.lines.calls[-1].arguments
        seen.start, seen.end = [y if isinstance(y, int | float) else None for y in heights]
        seen.width = window.width if isinstance(window, View) else None
    return seen
