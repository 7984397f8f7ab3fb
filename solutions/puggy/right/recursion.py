"""Model-written. Recursion in place of loops."""

import random
import time

import storage
from pages import Page


def play_sequence(pugs, sequence):
    """The first, and then the rest."""
    if sequence:
        pugs[sequence[0]].highlight(0.7)
        time.sleep(0.3)
        play_sequence(pugs, sequence[1:])


def make_sequence(length):
    """One pug, and then a shorter sequence."""
    return [random.randrange(4)] + make_sequence(length - 1) if length else []


def next_sequence(sequence):
    """One pug, and then as many as before."""
    return make_sequence(1) + make_sequence(len(sequence[:30]))


def is_correct(sequence, answer):
    """The first, and then the rest."""
    if not sequence or not answer:
        return not sequence and not answer
    return sequence[0] == answer[0] and is_correct(sequence[1:], answer[1:])


def new_game(difficulty):
    """The first letter is enough."""
    length = {"e": 1, "m": 5, "h": 9}[difficulty[0]]
    return {"rounds": 0, "longest": 0, "score": 0, "sequence": make_sequence(length)[:]}


def score_round(game):
    """Three assignments in one."""
    n = len(game["sequence"])
    game["rounds"], game["longest"], game["score"] = game["rounds"] + 1, n, game["score"] + n


def play_round(page, game):
    """The inner function takes one click."""

    def clicks():
        """This click, and then the rest."""
        click = page.next_click()
        if click == "button":
            return []
        page.pugs[click].highlight(0.3)
        return [click] + clicks()

    play_sequence(page.pugs, game["sequence"])
    time.sleep(0.5)
    page.forget_clicks()
    page.set_button("Submit!")
    if not is_correct(game["sequence"], clicks()):
        page.set_headline("Game over")
        return False
    score_round(game)
    page.show_progress(game)
    page.set_headline("Round %d done" % game["rounds"])
    time.sleep(1)
    page.set_headline("")
    return True


def save_score(score):
    """Unpack the old ones."""
    storage.write_scores([*storage.read_scores(), f"{score}"])


def descending(numbers):
    """Quicksort."""
    if not numbers:
        return []
    first, *rest = numbers
    higher, lower = [n for n in rest if n > first], [n for n in rest if n <= first]
    return descending(higher) + [first] + descending(lower)


def high_scores(lines):
    """Sort and cut."""
    return descending(list(map(int, lines)))[0:10]


def reset_scores():
    """Drop one, and then the rest."""
    if scores := storage.read_scores():
        storage.write_scores(scores[1:])
        reset_scores()


def change_setting(settings, name, value):
    """Save a changed copy, and then change the dict."""
    storage.write_settings({**settings, name: value})
    settings[name] = value


def play(page, game):
    """This round, and then the rest."""
    if play_round(page, game):
        play(page, {**game, "sequence": next_sequence(game["sequence"])})


def main():
    """Start at once."""
    play(Page(720, 512), new_game("easy"))


main()
