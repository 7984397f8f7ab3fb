"""The public checks of Frosty. Run check.py to use them; there is no need to read them."""

import copy
import json

from autograder.checks import (
    MISSING,
    Described,
    expect,
    explained,
    fail,
    likely_causes,
    or_with,
    step,
    whole_program,
    wrong,
)
from checks.board import FACTS, Board
from checks.player import Player
from checks.sessions import A_WHILE, expect_session, expect_stamp, game, masked, saved
from checks.stand_ins import ALL_STEPS, HELPERS, StandIns, start_main
from checks.turn import Table

NEW = game("icicles")
EARLY = game("toboggan", "kg", 1, "a vehicle", game_lastGuess="2019-12-24 19:10:22")
LATER = game("hibernation", "nkiwqbz", 6, "a long sleep")  # its counts all differ
COLDER = game("mittens", "tyez", 2, "clothes", game_started="2019-12-23 08:07:06")
NEARLY_WON = game("blizzard", "bliqard", 1)
NEARLY_LOST = game("penguin", "nxyz", 7)
LAST_CHANCE = game("icicles", "cleszy", 7)
ACCENTED = game("croissant", "sz", 1, 'a "pâtisserie"')

# The word, the letters revealed so far, and the letter to reveal.
IN_ONE_PLACE = [("glacier", "", "c"), ("glacier", "c", "g"), ("glacier", "cg", "r")]
NOTHING_NEW = [("glacier", "cgr", "z"), ("glacier", "cgr", "c")]
IN_MANY_PLACES = [("blizzard", "b", "z"), ("evergreen", "r", "e"), ("snowshoes", "nowhe", "s")]
WORDS = [("snowball", "a toy"), ("Antarctica", "A Continent"), ("SLEDGES", "toys")]
# The same guess twice shows up anything that is remembered outside the session.
RIGHT = [(NEW, "c"), (NEW, "c"), (NEW, "C"), (NEARLY_LOST, "e")]
WRONG = [(NEARLY_WON, "x"), (NEW, "Z"), (LATER, "y")]
NOT_LETTERS = ["7", "ab", "", "to", "toboggan", "_", " "]
NOT_JSON = [saved(EARLY)[:70].encode(), b"", b"caf\xe9, which is not UTF-8"]
NOT_GAMES = [{"format": 1, "session": {"secretWord": "toboggan"}}, [], None]
NOT_GAMES += [{"format": 1, "session": EARLY | {"guess_count": "two"}}]
NEW_RULES = {
    "secretWord": "The session holds the word in lower case.",
    "secretWord_hint": "The hint is kept just as it was given.",
    "secretWord_array": "The array is a list with one lower-case letter in each place.",
    "guess_secretWord": "The word so far is a string: an underscore for each letter, no spaces.",
}
# Errors that prove their cause, given the files that the checks have made.
WRONG_MODE = {
    "not writable|bytes-like object is required": 'To write text, open the file with "w".'
}
OTHER_FILE = {"FileNotFoundError": "It opened another file. Open `file_name`, not a fixed name."}
UNCAUGHT = {"(Unicode|JSON)DecodeError": "Nothing catches that error. `except ValueError:` does."}


def expect_revealed(student, word, known, letter, hint=""):
    result = student.reveal_letter(word, masked(word, known), letter)
    expect(result).to_equal(masked(word, known + letter), hint)


@step("reveal_letter", points=2)
def test_a_letter_is_revealed_and_the_rest_is_kept(student):
    hint = "The result is one string, like `word_so_far`. Only the letter's places change."
    for case in IN_ONE_PLACE + NOTHING_NEW:
        expect_revealed(student, *case, hint)


@step("reveal_letter", points=3)
def test_every_place_is_revealed(student, cases=IN_MANY_PLACES):
    for case in cases:
        expect_revealed(student, *case)


@step("new_session", points=3)
def test_a_new_session_has_the_values_in_the_table(student, words=WORDS):
    for word, hint in words:
        wanted = game(word.lower(), hint=hint)
        del wanted["game_started"]
        expect_session(student.new_session(word, hint), wanted, "the result", rules=NEW_RULES)


