"""Demands on a Match that is over: when its moves were made, and when they were shown."""

from autograder.checks import MISSING, expect, fail, wrong
from checks.match import SECONDS


def expect_pace(match):
    """Each move but the first two follows the last on time. A new level may be a move late."""
    moves = match.advance.calls
    for move in range(2, match.made):
        allowed = [SECONDS[match.pace][match.level(after)] for after in (move, move - 1)]
        took = moves[move].time - moves[move - 1].time
        if all(abs(took - seconds) > 0.1 * seconds for seconds in allowed):
            message = (
                f"At level {match.level(move)}, I expected {allowed[0]:.3f} seconds between "
                f"moves. From move {move} to move {move + 1} it took {took:.3f}."
            )
            hint = "Each move has one pause. Work out its length from the level as it is by then."
            fail("Wrong pace", message, hint=hint, moment=moves[move].moment)
    expect(match.level_for).to_be_called()
    expect(match.seconds).to_be_called()


def expect_drawing(match):
    """Each move and its status are on the screen in the pause that follows it."""
    match.student.make("graphics.update")
    frames = [(moment, time) for moment, time, _ in match.window.frames()]
    moves = match.advance.calls
    for move, (this, following) in enumerate(zip(moves, [*moves[1:], None], strict=True), 1):
        until = following.order if following else float("inf")
        moment = following.moment if following else match.student.moment
        boards = [call for call in match.board.calls if this.order < call.order < until]
        if not boards:
            which = f"move {move}" if following else "the winning move"
            message = f"I expected a call of `draw_board` after {which}, but there was none."
            hint = "Draw after each `advance`, before you pause or leave the loop."
            fail("Move not drawn", message, hint=hint, moment=moment)
        times = [time for at, time in frames if at > boards[0].moment]
        if following and min(times, default=following.time) > (this.time + following.time) / 2:
            message = f"Move {move} was not on the screen during the pause that followed it."
            hint = "Draw after `advance` and before the pause. Only `wait` updates the window."
            fail("A move behind", message, hint=hint, moment=moment)
        calls = [call for call in match.status.calls if call.order < until]
        score, level = calls[-1].arguments[1:] if calls else (0, 1)
        right, levels = match.route.game(move)["score"], [match.level(move), match.level(move - 1)]
        if score not in (right, MISSING) or level not in (*levels, MISSING):
            message = f"After move {move}, I expected score {right} and level {levels[0]}. "
            if calls and calls[-1].order > this.order:
                message += f"`draw_status` was given {score!r} as score and {level!r} as level."
            else:
                message += "`draw_status` was not called after that move."
            hint = "After each `advance`, give `draw_status` the game's score and its level."
            marks = [wrong(label) for label in match.window.texts[:1]]
            fail("Wrong status", message, hint=hint, marks=marks, moment=moment)
