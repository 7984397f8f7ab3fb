"""Plays `play` along a route with real key presses. Stand-ins do the other steps' work."""

from autograder.checks import MISSING, expect, fail
from checks.board import make_display, paint
from checks.rules import case
from checks.wrong_turn import USE_WAIT, fail_wrong_turn

LEVELS = [1] * 5 + [2] * 5 + [3] * 10  # by score
SECONDS = {4: {1: 0.25, 2: 0.2, 3: 0.1667}, 10: {1: 0.1, 2: 0.08, 3: 0.0667}}  # by pace and level
LONGEST_PAUSE = 10
MOST_CALLS = 120  # for one move. It stops a busy loop at the same point on every machine.
AFRESH = "Each call of `play` starts afresh, so it keeps nothing in a global variable."


class Match:
    """One call of `play`. To play a second game in the same run, give the match `before` it."""

    def __init__(self, student, route, pace=4, before=None):
        self.student, self.route, self.pace, self.is_second = student, route, pace, bool(before)
        self.made = 0  # how many moves
        self._pressed = 0  # the last move whose keys were pressed
        self._calls = 0  # of stand-ins, since the last move
        self._painted = self._status = self.last_turn = None
        display = make_display(student, route.size, before and before.window)
        self.display, self._game = dict(display), route.game(0)  # play may change its own display
        self.window = display["window"]
        self.level_for = self._replace("level_for", self._level_for, score=int)
        self.seconds = self._replace("seconds_per_move", self._seconds, pace=pace, level=int)
        self.steer = self._replace("steer", self._steer, direction=str, keys=list)
        self.advance = self._replace("advance", self._advance, game=dict)
        drawing = {"grid": display["grid"], "game": dict, "looks": dict(display["looks"])}
        self.board = self._replace("draw_board", self._draw_board, **drawing)
        self.status = self._replace("draw_status", self._draw_status, label=display["label"])
        self._draw_board(MISSING, MISSING, MISSING)
        self._draw_status(MISSING, 0, 1)
        student.make("screens.wait", 0.01)  # as main does, so that the first pause is a whole one
        second = "This was the second game in one run. The first was played properly."
        with case(student, second if before else ""):
            self.run = student.start("play", display, self._game, pace, seconds=0.02)

    def play(self, moves=None):
        """Press each move's keys in the pause before it. Stop after this many, or at the end."""
        often = 0.55 / self.pace  # less than the shortest pause that is allowed
        for move, keys in self.route.keys.items():
            if move <= (moves or move):
                self._go_on_to(move - 1, often)
                self._pressed = move
                for key in keys:
                    self.run.press(key, wait=0)
        self._go_on_to(moves or self.route.moves, often if moves else 1)
        if not moves:
            result = self.run.finish()
            if result != self.route.ending:
                self.run.note(f'The game ended when `advance` returned "{self.route.ending}".')
            expect(result).to_equal(self.route.ending, "Return what `advance` last gave.")

    def level(self, move):
        """The level after this many moves."""
        return LEVELS[self.route.game(move)["score"]]

    def _go_on_to(self, move, every):
        while self.made < move:
            if self.run.until(lambda made=self.made: self.made > made, LONGEST_PAUSE, every):
                continue
            did = f"returned {self.run.value!r}" if self.run.finished else "let 10 seconds pass"
            message = f"I expected it to call `advance` for move {self.made + 1}, but it {did}."
            if self.made:
                message += ' The last call of `advance` had returned "playing".'
            hint = (
                'The snake moves by itself, with or without a key, while `advance` says "playing".'
            )
            fail("The snake stops", message, hint=AFRESH if self.is_second else hint)

    def _replace(self, name, answer, **expects):
        def counted(*arguments):
            self._calls += 1
            if self._calls > MOST_CALLS:
                message = (
                    f"Before move {self.made + 1}, it called the other steps more than "
                    f"{MOST_CALLS} times. I expected one pause, and then a call of `advance`."
                )
                fail("Loops without moving", message, hint=USE_WAIT)
            return answer(*arguments)

        return self.student.replace(name, counted, expects)

    def _level_for(self, score):
        return self.level(self.made) if score is MISSING else LEVELS[max(0, min(score, 10))]

    def _seconds(self, pace, level):
        if level is not MISSING:
            hint = "`level_for` turns a score into a level."
            expect(level, "the level given to `seconds_per_move`").to_be_one_of([1, 2, 3], hint)
        return SECONDS[pace][self.level(self.made) if level is MISSING else level]

    def _steer(self, direction, keys):
        keys = self.display["keys"] if keys is MISSING else keys
        direction = self.route.direction(self.made) if direction is MISSING else direction
        self.last_turn = keys.pop(0) if keys else direction  # every key of a route is a turn
        return self.last_turn

    def _advance(self, game):
        route, move = self.route, self.made + 1
        game = self._game if game is MISSING else game
        if move > route.moves:
            message = f'`advance` returned "{route.ending}", but play called it again.'
            hint = "Call it once a move, keep its result, and leave the loop when the game is over."
            fail("Goes on after the end", message, hint=hint)
        if move in route.keys and self._pressed < move and not self.window.closed:
            gap = self.student.now - self.advance.calls[-2].time
            message = f"It called `advance` for move {move} only {gap:.3f} seconds after the last."
            hint = "Each time round the loop, call `wait` once and `advance` once."
            fail("No time to steer", f"{message} That is too soon to press a key.", hint=hint)
        if game.get("direction") != route.direction(move) and not self.window.closed:
            fail_wrong_turn(self, move, game.get("direction"))
        self.made, self._calls = move, 0
        for key, value in route.game(move).items():
            if isinstance(value, list) and isinstance(game.get(key), list):
                game[key][:] = value
            else:
                game[key] = value
        return route.outcome(move)

    def _draw_board(self, grid, game, looks):
        present = self.route.game(self.made)
        if game is not MISSING:
            expect(game.get("snake"), "the snake given to `draw_board`").to_equal(present["snake"])
        if self._painted != self.made:
            self._painted = self.made
            paint(self.display, present)

    def _draw_status(self, label, score, level):
        words = f"Score {score!r}    Level {level!r}"
        if words != self._status:
            self._status = words
            self.display["label"].setText(words)
