"""Plays `play` along a route with real key presses. Stand-ins do the other steps' work."""

from autograder.checks import MISSING, expect, fail, wrong
from checks.board import HEADINGS, Board, make_display, paint

LEVELS = [1] * 5 + [2] * 5 + [3] * 10  # by score
SECONDS = {4: {1: 0.25, 2: 0.2, 3: 0.1667}, 10: {1: 0.1, 2: 0.08, 3: 0.0667}}  # by pace and level
LONGEST_PAUSE = 10
MOST_CALLS = 120  # for one move. It stops a busy loop at the same point on every machine.
USE_WAIT = "Pause with `wait(seconds)`. Only `wait` collects the keys and updates the screen."
AFRESH = "Each call of `play` starts afresh, so it keeps nothing in a global variable."


class Match:
    """One call of `play`. To play a second game in the same run, give the match `before` it."""

    def __init__(self, student, route, pace=4, before=None):
        self.student, self.route, self.pace, self._is_second = student, route, pace, bool(before)
        self.made = self._pressed = self._calls = (
            0  # moves; moves with keys pressed; see MOST_CALLS
        )
        self._painted = self._status = self._turn = None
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
        self.run = student.start("play", display, self._game, pace, seconds=0.02)
        if before:
            self.run.note("This was the second game in one run. The first was played properly.")

    def play(self, moves=None):
        """Press each move's keys in the pause before it. Stop after this many, or at the end."""
        often = 0.45 / self.pace
        for move, keys in self.route.keys.items():
            if move <= (moves or move):
                self._go_on_to(move - 1, often)
                self._pressed = move
                for key in keys:
                    self.run.press(key, wait=0)
        self._go_on_to(moves or self.route.moves, often if moves else 1)
        if not moves:
            self.run.note(f'At move {self.made}, `advance` returned "{self.route.ending}".')
            expect(self.run.finish()).to_equal(
                self.route.ending, "Return what `advance` last gave."
            )
            self.run.description = self.run.description.rpartition(" At move")[0]

    def level(self, move):
        """The level after this many moves."""
        return LEVELS[self.route.game(move)["score"]]

    def _go_on_to(self, move, every):
        while self.made < move:
            if self.run.until(lambda made=self.made: self.made > made, LONGEST_PAUSE, every):
                continue
            did = f"returned {self.run.value!r}" if self.run.finished else "let 10 seconds pass"
            when = f'After move {self.made}, `advance` said "playing"' if self.made else "It began"
            message = f"{when}, so I expected a call of `advance`. Instead it {did}."
            hint = (
                'The snake moves by itself, with or without a key, while `advance` says "playing".'
            )
            fail("The snake stops", message, hint=AFRESH if self._is_second else hint)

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
            expect(level, "the level given to `seconds_per_move`").to_be_one_of([1, 2, 3])
        return SECONDS[pace][self.level(self.made) if level is MISSING else level]

    def _steer(self, direction, keys):
        keys = self.display["keys"] if keys is MISSING else keys
        direction = self.route.direction(self.made) if direction is MISSING else direction
        self._turn = keys.pop(0) if keys else direction  # every key of a route is a turn
        return self._turn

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
            self._fail_direction(move, game.get("direction"))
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

    def _fail_direction(self, move, went):
        """Make the wrong move, so that the replay shows it, and box the cell that it went to."""
        keys = self.route.keys.get(move - 1 if move in self.route.quick else move, ["no key"])
        wanted, reason = self.route.direction(move), self._why_astray(move, went)
        game = self.route.game(move - 1)
        head = game["snake"][0]
        for (down, across), way in HEADINGS.items():
            ahead = head[0] + down, head[1] + across
            if way == went and 0 <= min(ahead) <= max(ahead) < game["size"]:
                game.update(snake=[ahead, *game["snake"][:-1]], direction=went)
        paint(self.display, game)
        self.student.make("graphics.update")
        message = (
            f"I pressed {' and then quickly '.join(keys)}, so I expected move {move} to go "
            f'{wanted}. But game["direction"] was {went!r} when `advance` was called. {reason[1]}'
        )
        mark = wrong(Board(self.window).box(game["snake"][0]), f"not {wanted}")
        fail(reason[0], message, hint=reason[2], marks=[mark], moment=self.student.moment)

    def _why_astray(self, move, went):
        """A heading, the facts and a hint, from what `steer` was given for this move."""
        last_move, this_move = self.advance.calls[max(move - 2, 0)], self.advance.calls[-1]
        calls = [call for call in self.steer.calls if move == 1 or call.order > last_move.order]
        going, wanted = self.route.direction(move - 1), self.route.direction(move)
        store = (
            'After `wait` and before `advance`, store what `steer` returns in game["direction"].'
        )
        itself = 'Give `steer` display["keys"] itself, not a copy. Only `steer` removes keys.'
        if move > 1 and not any(self.window.frames(since=last_move.moment)):
            if self.board.calls and self.board.calls[-1].order > last_move.order:
                if self.board.calls[-1].time < this_move.time:
                    return "Pauses without wait", "The window froze in the pause.", USE_WAIT
        if not calls:
            return "Does not steer", "`steer` had not been called for this move.", store
        direction, keys = calls[0].arguments
        if direction not in (going, MISSING):
            facts = (
                f"The snake was going {going}, but `steer` was given {direction!r} as direction."
            )
            return "Steers from an old direction", facts, 'Give it game["direction"] as it is now.'
        if self._turn == wanted:
            return "Does not steer", f"`steer` had returned {wanted!r}, which is right.", store
        if len(calls) > 1 and move + 1 in self.route.quick:
            facts = f"`steer` was called {len(calls)} times, and took both turns at once."
            return "Two turns in one move", facts, "Call `steer` once a move. Later keys can wait."
        if keys:
            return "Used keys stay", f"`steer` was given {keys}, with a used key in it.", itself
        if move in self.route.quick:
            facts = "The second turn was lost: its key was gone from the queue that `steer` got."
            return "Second key lost", facts, itself
        if calls[-1].time < this_move.time:
            return (
                "Steers too early",
                "`steer` was called before the pause, and so before the key.",
                store,
            )
        return "Key lost", "The key was not in the list that `steer` was given.", itself

    def expect_pace(self):
        """Each move but the first two follows the last on time. A new level may be a move late."""
        moves = self.advance.calls
        for move in range(2, self.made):
            allowed = [SECONDS[self.pace][self.level(after)] for after in (move, move - 1)]
            took = moves[move].time - moves[move - 1].time
            if all(abs(took - seconds) > 0.1 * seconds for seconds in allowed):
                asked = [call for call in self.seconds.calls if call.order < moves[move].order]
                message = (
                    f"At level {self.level(move)}, I expected {allowed[0]:.3f} seconds between "
                    f"moves. From move {move} to move {move + 1} it took {took:.3f}."
                )
                if asked:
                    made = sum(call.order < asked[-1].order for call in moves)
                    when = f"after move {made}" if made else "before the first move"
                    level = asked[-1].arguments[1]
                    message += f" `seconds_per_move` was last called {when}, with level {level}."
                hint = "Each move has one pause, as long as `seconds_per_move` says for its level."
                hint = AFRESH if self._is_second else hint
                fail("Wrong pace", message, hint=hint, moment=moves[move].moment)
        expect(self.level_for).to_be_called()
        expect(self.seconds).to_be_called()

    def expect_drawing(self):
        """Each move and its status are on the screen in the pause that follows it."""
        self.student.make("graphics.update")
        frames = [(moment, time) for moment, time, _ in self.window.frames()]
        moves = self.advance.calls
        for move, (this, following) in enumerate(zip(moves, [*moves[1:], None], strict=True), 1):
            until = following.order if following else float("inf")
            moment = following.moment if following else self.student.moment
            boards = [call for call in self.board.calls if this.order < call.order < until]
            if not boards:
                which = f"move {move}" if following else "the winning move"
                message = f"I expected a call of `draw_board` after {which}, but there was none."
                hint = "Draw after each `advance`, before you pause or leave the loop."
                fail("Move not drawn", message, hint=hint, moment=moment)
            times = [time for at, time in frames if at > boards[0].moment]
            if following and min(times, default=following.time) > (this.time + following.time) / 2:
                message = f"Move {move} was not on the screen during the pause that followed it."
                if boards[0].time > this.time:
                    message += " The pause came between `advance` and `draw_board`."
                hint = "Draw before you pause, and pause with `wait`: it updates the window."
                fail("A move behind", message, hint=hint, moment=moment)
            calls = [call for call in self.status.calls if call.order < until]
            score, level = calls[-1].arguments[1:] if calls else (0, 1)
            right, levels = self.route.game(move)["score"], [self.level(move), self.level(move - 1)]
            if score not in (right, MISSING) or level not in (*levels, MISSING):
                message = f"After move {move}, I expected score {right} and level {levels[0]}. "
                if calls and calls[-1].order > this.order:
                    message += f"`draw_status` was given {score!r} as score and {level!r} as level."
                else:
                    message += "`draw_status` was not called after that move."
                hint = "After each `advance`, give `draw_status` the game's score and its level."
                marks = [wrong(label) for label in self.window.texts[:1]]
                fail("Wrong status", message, hint=hint, marks=marks, moment=moment)
