"""Plays `play` along a route with real key presses. Stand-ins do the other steps' work."""

import copy
from math import inf

from autograder.checks import MISSING, expect, fail, should_be, wrong
from autograder.model.recording import Frame
from checks.board import HEADINGS, Board, make_display, paint
from checks.stand_ins import expect_called, expect_given

LEVELS = dict(enumerate(map(int, "111112222233333333333333333333")))  # by score
SECONDS = {4: {1: 0.25, 2: 0.2, 3: 0.1667}, 10: {1: 0.1, 2: 0.08, 3: 0.0667}}  # by pace and level
PACE_SLACK = 0.1
LONGEST_PAUSE = 10
MOST_CALLS = 120  # for one move. It stops a busy loop at the same point on every machine.
USE_WAIT = "Pause with `wait(seconds)`. Only `wait` collects the keys and updates the screen."


def level_at(game):
    return LEVELS[game["score"]]


class Match:
    def __init__(self, student, route, pace=4):
        self.student, self.route, self.pace = student, route, pace
        self.made = self._pressed = 0  # how many moves were made, and had their keys pressed
        self._calls, self._painted, self._status = 0, None, None
        display = make_display(student, route.size)
        self.display = copy.deepcopy(display) | {"keys": display["keys"]}  # play may change its own
        self.window, self._game = self.display["window"], route.game(0)
        self._cells = Board(self.window)
        self.level_for = self._replace("level_for", self._level_for)
        self.seconds = self._replace("seconds_per_move", self._seconds_per_move)
        self.steer = self._replace("steer", self._steer)
        self.advance = student.replace("advance", self._advance)
        self.board = self._replace("draw_board", self._draw_board)
        self.status = self._replace("draw_status", self._draw_status)
        self._draw_board(MISSING, MISSING, MISSING)
        self._draw_status(MISSING, 0, 1)
        student.make("screens.wait", 0.01)  # as main does, so that the first pause is a whole one
        self.run = student.start("play", display, self._game, pace, seconds=0.02)

    @property
    def line(self):
        """Where play starts, for a fault of the loop as a whole."""
        play = self.student.functions.get("play")
        return play.line if play else 0

    def _replace(self, name, answer):
        def counted(*arguments):
            self._calls += 1
            if self._calls > MOST_CALLS:
                message = (
                    f"I expected play to pause with one `wait` before move {self.made + 1}. "
                    f"It kept looping, and called the other steps more than {MOST_CALLS} times."
                )
                hint = f"{USE_WAIT} Do not watch the clock: each time round the loop is one move."
                fail("Loops in place of waiting", message, hint=hint)
            return answer(*arguments)

        return self.student.replace(name, counted)

    def _level_for(self, score):
        score = self._game.get("score") if score is MISSING else score
        if not isinstance(score, int):
            expect_given("level_for", score=(score, self.route.game(self.made)["score"]))
        return LEVELS.get(score, 3)

    def _seconds_per_move(self, pace, level):
        expect_given("seconds_per_move", pace=(pace, self.pace))
        present = level_at(self.route.game(self.made))
        if level not in (1, 2, 3):
            expect_given("seconds_per_move", level=(level, present))
        return SECONDS[self.pace].get(level, SECONDS[self.pace][present])

    def _steer(self, direction, keys):
        keys = self.display["keys"] if keys is MISSING else keys
        direction = self.route.direction(self.made) if direction is MISSING else direction
        if direction not in HEADINGS.values():
            expect_given("steer", direction=(direction, self.route.direction(self.made)))
        if not isinstance(keys, list):
            message = f'I expected `steer` to be given the list display["keys"], not {keys!r}.'
            fail("Wrong arguments", message)
        # Every key of a route is a turn, so there is nothing to decide.
        return (keys.pop(0) if keys else "") or direction

    def _advance(self, game):
        route, move = self.route, self.made + 1
        game = self._game if game is MISSING else game
        if not isinstance(game, dict):
            fail("Wrong arguments", f"I expected `advance` to be given the game, not {game!r}.")
        if move > route.moves:
            message = f'`advance` returned "{route.ending}", but play called it again.'
            hint = "Call it once a move, keep its result, and leave the loop when the game is over."
            fail("Goes on after the end", message, hint=hint)
        if route.keys(move) and self._pressed < move and not self.window.closed:
            self._expect_updates()
            gap = self.student.now - self.advance.calls[-2].time
            message = f"Move {move} came {gap:.3f} seconds after the last: too soon to press a key."
            hint = "Each time round the loop, call `wait` once and `advance` once."
            fail("No time to steer", message, hint=hint)
        if game.get("direction") != route.direction(move) and not self.window.closed:
            self._expect_updates()
            self._expect_steer_arguments(move)
            self._fail_direction(move, game.get("direction"))
        self.made, self._calls = move, 0
        for key, value in route.game(move).items():
            if isinstance(value, list) and isinstance(game.get(key), list):
                game[key][:] = value
            else:
                game[key] = value
        return route.outcome(move)

    def _draw_board(self, grid, game, looks):
        expect_given("draw_board", grid=(grid, self.display["grid"]))
        if looks is not MISSING and looks != self.display["looks"]:
            fail("Wrong arguments", 'I expected `draw_board` to be given display["looks"].')
        present = self.route.game(self.made)
        given = game.get("snake") if isinstance(game, dict) else game
        if given is not MISSING and given != present["snake"]:
            message = f"I expected `draw_board` to be given the game as it is now, not {game!r}."
            fail("Wrong arguments", message)
        if self._painted != self.made:
            self._painted = self.made
            paint(self.display, present)

    def _draw_status(self, label, score, level):
        expect_given("draw_status", label=(label, self.display["label"]))
        if (words := f"Score {score!r}    Level {level!r}") != self._status:
            self._status = words
            self.display["label"].setText(words)

    def _expect_updates(self):
        """Name the cause when time has passed and the first move is still not on the screen."""
        first = self.advance.calls[0].order
        drawn = next((call for call in self.board.calls if call.order > first), None)
        if drawn and self.student.now > drawn.time + 0.05 and self._shown_at(drawn) == inf:
            message = (
                "Time passed between the moves, but the window froze: it showed no move and took "
                "no key or click. That is what happens with `time.sleep` in place of `wait`."
            )
            fail("Pauses without wait", message, hint=USE_WAIT, line=self.line)

    def _expect_steer_arguments(self, move):
        """Name the cause when a move went astray because `steer` was given something old."""
        since = self.advance.calls[-2].order if move > 1 else -1
        call = next((call for call in self.steer.calls if call.order > since), None)
        if not call:
            return
        (direction, keys), last = call.arguments, self.route.direction(move - 1)
        if direction not in (last, MISSING):
            message = (
                f"Before move {move} the snake was going {last}, so I expected `steer` to be "
                f"given {last!r} as direction, not {direction!r}."
            )
            hint = 'Give `steer` game["direction"] as it is now. It changes with every turn.'
            fail("Steers from an old direction", message, hint=hint, line=call.line)
        waiting = (
            [self.route.direction(move)] if move in self.route.quick else self.route.keys(move)
        )
        if keys is not MISSING and len(keys) > len(waiting):
            message = (
                f"Before move {move}, I expected `steer` to be given {waiting} as keys, not "
                f"{keys}. A key that was used for an earlier move is still there."
            )
            hint = 'Give `steer` display["keys"] itself, not a copy, so that it can remove keys.'
            fail("Used keys stay", message, hint=hint, line=call.line)

    def _fail_direction(self, move, went):
        route = self.route
        keys, wanted = route.keys(move - (move in route.quick)), route.direction(move)
        story = f"I pressed {' and then quickly '.join(keys) or 'no key'}."
        kind = "Does not steer"
        hint = 'After `wait` and before `advance`, store what `steer` returns in game["direction"].'
        if move + 1 in route.quick and went == keys[-1]:
            kind, story = "Two turns in one move", f"{story} The snake took both turns at once."
            hint = "Call `steer` once a move. The second key waits in the queue for the next one."
        elif move in route.quick:
            kind, story = "Second key lost", f"{story} The second turn was lost."
            hint = 'Give `steer` display["keys"] itself, and leave in it what `steer` leaves.'
        board = self._cells
        marks = [
            wrong(board.box(route.cells[move + 1])),
            should_be(board.box(route.cells[move + 2])),
        ]
        message = f"{story} I expected move {move} to go {wanted}, but the direction was {went!r}."
        fail(kind, message, hint=hint, marks=marks, moment=self.student.moment)

    def play(self, moves=None):
        """Press each move's keys during the pause before it. Stop after this many moves."""
        while self.made < (moves or self.route.moves):
            made = self._pressed = self.made
            for key in self.route.keys(made + 1):
                self.run.press(key, wait=0)
            self._pressed += 1
            if not self.run.until(lambda n=made: self.made > n, LONGEST_PAUSE, 0.45 / self.pace):
                self._fail_stop()

    def _fail_stop(self):
        did = "returned" if self.run.finished else f"let {LONGEST_PAUSE} seconds pass"
        when = f"After move {self.made} the game was not over" if self.made else "The game began"
        message = f"{when}, and I expected play to call `advance`. It {did} without doing so."
        hint = 'The snake moves by itself, with or without a key, while `advance` says "playing".'
        fail("The snake stops", message, hint=hint, moment=self.student.moment, line=self.line)

    def finish(self):
        self.play()
        expect(self.run.finish()).to_equal(self.route.ending, "Return what `advance` last gave.")

    def expect_pace(self):
        moves = self.advance.calls
        for move in range(2, self.made):
            levels = [level_at(self.route.game(each)) for each in (move, move - 1)]
            allowed = [SECONDS[self.pace][level] for level in levels]
            took = moves[move].time - moves[move - 1].time
            if all(abs(took - seconds) > PACE_SLACK * seconds for seconds in allowed):
                message = (
                    f"At level {levels[0]}, I expected {allowed[0]:.3f} seconds between moves. "
                    f"From move {move} to move {move + 1} it took {took:.3f}."
                )
                hint = "Work out the level and its time inside the loop, and wait once a move."
                fail("Wrong pace", message, hint=hint, moment=moves[move].moment, line=self.line)
        expect_called(self.level_for, "level_for", "play")
        expect_called(self.seconds, "seconds_per_move", "play")

    def expect_drawing(self):
        moves, end = self.advance.calls, self.student.moment
        for move in range(1, self.made + (self.route.ending == "won")):
            this, following = moves[move - 1], moves[move] if move < self.made else None
            until = following.order if following else inf
            moment = following.moment if following else end
            boards = [call for call in self.board.calls if this.order < call.order < until]
            if not boards:
                which = f"move {move}" if following else "the winning move"
                message = f"I expected play to call `draw_board` after {which}, but it did not."
                hint = "Draw after each `advance`, before you leave the loop."
                fail("Move not drawn", message, hint=hint, moment=moment, line=this.line)
            self._expect_status(move, until, moment)
            if following and self._shown_at(boards[0]) > (this.time + following.time) / 2:
                message = f"Move {move} was not on the screen during the pause that followed it."
                hint = "Draw before you pause, and pause with `wait`: it updates the window."
                fail("A move behind", message, hint=hint, moment=moment, line=boards[0].line)

    def _expect_status(self, move, until, moment):
        game, earlier = self.route.game(move), self.route.game(move - 1)
        calls = [call for call in self.status.calls if call.order < until]
        score, level = calls[-1].arguments[1:] if calls else (0, 1)
        levels = (level_at(game), level_at(earlier), MISSING)
        if score not in (game["score"], MISSING) or level not in levels:
            message = (
                f"After move {move}, I expected the status to show score {game['score']} and "
                f"level {levels[0]}. It showed score {score!r} and level {level!r}."
            )
            hint = "After each `advance`, give `draw_status` the game's score and its level."
            line = calls[-1].line if calls else 0
            fail("Wrong status", message, hint=hint, moment=moment, line=line)

    def _shown_at(self, call):
        events = self.student.recording.events
        later = (events[at] for at in range(call.moment, len(events)))
        return next((event.time for event in later if isinstance(event, Frame)), inf)
