"""Shows a move of a Match that went the wrong way, and says how that came about."""

from autograder.checks import MISSING, fail, wrong
from checks.board import HEADINGS, Board, paint

USE_WAIT = "Pause with `wait(seconds)`. Only `wait` collects the keys and updates the screen."
STORE = 'After `wait` and before `advance`, store what `steer` returns in game["direction"].'
ONE_QUEUE = 'Only `steer` removes keys, and it needs display["keys"] itself, not a copy.'


def fail_wrong_turn(match, move, went):
    """Make the wrong move, so that the replay shows it, and box the cell that it went to."""
    route = match.route
    kind, facts, hint = _diagnosis(match, move)
    game = route.game(move - 1)
    row, column = game["snake"][0]
    for (down, across), way in HEADINGS.items():
        ahead = row + down, column + across
        if way == went and 0 <= min(ahead) <= max(ahead) < route.size:
            game.update(snake=[ahead, *game["snake"][:-1]], direction=went)
    paint(match.display, game)
    match.student.make("graphics.update")
    keys = route.keys.get(move - 1 if move in route.quick else move, ["no key"])
    message = (
        f"I pressed {' and then quickly '.join(keys)}, so I expected move {move} to go "
        f'{route.direction(move)}. But game["direction"] was {went!r} when `advance` was called.'
    )
    mark = wrong(Board(match.window).box(game["snake"][0]), f"not {route.direction(move)}")
    fail(kind, f"{message} {facts}", hint=hint, marks=[mark], moment=match.student.moment)


def _diagnosis(match, move):
    """A heading, the facts and a hint, from the calls since the last move."""
    route, now = match.route, match.student.now
    since = match.advance.calls[-2].order if move > 1 else -1
    drawn = [call for call in match.board.calls if call.order > since and call.time < now]
    if drawn and move > 1 and not any(match.window.frames(since=drawn[0].moment)):
        return "Pauses without wait", "The window was frozen during the pause.", USE_WAIT
    calls = [call for call in match.steer.calls if call.order > since]
    if not calls:
        return "Does not steer", "`steer` had not been called for this move.", STORE
    (direction, keys), going = calls[0].arguments, route.direction(move - 1)
    if direction not in (going, MISSING):
        facts = f"The snake was going {going}, but `steer` was given {direction!r} as direction."
        return "Steers from an old direction", facts, 'Give `steer` game["direction"] as it is now.'
    if match.last_turn == route.direction(move):
        return "Does not steer", f"`steer` had returned {match.last_turn!r}, which is right.", STORE
    if len(calls) > 1 and move + 1 in route.quick:
        facts = f"`steer` was called {len(calls)} times, and took both turns at once."
        return "Two turns in one move", facts, "Call `steer` once a move. Later keys can wait."
    if keys is not MISSING and keys:
        return "Used keys stay", f"`steer` was given {keys}, with a used key in it.", ONE_QUEUE
    if move in route.quick:
        facts = "The second turn was lost: its key was gone from the queue that `steer` got."
        return "Second key lost", facts, ONE_QUEUE
    if calls[-1].time < now:
        facts = "I pressed it in the pause, and `steer` was last called before the pause."
        return "Steers too early", facts, STORE
    return "Key lost", "The key was not in the list that `steer` was given.", ONE_QUEUE
