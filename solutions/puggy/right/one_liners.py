"""Model-written. The standard library does the work, and imports are by name."""

from heapq import nlargest
from random import choices
from time import sleep

from pages import Page
from storage import read_scores, write_scores, write_settings


def play_sequence(dogs, order):
    """As fast as the handout allows."""
    for dog in map(dogs.__getitem__, order):
        dog.highlight(0.2)
        sleep(0.1)


def make_sequence(n):
    """Choose with replacement."""
    return choices(range(4), k=n)


def next_sequence(old):
    """Make one too many, and trim."""
    return make_sequence(len(old) + 1)[:31]


def is_correct(a, b):
    """Same length, same items."""
    return len(a) == len(b) and all(x == y for x, y in zip(a, b))


def new_game(level):
    """The lengths go up in fours."""
    length = 1 + 4 * ["easy", "medium", "hard"].index(level)
    return dict.fromkeys(["rounds", "longest", "score"], 0) | {"sequence": make_sequence(length)}


def score_round(g):
    """All three at once."""
    n = len(g["sequence"])
    g.update(rounds=g["rounds"] + 1, score=g["score"] + n, longest=max(n, g["longest"]))


def play_round(screen, g):
    """iter stops at the button."""
    play_sequence(order=g["sequence"], dogs=screen.pugs)
    screen.forget_clicks()
    screen.set_button("Submit")
    taps = [screen.pugs[n].highlight(0.1) or n for n in iter(screen.next_click, "button")]
    if won := is_correct(taps, g["sequence"]):
        score_round(g)
    screen.show_progress(g)
    screen.set_headline(":)" if won else ":(")
    return won


def save_score(points):
    """Keep the file in order."""
    write_scores(sorted([*map(int, read_scores()), points]))


def high_scores(rows):
    """A heap."""
    return nlargest(10, map(int, rows))


def reset_scores():
    """Nothing."""
    write_scores(())


def change_setting(options, key, choice):
    """Update, then save."""
    options |= {key: choice}
    write_settings(options)


if __name__ == "__main__":
    screen = Page(1200, 500)
    screen.wait_for_start()
    g = new_game("medium")
    while play_round(screen, g):
        g["sequence"] = next_sequence(g["sequence"])