@step("new_session", points=1)
def test_each_session_is_new_and_has_its_own_time(student):
    first = student.new_session("snowball", "a toy")
    expect_session(first, {}, "the result")
    expect_stamp(first, "game_started")
    started = first["game_started"]
    student.pass_time(A_WHILE)
    second = student.new_session("reindeer", "an animal")
    student.last_run.note("That was my second call, two minutes after the first.")
    if second is first:
        message = "I got the very same dict both times, so two games would share their guesses."
        fail("One dict for every game", message, cause="Make a new dict inside the function.")
    expect_session(second, {}, "the result")
    expect_stamp(second, "game_started", started)


@step("frosty_round", points=3)
def test_the_words_are_shown(student):
    board = Board(student)
    board.show(EARLY)
    board.expect_secret(EARLY["secretWord"])
    board.expect_facts(EARLY, ["word", "hint", "letters", "started", "last_played"])


@step("frosty_round", points=3)
def test_the_counts_and_the_stage_are_shown(student, sessions=(NEW, LATER)):
    board = Board(student)
    for session in sessions:
        board.show(session)
        board.expect_facts(session, ["length", "guesses", "wrong", "right", "snowman"])


@step("frosty_round", points=2)
def test_a_round_replaces_the_last_and_nothing_else(student):
    board = Board(student)
    board.message.setText("A message from frosty_guessing")
    expect_session(board.show(LATER), LATER, hint="It must only read the session.")
    # What is wrong in a new display has lost its points above. But it must show something.
    facts = [*FACTS, "snowman"]
    working = [name for name in facts if board.shows(name, LATER)]
    board.expect_facts(LATER, facts if len(working) < 4 else [])
    old_items = board.window.items
    board.show(LATER)
    if len(board.window.items) > len(old_items):
        message = "I called it twice, and what it drew the first time is still in the window."
        hint = "Each call must replace the last. `setText` does that, and `draw` does not."
        marks = [wrong(item) for item in board.window.texts if item not in old_items]
        fail("Old display stays", message, hint=hint, marks=marks)
    for session in COLDER, NEW:
        expect_session(board.show(session), session, hint="It must only read the session.")
        with explained("The display had shown another game before."):
            board.expect_facts(session, working)
            board.expect_not_to_say(LATER["guess_secretWord"], "Old display stays")
    hint = 'Leave display["message"] to `frosty_guessing`.'
    board.expect_to_say("A message from frosty_guessing", "Wipes the message", hint)


def expect_played(student, turns):
    table = Table(student)
    for session, typed in turns:
        table.play(session, typed)
        table.expect_no_win()
        table.board.expect_secret(table.word)


@step("frosty_guessing", points=2)
def test_a_right_letter_is_revealed(student, turns=RIGHT):
    expect_played(student, turns)


@step("frosty_guessing", points=1)
def test_a_wrong_letter_adds_a_stage(student):
    expect_played(student, WRONG)


@step("frosty_guessing", points=2)
def test_a_repeated_letter_adds_a_stage(student):
    expect_played(student, [(EARLY, typed) for typed in "gkG"])


@step("frosty_guessing", points=2)
@or_with(round_may_end_it=True)
def test_the_last_letter_wins(student, round_may_end_it=False):
    table = Table(student, round_may_end_it)
    table.board.display["snowman"].setStage(7)
    table.play(LAST_CHANCE, "I")
    table.expect_win()


@step("frosty_guessing", points=2)
@or_with(round_may_end_it=True)
def test_the_last_stage_loses(student, round_may_end_it=False):
    for typed in "qN":
        student.restart()  # a run of the program ends one game at most
        table = Table(student, round_may_end_it)
        table.play(NEARLY_LOST, typed)
        table.expect_loss()


@step("frosty_guessing", points=2)
def test_only_one_letter_is_a_guess(student):
    table = Table(student)
    for typed in NOT_LETTERS:
        table.refuse(EARLY, typed)


