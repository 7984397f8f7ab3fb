"""Plays `main`, with stand-ins for the other five steps so that only `main` is judged."""

import re

from autograder.checks import MISSING, View, fail
from autograder.model.recording import Printed, Put
from checks.track import COLORS, frog_radius, is_frog, lanes, make_frogs, move_frogs

ORDER = "Set up, ask for a frog, call `race`, call `winner` with the frogs, then print the outcome."
MOST_QUESTIONS = 7  # the guess, and a few of "Press Enter to go on"
LEAVING = re.compile(
    r"\(?(click|press)\b[\w ]* to (close|exit|quit|finish)[\w ]*\W*", re.IGNORECASE
)


class Game:
    def __init__(self, student, winning_frog):
        self.student, self.radius, self.frogs = student, frog_radius(student), []
        self._winning_frog = winning_frog
        self.lines = student.replace("draw_racing_lines")
        self.create = student.replace("create_frogs", self._create_frogs)
        self.line_up = student.replace("move_to_starting_line", self._line_up)
        self.race = student.replace("race", self._race)
        self.winner = student.replace("winner", lambda _: winning_frog if self.race.calls else 1)
        self.questions = []  # what the terminal showed before each line that was typed
        self._read_to = 0
        self.run = student.start("main")

    def _create_frogs(self, window):
        if window is MISSING:
            window = (self.student.windows or [None])[-1]
        if not isinstance(window, View):
            message = f"I expected main to give create_frogs its window, but it gave {window!r}."
            fail("Wrong arguments", message)
        self._lanes = lanes(window.width)
        window = window if window.remote else self.student.window(window.width, window.height)
        self.frogs = make_frogs(self.student, window, self.radius, [(0, 0)] * len(COLORS))
        return list(self.frogs)

    def _line_up(self, frog_list, start, width):
        if self.frogs:
            y = start - 2 * self.radius if isinstance(start, int | float) else 50
            move_frogs(self.student, self.frogs, [(x, y) for x in self._lanes])

    def _race(self, frog_list, end):
        numbers = range(1, len(self.frogs) + 1)
        moves = [(0, 300 if number == self._winning_frog else 200 + number) for number in numbers]
        move_frogs(self.student, self.frogs, moves)

    def holds_the_frogs(self, value):
        return (
            isinstance(value, list | tuple) and all(map(is_frog, value)) and [*value] == self.frogs
        )

    def next_question(self):
        """What it says before it next asks, or None if it races or ends instead."""
        if not self.run.reach_question(stop=lambda: self.race.calls) or self.race.calls:
            return None
        shown = self.student.output(self._read_to)
        return shown.replace(self.run.typed[-1] + "\n", "", 1) if self.run.typed else shown

    def type(self, line):
        self.questions.append(self.next_question())
        self._read_to = self.student.moment
        self.run.type(line)

    def guess(self, number):
        """Give a good answer until the race starts."""
        before = len(self.run.typed)
        while (question := self.next_question()) is not None:
            asked = self.questions[before:]
            is_repeated = question in asked[1:]
            untried = [each for each in ("", "y") if each not in self.run.typed[before:]]
            if is_repeated and untried:
                self.type(untried[0])  # it may be a pause that insists on Enter, or on a yes
                continue
            if len(asked) >= MOST_QUESTIONS or is_repeated:
                message = (
                    f"Frog {number} is a good answer, but it asked again: {question.strip()!r}"
                )
                hint = '`input` gives a string: "3" is not equal to 3. Is each of 1 to 4 allowed?'
                fail("Refuses a good answer", message, hint=hint)
            self.type(str(number))
        if not self.race.calls:
            fail("No race", "I expected main to call `race`, but it did not.", hint=ORDER)
        if len(self.run.typed) == before:
            message = "I expected main to ask for a frog with `input` before it calls `race`."
            fail("Does not ask", message, hint=ORDER, line=self.race.calls[0].line)

    def verdict(self):
        """The lines printed after the race. Pauses are answered, and another race is declined."""
        for _ in range(3):
            if len(self.race.calls) > 1 or not self.run.reach_question(120, self._has_spoken):
                break
            if not self._has_spoken():
                self.run.type("n")
        if not [call for call in self.winner.calls if call.order > self.race.calls[0].order]:
            fail(
                "Winner not asked for", "I expected main to call `winner` after `race`.", hint=ORDER
            )
        return self._said()

    def has_news(self):
        """Did it print anything once it knew the winner, other than how to leave or go on?"""
        first = next(call for call in self.winner.calls if call.order > self.race.calls[0].order)
        events = self.student.recording.events[first.moment :]
        lines = "".join(event.text for event in events if isinstance(event, Printed)).splitlines()
        return any(line.strip() and not LEAVING.fullmatch(line.strip()) for line in lines)

    def wrote_in_window(self):
        events = self.student.recording.events[self._read_to :]
        return any(isinstance(event, Put) and event.item.text.strip() for event in events)

    def _said(self):
        return self.student.output(self.race.calls[0].moment)

    def _has_spoken(self):
        return self.winner.calls and "congrat" in self._said().lower()
