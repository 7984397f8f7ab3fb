# Model-written. Counters and while loops, a star import, comments and a bare main().
from graphics import *
import random
import storage
from pages import Page


def play_sequence(pugs, sequence):
    # on, wait, off, wait
    i = 0
    while i < len(sequence):
        pugs[sequence[i]].setLit(True)
        time.sleep(1)
        pugs[sequence[i]].setLit(False)
        time.sleep(1)
        i = i + 1


def make_sequence(length):
    # keep adding until it is long enough
    s = []
    while len(s) < length:
        s = s + [int(random.random() * 4)]
    return s


def next_sequence(sequence):
    # one more
    if len(sequence) == 31:
        return make_sequence(31)
    else:
        return make_sequence(len(sequence) + 1)


def is_correct(sequence, answer):
    # one at a time
    if len(sequence) != len(answer):
        return False
    i = 0
    while i < len(sequence):
        if sequence[i] != answer[i]:
            return False
        i = i + 1
    return True


def new_game(difficulty):
    # fill in the dict
    game = {}
    if difficulty == "easy":
        game["sequence"] = make_sequence(1)
    elif difficulty == "medium":
        game["sequence"] = make_sequence(5)
    else:
        game["sequence"] = make_sequence(9)
    game["rounds"] = 0
    game["longest"] = 0
    game["score"] = 0
    return game


def score_round(game):
    # add up
    game["rounds"] += 1
    game["score"] += len(game["sequence"])
    if len(game["sequence"]) > game["longest"]:
        game["longest"] = len(game["sequence"])


def play_round(page, game):
    # one round
    time.sleep(2)
    play_sequence(page.pugs, game["sequence"])
    page.set_button("SUBMIT")
    page.forget_clicks()
    clicks = []
    done = False
    while done == False:
        c = page.next_click()
        if c == "button":
            done = True
        else:
            page.pugs[c].setLit(True)
            time.sleep(0.1)
            page.pugs[c].setLit(False)
            clicks = clicks + [c]
    if is_correct(game["sequence"], clicks) == True:
        score_round(game)
        page.show_progress(game)
        page.set_note("correct")
        time.sleep(3)
        return True
    if is_correct(game["sequence"], clicks) == False:
        page.set_note("incorrect")
        time.sleep(3)
        return False


def save_score(score):
    # newest first
    storage.write_scores([score] + storage.read_scores())


def high_scores(lines):
    # take out the biggest, ten times
    left = [int(x) for x in lines]
    top = []
    while len(top) < 10 and len(left) > 0:
        top.append(max(left))
        left.remove(max(left))
    return top


def reset_scores():
    # pop them all
    scores = storage.read_scores()
    while len(scores) > 0:
        scores.pop()
    storage.write_scores(scores)


def change_setting(settings, name, value):
    # find the key
    for key in settings:
        if key == name:
            settings[key] = value
    storage.write_settings(settings)


def main():
    # one game
    page = Page(800, 600)
    page.wait_for_start()
    game = new_game("easy")
    while play_round(page, game):
        game["sequence"] = next_sequence(game["sequence"])
    save_score(game["score"])


main()