@step("frosty_guessing", points=1)
def test_it_returns_nothing_and_does_not_wait(student):
    table = Table(student)
    turns = [(EARLY, typed) for typed in "7tzg"] + [(NEARLY_LOST, "q"), (NEARLY_WON, "z")]
    for session, typed in turns:
        run = table.start(session, typed)
        if not run.finished and (run.waiting_for or run.polls):
            message = "I expected it to return, but it waited for the player."
            hint = "Leave `wait_for_close` and all other waiting to main, which must save first."
            fail("Waits for the player", message, hint=hint)
        expect(run.finish()).to_be_nothing()


@step("save_session", points=3)
def test_the_file_holds_the_latest_session(student, name="a test.sav", sessions=(ACCENTED, NEW)):
    for count, session in enumerate(sessions, start=1):
        given = copy.deepcopy(session)
        with likely_causes(WRONG_MODE):
            student.save_session(given, name)
        if count > 1:
            student.last_run.note("The first save was right. This is a second save to that file.")
        expect_session(given, session, hint="It must only read the session.")
        files = student.files
        made = [other for other in files if not other.endswith(".py")]
        expect(made, "the list of files").to_contain(name, "The name is in `file_name`.")
        try:
            data = json.loads(files[name])
        except ValueError as error:
            message = f"The file is not JSON ({error}). It starts {files[name][:60]!r}."
            hint = "`json.dump` writes a dict as JSON. The file must hold that and nothing else."
            if count > 1:
                hint = (
                    'A save replaces the last. Opening the file with "w" empties it; "a" does not.'
                )
            fail("Not JSON", message, hint=hint)
        layout = 'The file holds one dict: {"format": 1, "session": the session}.'
        expect(data, "the saved data").to_have_keys({"format": 1}, layout)
        expect(data, "the saved data").to_have_keys(["session"], layout)
        expect_session(data["session"], session, "the saved session", layout)


@step("load_session", points=2)
def test_a_saved_game_comes_back(student, sessions=(LATER, NEW), edited=ACCENTED):
    files = {f"game{number}.json": saved(session) for number, session in enumerate(sessions)}
    # As a Windows editor may leave it.
    text = json.dumps({"format": 1, "session": edited}, indent=2, ensure_ascii=False)
    files["edited.json"] = text.replace("\n", "\r\n").encode("utf-8-sig")
    student.restart(files)
    for name, session in zip(files, [*sessions, edited], strict=True):
        fact = f"The file {name!r} is there, and is a good saved game."
        if session is edited:
            fact += ' It starts with an editor\'s mark, which needs the mode "rb".'
        with explained(fact), likely_causes(OTHER_FILE):
            loaded = student.load_session(name)
            hint = "`is_saved_game` takes all that is in the file. Return the session inside it."
            expect(student.output(), "what it printed").not_to_contain("is damaged", hint)
            expect(loaded, "what it returned").to_be_a(dict)
            expect_session(loaded, session, "the result", hint)
    expect(list(student.files), "the folder").to_contain(name, "Leave a good file there.")


@step("load_session", points=1)
def test_no_file_is_no_game(student):
    with explained("There is no such file."):
        expect(student.load_session("never_saved.json")).to_equal(None)


def expect_kept(student, name, contents):
    """Loading this file gives None. `keep_damaged_file`, or the student's own code, keeps it."""
    since, hint = student.moment, "Both kinds of damage need `keep_damaged_file`, and then None."
    with likely_causes(UNCAUGHT):
        expect(student.load_session(name)).to_equal(None, hint)
    said = student.output(since)
    if "The old file is kept" in said:
        return
    copies = [other for other, kept in student.files.items() if kept == contents]
    if set(copies) <= {name} or not said.strip():
        message = "I expected it to be kept under another name, with a message, but it was not."
        fail("Damaged file not kept", message, hint=hint)


