"""Model-written. Many small helpers, and a click is shown by playing a sequence of one."""

import random
import time

import storage
from pages import Page

PUGS = [0, 1, 2, 3]


def flash(pug, seconds=0.4):
    """Light one pug, and leave a gap."""
    pug.highlight(seconds)
    time.sleep(seconds / 2)


def play_sequence(pugs, sequence, seconds=0.4):
    """Flash each."""
    for number in sequence:
        flash(pugs[number], seconds)


def random_pug():
    """Any of the four."""
    return random.choice(PUGS)


def make_sequence(length):
    """Fill a list of the right size."""
    sequence = [0] * length
    for index in range(length):
        sequence[index] = random_pug()
    return sequence


def next_length(length):
    """One more, up to the limit."""
    return length + 1 if length < 31 else length


def next_sequence(sequence):
    """Never the same one twice."""
    new = make_sequence(next_length(len(sequence)))
    while new == sequence:
        new = make_sequence(len(new))
    return new


def spell(sequence):
    """The numbers as one string."""
    return "-".join(str(number) for number in sequence)


def is_correct(sequence, answer):
    """Compare the spellings."""
    return spell(sequence) == spell(answer)


def new_game(difficulty):
    """With a key of my own."""
    sequence = make_sequence({"easy": 1, "medium": 5, "hard": 9}.get(difficulty, 1))
    return {"score": 0, "longest": 0, "rounds": 0, "sequence": sequence, "level": difficulty}


def add(game, key, amount):
    """Add to one count."""
    game[key] = game[key] + amount


def score_round(game):
    """A point for each pug."""
    add(game, "rounds", 1)
    for _ in game["sequence"]:
        add(game, "score", 1)
    game["longest"] = len(game["sequence"])


def collect(page):
    """The clicks up to the button."""
    answer = []
    while True:
        click = page.next_click()
        if click not in PUGS:
            return answer
        play_sequence(page.pugs, [click], 0.2)
        answer.append(click)


def play_round(page, game):
    """After a wrong answer, show the right one."""
    page.forget_clicks()
    play_sequence(page.pugs, list(game["sequence"]))
    page.forget_clicks()
    page.set_button("Submit answer")
    answer = collect(page)
    if len(answer) != len(game["sequence"]) or not is_correct(game["sequence"], answer):
        page.set_headline("No, it was " + spell(game["sequence"]))
        play_sequence(page.pugs, game["sequence"])
        return False
    page.set_headline("Yes!")
    score_round(game)
    page.show_progress(game)
    return True


def as_numbers(lines):
    """Strings to ints."""
    return [int(line.strip()) for line in lines]


def save_score(score):
    """Add it at the end."""
    storage.write_scores(as_numbers(storage.read_scores()) + [score])


def high_scores(lines):
    """The last ten, backwards."""
    return sorted(as_numbers(lines))[-10:][::-1]


def reset_scores():
    """Only if there are any."""
    if storage.read_scores():
        storage.write_scores([])


def change_setting(settings, name, value):
    """Only if it is a change."""
    if settings[name] != value:
        settings[name] = value
        storage.write_settings(settings)


def main():
    """Games without end."""
    page = Page(600, 600)
    while True:
        page.wait_for_start()
        game = new_game(storage.read_settings()["difficulty"])
        while play_round(page, game):
            game["sequence"] = next_sequence(game["sequence"])


main()
