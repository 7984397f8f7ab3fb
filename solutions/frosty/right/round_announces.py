# frosty_round shows the ending, and frosty_guessing saves and ignores a finished game.
import json
import os

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now
import string

SAVE_FILE = "frosty_save.json"


def new_session(word, hint):
    """Keyword arguments make the keys."""
    return dict(
        secretWord=word.lower(),
        secretWord_array=list(word.lower()),
        secretWord_hint=hint,
        secretWord_len=len(word),
        game_lastGuess="",
        game_started=time_now(),
        guess_count=0,
        guess_count_wrong=0,
        guess_image=0,
        guess_letter="",
        guess_secretWord="".join("_" for _ in word),
        guess_tracked="",
    )


def frosty_round(display, session):
    """Fill in templates, and announce the ending."""
    for key, template in [
        ("word", "[{guess_secretWord}]"),
        ("hint", "Think of {secretWord_hint}."),
        ("length", "{secretWord_len} letters"),
        ("guesses", "#{guess_count}"),
        ("wrong", "{guess_count_wrong}/8"),
        ("letters", "{guess_tracked!r}"),
        ("started", "on {game_started}"),
        ("last_played", "on {game_lastGuess}"),
    ]:
        display[key].setText(template.format(**session))
    display["right"].setText(len(session["guess_secretWord"].replace("_", "")))
    display["snowman"].setStage(session["guess_count_wrong"])
    if session["guess_secretWord"].isalpha():
        display["message"].setText("Congratulations")
        show_prize(display)
    elif is_over(session):
        display["word"].setText(session["secretWord"])


def reveal_letter(secret_word, word_so_far, letter):
    """Walk along both strings together."""
    return "".join(a if a == letter else b for a, b in zip(secret_word, word_so_far))


def frosty_guessing(display, session, guess_letter):
    """Play a guess and save."""
    letter = guess_letter.strip().casefold()
    if is_over(session):
        return
    if len(letter) != 1 or letter not in string.ascii_lowercase:
        display["message"].setText("Type a single letter.")
        return
    display["message"].setText("")
    if letter in session["guess_tracked"] or letter not in session["secretWord"]:
        session["guess_count_wrong"] += 1
        session["guess_image"] += 1
    session["guess_tracked"] = "".join(sorted(set(session["guess_tracked"] + letter)))
    so_far = "_" * session["secretWord_len"]
    for each in session["guess_tracked"]:
        so_far = reveal_letter(session["secretWord"], so_far, each)
    session.update(guess_secretWord=so_far, guess_letter=letter, game_lastGuess=time_now())
    session["guess_count"] += 1
    save_session(session, SAVE_FILE)
    frosty_round(display, session)


def save_session(session, file_name):
    """Write the outer dict as text."""
    with open(file_name, mode="wt") as out:
        out.write('{"format": 1, "session": %s}\n' % json.dumps(session))


def load_session(file_name):
    """One way out for all cases."""
    session = None
    if file_name in os.listdir(".") or os.path.exists(file_name):
        with open(file_name, "rb") as source:
            try:
                data = json.load(source)
            except ValueError:
                data = {}
        if is_saved_game(data):
            session = data.get("session")
        else:
            keep_damaged_file(file_name)
    return session


def is_over(session):
    """Is the game won or lost?"""
    return session["guess_secretWord"] == session["secretWord"] or session["guess_image"] >= 8


def main():
    """Play."""
    display = make_display()
    session = load_session(SAVE_FILE)
    if not session or is_over(session):
        session = new_session("harmonica", "a musical instrument")
    frosty_round(display, session)
    while True:
        guess = wait_for_guess(display)
        if guess is None:
            break
        frosty_guessing(display, session, guess)


if __name__ == "__main__":
    main()
