"""Plays `play` along a route with real key presses. Stand-ins do the other steps' work."""

from autograder.checks import MISSING, expect, fail, wrong
from checks.board import HEADINGS, Board, make_display, paint

LEVELS = [1] * 5 + [2] * 5 + [3] * 10  # by score
SECONDS = {4: {1: 0.25, 2: 0.2, 3: 0.1667}, 10: {1: 0.1, 2: 0.08, 3: 0.0667}}  # by pace and level
LONGEST_PAUSE = 10
MOST_CALLS = 120  # for one move. It stops a busy loop at the same point on every machine.
USE_WAIT = "Pause with `wait(seconds)`. Only `wait` collects the keys and updates the screen."
KEEP_MOVING = 'Key or no key, the snake moves by itself while `advance` returns "playing".'
STEERING = (
    'After the pause, call `steer` once, with game["direction"] as it is now and display["keys"] '
    'itself, not a copy. Store the result in game["direction"]. Nothing else removes keys.'
)


class Match:
    """One call of `play`. For a second game in the same run, give the first one's window."""

    def __init__(self, student, route, pace=4, window=None):
        self.student, self.route, self.pace = student, route, pace
        self.made = 0  # how many moves
        self._pressed = 0  # the last move whose keys were pressed
        self._calls = 0  # of stand-ins, since the last move
        self._moved_at = student.now
        self._steering = []  # in words, the keys and the calls of `steer` that led to this move
        self._painted = self._status = None
        display = make_display(student, route.size, window)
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
        self.run = student.start("play", display, self._game, pace, seconds=0.02)

    def play(self, moves=None):
        """Press each move's keys in the pause before it. Stop after this many, or at the end."""
        often = 0.55 / self.pace  # less than the shortest pause that is allowed
        for move, keys in self.route.keys.items():
            if move <= (moves or move):
                self._go_on_to(move - 1, often)
                self._pressed = move
                self._steering.append(f"I pressed {' and then quickly '.join(keys)}.")
                for key in keys:
                    self.run.press(key, wait=0)
        self._go_on_to(moves or self.route.moves, often if moves else 1)
        if not moves:
            result = self.run.finish()
            hint = "Return what `advance` last gave, once the game is over."
            expect(result).to_equal(self.route.ending, hint)

    def level(self, move):
        """The level after this many moves."""
        return LEVELS[self.route.game(move)["score"]]

    def _go_on_to(self, move, every):
        while self.made < move:
            if self.run.until(lambda made=self.made: self.made > made, LONGEST_PAUSE, every):
                continue
            did = f"returned {self.run.value!r}" if self.run.finished else "let 10 seconds pass"
            message = f"I expected it to call `advance` for move {self.made + 1}, but it {did}."
            fail("The snake stops", message, hint=KEEP_MOVING)

    def _replace(self, name, answer, **expects):
        def counted(*arguments):
            self._calls += 1
            if self._calls > MOST_CALLS:
                message = "I expected it to call `advance`, but it called the other steps over "
                message += f"{MOST_CALLS} times for one move."
                has_paused = self.student.now - self._moved_at > 1
                fail("Loops without moving", message, hint=KEEP_MOVING if has_paused else USE_WAIT)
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
        call = f"steer({direction!r}, {keys})"
        turn = keys.pop(0) if keys else direction  # every key of a route is a turn
        self._steering.append(f"`{call}` returned {turn!r}.")
        return turn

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
            self._fail_wrong_turn(move, game.get("direction"))
        self.made, self._calls, self._moved_at = move, 0, self.student.now
        self._steering.append(f"Move {move} was right.")
        if move + 1 not in route.quick:
            self._steering.clear()
        for key, value in route.game(move).items():
            if isinstance(value, list) and isinstance(game.get(key), list):
                game[key][:] = value
            else:
                game[key] = value
        return route.outcome(move)

    def _fail_wrong_turn(self, move, went):
        """Make the wrong move, so that the replay shows it, and box the cell that it went to."""
        game, wanted = self.route.game(move - 1), self.route.direction(move)
        steering = " ".join(self._steering[-6:]) or "none."
        message = (
            f"The snake was going {game['direction']}. I expected move {move} to go {wanted}, but "
            f'game["direction"] was {went!r} when `advance` was called. '
            f"Keys and calls of `steer`, in order: {steering}"
        )
        hint = STEERING
        if self._is_frozen():
            message, hint = f"{message} The window was frozen during the pause.", USE_WAIT
        row, column = game["snake"][0]
        for (down, across), way in HEADINGS.items():
            ahead = row + down, column + across
            if way == went and 0 <= min(ahead) <= max(ahead) < self.route.size:
                game.update(snake=[ahead, *game["snake"][:-1]], direction=went)
        paint(self.display, game)
        self.student.make("graphics.update")
        mark = wrong(Board(self.window).box(game["snake"][0]), f"not {wanted}")
        fail("Wrong turn", message, hint=hint, marks=[mark], moment=self.student.moment)

    def _is_frozen(self):
        """Has time passed since the last move was drawn, with no update of the screen?"""
        drawn = self.board.calls[-1:]
        if not self.made or not drawn or drawn[0].time == self.student.now:
            return False
        return not any(self.window.frames(since=drawn[0].moment))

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