@step("load_session", points=2)
def test_a_damaged_file_is_kept(student):
    damaged = NOT_JSON + [json.dumps(data).encode() for data in NOT_GAMES]
    files = {f"damaged{number}.json": contents for number, contents in enumerate(damaged)}
    student.restart(files)
    for name, contents in files.items():
        why = "`json.load` can read it, but `is_saved_game` says False"
        if contents in NOT_JSON:
            why = "`json.load` raises ValueError"
        with explained(f"That file is damaged: {why}. It starts {contents[:60]!r}."):
            expect_kept(student, name, contents)


LONG_WORD = Described(
    "seven or more letters and nothing else", lambda word: word.isalpha() and len(word) >= 7
)


def category_of(word):
    return Described("a category", lambda hint: hint.strip().lower() not in ("", word.lower()))


@step("main", points=1)
def test_the_word_is_long_and_has_a_hint(student):
    steps = StandIns(student, ALL_STEPS)
    run = start_main(student)
    if run.finished or run.waiting_for == "line" or not run.window.text_boxes:
        Player(student, ALL_STEPS).play("q")  # which says what is wrong
    expect(steps["new_session"]).to_be_called()
    for call in steps.calls("new_session"):
        word, hint = call.arguments
        rule = "In WORDS, each word is before the colon. `new_session` takes it, then its hint."
        expect(word, "the secret word").to_equal(LONG_WORD, rule)
        if hint is not MISSING:
            expect(hint, "its hint").to_equal(category_of(word), rule)


# A main may rely on something that its own steps do, such as setting a global variable. So if it
# fails with stand-ins for them all, it has a second try with stand-ins only for HELPERS.
# A game begins with "q", because its first save tells the player the word.


@step("main", points=2)
@or_with(stand_ins=HELPERS)
def test_a_game_can_be_won(student, stand_ins=ALL_STEPS):
    player = Player(student, stand_ins)
    player.play("q")
    player.play_badly("")
    player.play_badly("ab")
    player.play(player.misses(stage=7) + player.hits())
    player.expect_end()
    player.run_again()
    player.play("q")


@step("main", points=1)
@or_with(stand_ins=HELPERS)
def test_a_game_can_be_lost(student, stand_ins=ALL_STEPS):
    player = Player(student, stand_ins)
    player.play("q")
    player.play([letter.upper() for letter in player.hits()[1:2]] + player.misses(stage=8))
    player.expect_end()
    player.run_again()
    player.play("q")


@step("main", points=2)
@or_with(stand_ins=HELPERS)
def test_an_unfinished_game_resumes(student, stand_ins=ALL_STEPS):
    player = Player(student, stand_ins)
    player.play("q")
    player.play(player.hits()[1:2])
    player.run_again(stage=7)
    player.play(player.misses(stage=8))
    player.expect_end()


def all_hints(student):
    words = student.variable("WORDS") if "WORDS" in student.variables else {}
    return set(map(str, words.values())) if isinstance(words, dict) else set()


@step("main", points=1, together=True)
def test_your_own_steps_win_a_resumed_game_and_lose_the_next(student):
    hints = student.remember(all_hints, needs="main") or set()
    player = Player(student, stand_ins=[])
    player.play("q")
    player.play(player.hits()[1:2])
    # main picks a new word before it resumes. A mix-up shows only if that is another word.
    other_hints = hints - {player.session["secretWord_hint"]}
    for _ in range(4):
        player.run_again()
        shown = " ".join(player.window.texts_since(0))
        if not other_hints or any(hint in shown for hint in other_hints):
            break
    player.play(player.hits())
    player.expect_end()
    player.run_again()
    player.play("q")
    player.play(player.misses(stage=8))
    player.expect_end(showing=player.session["secretWord"])


@whole_program
def test_a_whole_game(student):
    run = student.start_program()
    for count, typed in enumerate(["e", "a", "", "o", "z", "E", *"nit"]):
        window = student.windows[-1] if student.windows else None
        if run.finished or not (window and window.text_boxes and window.shapes("Button")):
            break
        run.fill(window.text_boxes[0], typed)
        if count % 2:
            run.press("Return", wait=0.7)
        else:
            run.click(window.shapes("Button")[0], wait=0.7)
