# Model-written. Prints as it goes, and returns values that nobody asked for.
import random
import time

import storage
from pages import Page

LENGTHS = [("easy", 1), ("medium", 5), ("hard", 9)]


def play_sequence(pugs, sequence):
    """Pause only between two of the same pug."""
    last = None
    for number in sequence:
        print("showing", number)
        if number == last:
            time.sleep(0.3)
        pugs[number].highlight()
        last = number
    return sequence


def make_sequence(length):
    """Count from 1, then take 1 off."""
    sequence = [random.randint(1, 4) - 1 for i in range(1, length + 1)]
    print(sequence)
    return sequence


def next_sequence(sequence):
    """Refill the same list."""
    length = len(sequence) + 1
    if length > 31:
        length = 31
    sequence.clear()
    sequence.extend(make_sequence(length))
    return sequence


def is_correct(sequence, answer):
    """Count the matches."""
    matches = 0
    for wanted, given in zip(sequence, answer):
        if wanted == given:
            matches += 1
    print(matches, "match")
    return matches == len(sequence) == len(answer)


def new_game(difficulty):
    """Search the pairs."""
    for name, length in LENGTHS:
        if name == difficulty:
            return dict(sequence=make_sequence(length), rounds=0, longest=0, score=0)


def score_round(game):
    """Change the game and give it back."""
    game["longest"] = len(game["sequence"])
    game["score"] += game["longest"]
    game["rounds"] += 1
    return game


def play_round(page, game):
    """Use what score_round gives back."""
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("submit")
    answer = []
    while type(click := page.next_click()) == int:
        answer += [click]
        page.set_note(str(answer))
        page.pugs[click].highlight()
    result = is_correct(game["sequence"], answer)
    if result:
        game = score_round(game)
        page.show_progress(game)
    page.set_headline("Your answer was " + str(result))
    return result


def save_score(score):
    """Give back the list."""
    scores = storage.read_scores() + [score]
    storage.write_scores(scores)
    return scores


def high_scores(lines):
    """Convert in place."""
    for i in range(len(lines)):
        lines[i] = int(lines[i])
    lines.sort()
    lines.reverse()
    del lines[10:]
    return lines


def reset_scores():
    """Say that it worked."""
    storage.write_scores(list())
    print("erased")
    return True


def change_setting(settings, name, value):
    """Give back the settings."""
    settings.update({name: value})
    storage.write_settings(dict(settings))
    return settings


def main():
    """One round, to try it."""
    page = Page(900, 640)
    page.wait_for_start()
    print(play_round(page, new_game("hard")))


try:
    main()
except Exception as error:
    print(error)
