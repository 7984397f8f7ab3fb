# Model-written. Global variables, flags, a bubble sort, and the game at the top level.
import random
import time
import storage
from pages import *

answer = []
speed = 0.6


def play_sequence(pugs, sequence):
    # faster and faster
    global speed
    speed = 0.6
    for i in range(0, len(sequence)):
        if i > 0:
            time.sleep(0.15)
        if sequence[i] == 0:
            pugs[0].highlight(speed)
        if sequence[i] == 1:
            pugs[1].highlight(speed)
        if sequence[i] == 2:
            pugs[2].highlight(speed)
        if sequence[i] == 3:
            pugs[3].highlight(speed)
        if speed > 0.3:
            speed = speed - 0.05


def make_sequence(length):
    # shuffle and take the top one
    random.seed()
    result = []
    for i in range(length):
        cards = [0, 1, 2, 3]
        random.shuffle(cards)
        result.append(cards[0])
    return result


def next_sequence(sequence):
    # count them
    count = 1
    for pug in sequence:
        if count < 31:
            count = count + 1
    result = make_sequence(count)
    return result


def is_correct(sequence, answer):
    # a flag
    good = len(sequence) == len(answer)
    for i in range(len(answer)):
        if good and answer[i] != sequence[i]:
            good = False
    return good


def new_game(difficulty):
    # one game at a time
    global game
    n = 1
    if difficulty != "easy":
        n = n + 4
    if difficulty == "hard":
        n = n + 4
    game = {"sequence": make_sequence(n), "rounds": 0, "longest": 0, "score": 0}
    return game


def score_round(game):
    # out, change, back in
    rounds = game["rounds"]
    score = game["score"]
    game["rounds"] = rounds + 1
    game["score"] = score + len(game["sequence"])
    game["longest"] = len(game["sequence"])


def play_round(page, game):
    # the answer is global, so empty it first
    answer.clear()
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    click = -1
    while click != "button":
        click = page.next_click()
        for i in range(4):
            if click == i:
                page.pugs[i].highlight()
                answer.append(i)
    won = False
    if is_correct(game["sequence"], answer):
        won = True
        score_round(game)
        page.show_progress(game)
        page.set_headline("good job")
    else:
        page.set_headline("you lose")
        page.set_button("Start")
    return won


def save_score(score):
    # copy them over
    new = []
    for old in storage.read_scores():
        new.append(old)
    new.append(score)
    storage.write_scores(new)


def high_scores(lines):
    # bubble sort
    nums = []
    for line in lines:
        nums.append(eval(line))
    for a in range(len(nums)):
        for b in range(len(nums) - 1):
            if nums[b] < nums[b + 1]:
                nums[b], nums[b + 1] = nums[b + 1], nums[b]
    while len(nums) > 10:
        nums.pop()
    return nums


def reset_scores():
    # an empty list
    nothing = []
    storage.write_scores(nothing)


def change_setting(settings, name, value):
    # one branch each
    if name == "difficulty":
        settings["difficulty"] = value
    elif name == "mode":
        settings["mode"] = value
    else:
        settings["window"] = value
    storage.write_settings(settings)


page = Page(900, 640)
page.wait_for_start()
new_game("easy")
while play_round(page, game):
    game["sequence"] = next_sequence(game["sequence"])
