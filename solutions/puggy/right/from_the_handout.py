# Model-written from the handout and the skeleton alone.
"""Puggy Patterns: watch the pugs light up, then click them in the same order."""

import random
import time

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
    for number in sequence:
        pugs[number].highlight()
        time.sleep(0.25)


def make_sequence(length: int) -> list[int]:
    """Return a list of length pug numbers, each chosen at random from 0, 1, 2 and 3."""
    sequence = []
    for i in range(length):
        sequence.append(random.randint(0, 3))
    return sequence


def next_sequence(sequence: list[int]) -> list[int]:
    """Return a new sequence from make_sequence, one longer than this one but at most 31 long."""
    length = len(sequence) + 1
    if length > MAX_LENGTH:
        length = MAX_LENGTH
    return make_sequence(length)


def is_correct(sequence: list[int], answer: list[int]) -> bool:
    """Return True if answer has exactly the pugs of sequence, in order, and False if not.

    Do not change the lists.
    """
    return sequence == answer


def new_game(difficulty: str) -> dict:
    """Return a new game: a dict with the keys "sequence", "rounds", "longest" and "score".

    The sequence comes from make_sequence. Its length is 1 for "easy", 5 for "medium" and
    9 for "hard". The other three start at 0.
    """
    sequence = make_sequence(START_LENGTHS[difficulty])
    return {"sequence": sequence, "rounds": 0, "longest": 0, "score": 0}


def score_round(game: dict) -> None:
    """Change game after a right answer. Leave its sequence as it is.

    "rounds" goes up by 1, "score" goes up by the length of the sequence, and "longest"
    becomes that length.
    """
    game["rounds"] += 1
    game["score"] += len(game["sequence"])
    game["longest"] = len(game["sequence"])


def play_round(page: Page, game: dict) -> bool:
    """Play one round. Return True if the player's answer was right, and False if not.

    Call play_sequence, forget the clicks made so far, and make the button say Submit. Collect
    clicks on pugs, lighting each up, until the button is pressed. Then call is_correct. For a
    right answer, call score_round and show the progress. Either way, tell the player.
    """
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    answer = []
    click = page.next_click()
    while click != "button":
        answer.append(click)
        page.pugs[click].highlight(0.2)
        click = page.next_click()
    if is_correct(game["sequence"], answer):
        score_round(game)
        page.show_progress(game)
        page.set_headline("Pawsome!")
        return True
    else:
        page.set_headline("Wrong!")
        return False


def save_score(score: int) -> None:
    """Add score to the saved scores, and keep all of the earlier ones.

    Use storage.read_scores() and storage.write_scores(scores).
    """
    scores = storage.read_scores()
    scores.append(score)
    storage.write_scores(scores)


def high_scores(lines: list[str]) -> list[int]:
    """Return the ten highest of these scores as ints, highest first, or all if there are fewer.

    Each of lines is a score as it was read from the file: a string, such as "15".
    """
    scores = []
    for line in lines:
        scores.append(int(line))
    scores.sort(reverse=True)
    return scores[:10]


def reset_scores() -> None:
    """Erase all of the saved scores. Leave the settings alone."""
    storage.write_scores([])


def change_setting(settings: dict, name: str, value: str) -> None:
    """Give the setting called name this value in settings, and keep the others.

    Then save them all with storage.write_settings(settings).
    """
    settings[name] = value
    storage.write_settings(settings)


def grow_sequence(sequence: list[int]) -> list[int]:
    """Extension, not scored: return sequence with one more random pug, or as it is at 31."""
    pass  # YOUR CODE HERE


def save_so_far(game: dict) -> None:
    """Extension, not scored: save the game's score, in place of the one it saved before.

    Keep the score that was saved in game["saved"]. That key is missing the first time.
    """
    pass  # YOUR CODE HERE


# The rest is given. It joins your functions into a game.


def play_game(page: Page, game: dict, mode: str) -> None:
    """Play rounds until an answer is wrong, and then save the score."""
    page.get_ready(game)
    time.sleep(0.4)
    while play_round(page, game):
        time.sleep(0.8)
        # Until the extension is written it gives None, and classic mode plays like the other.
        grown = grow_sequence(game["sequence"]) if mode == "classic" else None
        game["sequence"] = grown or next_sequence(game["sequence"])
        page.get_ready(game)
    if "saved" in game:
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
        game = new_game(settings["difficulty"])
        if game is None:
            page.set_note("There is no game to play until new_game returns one.")
        else:
            play_game(page, game, settings["mode"])


if __name__ == "__main__":
    main()
