"""Puggy Patterns: watch the pugs light up, then click them in the same order."""

import random
import time

import practice
import storage
from graphics_ext import Pug
from pages import Page

MAX_LENGTH = 31
START_LENGTHS = {"easy": 1, "medium": 5, "hard": 9}
WINDOW_SIZES = {"small": (720, 512), "normal": (900, 640), "large": (1200, 800)}


def play_sequence(pugs: list[Pug], sequence: list[int]) -> None:
    """Light up the pugs that sequence names, one at a time and in order.

    Each stays lit for 0.2 to 3 seconds. A pug that comes twice in a row is dark for at least
    0.1 seconds in between, so that it is seen twice. Do not change the lists.
    """
    pass  # YOUR CODE HERE


def is_correct(sequence: list[int], answer: list[int]) -> bool:
    """Return True if answer has exactly the pugs of sequence, in order, and False if not.

    Do not change the lists.
    """
    pass  # YOUR CODE HERE


def make_sequence(length: int) -> list[int]:
    """Return a list of length pug numbers, each chosen at random from 0, 1, 2 and 3."""
    pass  # YOUR CODE HERE


def next_sequence(sequence: list[int]) -> list[int]:
    """Return a new sequence from make_sequence, one longer than this one but at most 31 long."""
    pass  # YOUR CODE HERE


def new_game(difficulty: str) -> dict:
    """Return a new game: a dict with the keys "sequence", "rounds", "longest" and "score".

    The sequence comes from make_sequence. Its length is 1 for "easy", 5 for "medium" and
    9 for "hard". The other three start at 0.
    """
    pass  # YOUR CODE HERE


def score_round(game: dict) -> None:
    """Change game after a right answer. Leave its sequence as it is.

    "rounds" goes up by 1, "score" goes up by the length of the sequence, and "longest"
    becomes that length.
    """
    pass  # YOUR CODE HERE


def save_score(score: int) -> None:
    """Add score to the saved scores, and keep all of the earlier ones.

    Use storage.read_scores() and storage.write_scores(scores).
    """
    pass  # YOUR CODE HERE


def high_scores(lines: list[str]) -> list[int]:
    """Return the ten highest of these scores as ints, highest first, or all if there are fewer.

    Each of lines is a score as it was read from the file: a string, such as "15".
    """
    pass  # YOUR CODE HERE


def reset_scores() -> None:
    """Erase all of the saved scores. Leave the settings alone."""
    pass  # YOUR CODE HERE


def change_setting(settings: dict, name: str, value: str) -> None:
    """Give the setting called name this value in settings, and keep the others.

    Then save them all with storage.write_settings(settings).
    """
    pass  # YOUR CODE HERE


def play_round(page: Page, game: dict) -> bool:
    """Play one round. Return True if the player's answer was right, and False if not.

    Call play_sequence, forget the clicks made so far, and make the button say Submit. Collect
    clicks on pugs, lighting each up, until the button is pressed. Then call is_correct. For a
    right answer, call score_round and show the progress. Either way, tell the player.
    """
    pass  # YOUR CODE HERE


def grow_sequence(sequence: list[int]) -> list[int]:
    """Extension, not scored: return sequence with one more random pug, or as it is at 31."""
    pass  # YOUR CODE HERE


def save_so_far(game: dict) -> None:
    """Extension, not scored: save the game's score, in place of the one it saved before.

    Keep the score that was saved in game["saved"]. That key is missing the first time.
    """
    pass  # YOUR CODE HERE


# The rest is given. It joins your functions into a game.


def play_any_round(page: Page, game: dict) -> bool:
    """Play a round with play_round, or a practice round if that returns nothing."""
    is_right = play_round(page, game)
    if is_right is None:
        return practice.practice_round(page, game, play_sequence, is_correct, score_round)
    return is_right


def play_game(page: Page, game: dict, mode: str) -> None:
    """Play rounds until an answer is wrong, and then save the score."""
    page.get_ready(game)
    page.pause(0.4)
    while play_any_round(page, game):
        page.pause(0.8)
        # A function that is not written yet gives None, and `or` then goes on to the next choice.
        grown = grow_sequence(game["sequence"]) if mode == "classic" else None
        game["sequence"] = grown or next_sequence(game["sequence"]) or game["sequence"]
        page.get_ready(game)
    if game.get("saved"):
        save_so_far(game)
    elif game["score"] > 0:
        save_score(game["score"])


def main() -> None:
    """Open the window, and play a game each time that Start is pressed."""
    settings = storage.read_settings()
    width, height = WINDOW_SIZES[settings["window"]]
    page = Page(
        width,
        height,
        settings,
        play_sequence=play_sequence,
        high_scores=high_scores,
        reset_scores=reset_scores,
        change_setting=change_setting,
        save_so_far=save_so_far,
    )
    page.set_headline("Can you remember the pugs?")
    while True:
        page.wait_for_start()
        game = new_game(settings["difficulty"]) or practice.practice_game(make_sequence(3))
        play_game(page, game, settings["mode"])


if __name__ == "__main__":
    main()
