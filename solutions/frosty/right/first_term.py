# Star imports, one secret word, while loops, debugging prints and a bare main().
from graphics import *
from frosty_display import *
from frosty_saves import *
import json
import os

SECRET = "Elephant"
HINT = "Animal"


def new_session(w, h):
    # builds the dict one key at a time
    s = {}
    s["secretWord"] = w.lower()
    s["secretWord_hint"] = h
    s["secretWord_array"] = []
    s["guess_secretWord"] = ""
    for c in w.lower():
        s["secretWord_array"].append(c)
        s["guess_secretWord"] = s["guess_secretWord"] + "_"
    s["secretWord_len"] = len(w)
    s["guess_count"] = 0
    s["guess_count_wrong"] = 0
    s["guess_tracked"] = ""
    s["guess_image"] = 0
    s["guess_letter"] = ""
    s["game_started"] = time_now()
    s["game_lastGuess"] = ""
    return s


def frosty_round(d, s):
    # shows everything
    print("DEBUG", s)
    right = 0
    for c in s["guess_secretWord"]:
        if c != "_":
            right = right + 1
    d["word"].setText("Word: " + s["guess_secretWord"])
    d["hint"].setText("The category is " + s["secretWord_hint"])
    d["length"].setText(str(s["secretWord_len"]) + " letters")
    d["guesses"].setText("Guesses - " + str(s["guess_count"]))
    d["wrong"].setText("Wrong-" + str(s["guess_count_wrong"]))
    d["right"].setText(str(right) + "/" + str(s["secretWord_len"]))
    d["letters"].setText("Letters: " + s["guess_tracked"])
    d["started"].setText("Game started " + s["game_started"])
    d["last_played"].setText("Last played " + s["game_lastGuess"])
    d["snowman"].setStage(s["guess_image"])


def reveal_letter(word, sofar, letter):
    # goes along the word
    i = 0
    while i < len(word):
        if word[i] == letter:
            sofar = sofar[0:i] + letter + sofar[i + 1 : len(sofar)]
        i = i + 1
    return sofar


def frosty_guessing(d, s, g):
    # the four branches, each written out
    g = g.lower()
    if len(g) != 1:
        d["message"].setText("One letter at a time please")
    elif g not in "abcdefghijklmnopqrstuvwxyz":
        d["message"].setText("Letters only please")
    else:
        s["guess_count"] = s["guess_count"] + 1
        s["guess_letter"] = g
        s["game_lastGuess"] = time_now()
        if g in s["guess_tracked"]:
            s["guess_count_wrong"] = s["guess_count_wrong"] + 1
            s["guess_image"] = s["guess_image"] + 1
            d["message"].setText("again??")
        elif reveal_letter(s["secretWord"], s["guess_secretWord"], g) == s["secretWord"]:
            s["guess_secretWord"] = s["secretWord"]
            s["guess_tracked"] = s["guess_tracked"] + g
            d["message"].setText("CONGRATS!!!")
            sun = Circle(Point(100, 100), 60)
            sun.setFill("yellow")
            sun.draw(d["window"])
        elif g not in s["secretWord_array"]:
            s["guess_count_wrong"] = s["guess_count_wrong"] + 1
            s["guess_image"] = s["guess_image"] + 1
            s["guess_tracked"] = s["guess_tracked"] + g
            d["message"].setText("nope")
        else:
            s["guess_secretWord"] = reveal_letter(s["secretWord"], s["guess_secretWord"], g)
            s["guess_tracked"] = s["guess_tracked"] + g
            d["message"].setText("")
        if s["guess_image"] >= 8:
            d["message"].setText("you lose, it was " + s["secretWord"])
    frosty_round(d, s)


def save_session(s, name):
    # writes the file
    f = open(name, "w")
    f.write(json.dumps({"format": 1, "session": s}))
    f.close()


def load_session(name):
    # reads the file
    if os.path.exists(name) == False:
        return None
    try:
        f = open(name, "rb")
        data = json.loads(f.read())
        f.close()
    except:
        keep_damaged_file(name)
        return None
    if is_saved_game(data):
        return data["session"]
    else:
        keep_damaged_file(name)


def main():
    # plays the game
    d = make_display()
    s = load_session("frosty_save.json")
    if s == None or s["guess_secretWord"] == SECRET.lower() or s["guess_count_wrong"] == 8:
        s = new_session(SECRET, HINT)
    frosty_round(d, s)
    playing = True
    while playing:
        g = wait_for_guess(d)
        if g == None:
            playing = False
        else:
            frosty_guessing(d, s, g)
            save_session(s, "frosty_save.json")
            if s["guess_secretWord"] == SECRET.lower() or s["guess_count_wrong"] == 8:
                playing = False
    wait_for_close(d)


main()
