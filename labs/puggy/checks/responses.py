"""Judges how `play_round` responds to a click on a pug, and to Submit."""

from autograder.checks import expect, fail, wrong
from checks import data
from checks.rounds import SCORED
from checks.watching import SLACK

LEAST_CLICK = 0.1  # seconds for which a clicked pug is lit


def expect_lit(table, pug, flashes, since):
    """The flashes that followed a click show this pug for long enough."""
    own = [flash for flash in flashes if flash.pug == pug]
    if any(flash.seconds > LEAST_CLICK - SLACK for flash in own):
        return
    if own:
        message = (
            f"I clicked pug {pug}, and it was lit too briefly: {own[0].seconds:.2f} seconds. "
            f"I expected at least {LEAST_CLICK}."
        )
        hint = "Give `highlight` more time, or sleep between `setLit(True)` and `setLit(False)`."
        table.watcher.blame(own[0], "A click is lit too briefly", message, hint)
    if flashes:
        message = f"I clicked pug {pug}, but pug {flashes[0].pug} lit up in its place."
        hint = "The number from `next_click` is already the pug's position in `page.pugs`."
        table.watcher.blame(flashes[0], "A click lights another pug", message, hint)
    message = f"I clicked pug {pug}, and expected to see it light up, but I did not."
    hint = "Call `highlight` on the pug that was clicked, inside your loop."
    marks = [wrong(table.watcher.pugs[pug], f"pug {pug}")]
    fail("A click lights no pug", message, hint=hint, marks=marks, moment=since + 1)


def expect_outcome(table, is_right):
    """Submit the clicks so far, and return the messages that the player gets."""
    result, answer = table.submit(), "right" if is_right else "wrong"
    expect(result).to_equal(is_right, f"That answer was {answer}. Return what `is_correct` says.")
    if len(table.scoring.calls) != is_right:
        message = (
            f"That answer was {answer}, so I expected {'one call' if is_right else 'no call'} of "
            f"`score_round`, but there was {len(table.scoring.calls) or 'none'}."
        )
        hint = "Call `score_round` once, and only for a right answer."
        fail("Wrong scoring", message, hint=hint, moment=table.submitted)
    hint = "Let `score_round` change the game. `play_game` makes the next sequence and saves."
    counts = SCORED if is_right else table.before
    data.expect_keys(table.game, {"sequence": table.sequence, **counts}, hint)
    if table.saving.calls:
        message = "It called `save_score`. So does `play_game`, and the score is saved twice."
        fail("Saves the score", message, hint=hint, line=table.saving.calls[0].line)
    if not {*map(str, counts.values())} <= {item.text for item in table.window.texts}:
        message = f"I expected the page to show the score, {counts['score']}, but it does not."
        hint = "Call `page.show_progress(game)` after `score_round`."
        fail("Progress not shown", message, hint=hint, moment=table.submitted)
    if not table.messages():
        message = f"I expected a message on the page about the {answer} answer, but saw none."
        fail("No message", message, hint="Use `page.set_headline`.", moment=table.submitted)
    return table.messages()
