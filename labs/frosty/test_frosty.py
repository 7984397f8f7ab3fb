"""The public checks of Frosty. Run check.py to use them; there is no need to read them."""

import copy
import json

from autograder.checks import MISSING, expect, fail, likely_causes, more_inputs, step, whole_program
from checks.board import Board, facts_of
from checks.causes import READING, WRITING
from checks.player import Player, describe
from checks.sessions import A_WHILE, expect_session, expect_stamp, game, resaved, saved
from checks.turn import Table, ending_shown_by_round

EARLY = game("toboggan", "kg", 1, "a vehicle", game_lastGuess="2019-12-24 19:10:22")
LATER = game("hibernation", "nkiwqbz", 6, "a long sleep")  # its counts all differ
NEW = game("icicles")
NEARLY_WON = game("blizzard", "bliqard", 1)
NEARLY_LOST = game("penguin", "nxyz", 7)
ACCENTED = game("croissant", "sz", 1, 'a "pâtisserie"')
DAMAGED = (
    saved(EARLY)[:70].encode(),
    saved({"secretWord": "toboggan"}).encode(),
    saved(EARLY | {"guess_count": "two"}).encode(),
    b"",
    b"[]",
    b"null",
    b"caf\xe9, which is not UTF-8",
)
NOT_LETTERS = "", "ab", "to", "tt", "t1", "toboggan", "7", "_", " ", "?"
WORDS = ("snowball", "a toy"), ("Antarctica", "A Continent"), ("SLEDGES", "toys")
WRONG_LETTER = "not in it"
REPEAT = "a letter that was guessed before"


@step("new_session", points=3)
def test_a_new_session(student, words=WORDS):
    for word, hint in words:
        hints = {"secretWord": "Put the word in lower case before you use it."}
        wanted = game(word.lower(), hint=hint)
        expect_session(student.new_session(word, hint), wanted, "", hints, skip=["game_started"])


@step("new_session", points=1)
def test_each_session_is_new(student):
    first = student.new_session("snowball", "a toy")
    expect_session(first, {})
    expect_stamp(first, "game_started")
    started = first["game_started"]
    student.pass_time(A_WHILE)
    second = student.new_session("reindeer", "an animal")
    expect_session(second, {})
    if second is first:
        message = "I called it twice, and got the very same dict both times."
        fail("One dict for every game", message, hint="Make the dict inside the function.")
    expect_stamp(second, "game_started", started)


@step("frosty_round", points=3)
def test_the_words_are_shown(student, sessions=(LATER,)):
    for session in sessions:
        board = Board(student).show(session)
        board.expect_secret(session["secretWord"])
        board.expect_facts(session, ["word", "hint", "letters", "started", "last_played"])


@step("frosty_round", points=3)
def test_the_counts_and_the_stage_are_shown(student, sessions=(LATER, NEW)):
    for session in sessions:
        board = Board(student).show(session)
        board.expect_facts(session, ["length", "guesses", "wrong", "right", "snowman"])


@step("frosty_round", points=2)
def test_a_round_replaces_the_last_and_nothing_else(student, sessions=(EARLY, LATER, NEW)):
    board, old_word = Board(student), None
    board.set_text("message", "A message from frosty_guessing")
    for session in sessions:
        count, given = len(board.show(session).window.items), copy.deepcopy(session)
        student.frosty_round(board.display, given)
        expect_session(given, session, "It must only read the session.")
        if len(board.window.items) > count or (old_word and board.shows_word_so_far(old_word)):
            message = "I called it several times, and what it drew before is still in the window."
            hint = "Replace the words of the display's Texts with `setText`. Draw no new ones."
            fail("Old display stays", message, hint=hint)
        if lacking := board.lacks(session):
            # What is wrong on a first call too has lost its points above.
            board.expect_facts(session, lacking - Board(student).show(session).lacks(session))
        old_word = session["guess_secretWord"]
    if board.lacks(session) >= facts_of(session).keys() - {"letters", "last_played"}:
        board.expect_facts(session, ["word"])  # what shows nothing has replaced nothing
    if not board.says("A message from frosty_guessing"):
        message = 'I expected display["message"] to keep its words, but they are gone.'
        fail("Wipes the message", message, hint="That Text belongs to `frosty_guessing`.")


def expect_revealed(student, cases, hint):
    for word, before, letter, after in cases:
        expect(student.reveal_letter(word, before, letter)).to_equal(after, hint)


@step("reveal_letter", points=2)
def test_a_letter_is_revealed(
    student,
    cases=(
        ("glacier", "_______", "c", "___c___"),
        ("glacier", "___c___", "g", "g__c___"),
        ("glacier", "g__c___", "r", "g__c__r"),
        ("glacier", "g__c__r", "z", "g__c__r"),
        ("glacier", "g__c__r", "c", "g__c__r"),
    ),
):
    expect_revealed(
        student, cases, "Start from `word_so_far`, and change only the letter's places."
    )


@step("reveal_letter", points=3)
def test_every_place_is_revealed(
    student,
    cases=(
        ("blizzard", "b_______", "z", "b__zz___"),
        ("evergreen", "___r_r___", "e", "e_er_ree_"),
        ("snowshoes", "_now_hoe_", "s", "snowshoes"),
    ),
):
    hint = "A letter can be there more than once. `find` and `index` give only the first place."
    expect_revealed(student, cases, hint)


@step("frosty_guessing", points=2)
def test_a_right_letter(student, turns=((NEW, "c"), (NEARLY_LOST, "E"))):
    table = Table(student)
    for session, typed in turns:
        table.guess(session, typed, "a new letter in it")
        table.expect_counted(is_new=True, is_wrong=False)
        table.expect_play_goes_on()


@step("frosty_guessing", points=1)
def test_a_wrong_letter(student, turns=((NEARLY_WON, "x"), (LATER, "Y"), (NEW, "z"))):
    table = Table(student)
    for session, typed in turns:
        table.guess(session, typed, WRONG_LETTER)
        table.expect_counted(is_new=True, is_wrong=True)
        table.expect_play_goes_on()


@step("frosty_guessing", points=2)
def test_a_repeated_letter(student, session=EARLY, letters="gkGK"):
    table = Table(student)
    for typed in letters:
        table.guess(session, typed, REPEAT)
        table.expect_counted(is_new=False, is_wrong=True)
        table.expect_play_goes_on()


@step("frosty_guessing", points=2)
def test_the_last_letter_wins(student, session=NEARLY_WON, typed="z"):
    left_to_round = student.remember(ending_shown_by_round, needs="frosty_round") or ()
    table = Table(student)
    table.board.display["snowman"].setStage(session["guess_image"])
    table.guess(session, typed, "the letter that completes it")
    table.expect_counted(is_new=True, is_wrong=False)
    table.expect_win(left_to_round)


@step("frosty_guessing", points=2)
def test_the_last_stage_loses(student, session=NEARLY_LOST, letters="qnX"):
    left_to_round = student.remember(ending_shown_by_round, needs="frosty_round") or ()
    for typed in letters:
        table, is_new = Table(student), typed.lower() not in session["guess_tracked"]
        table.guess(session, typed, WRONG_LETTER if is_new else REPEAT)
        table.expect_counted(is_new, is_wrong=True)
        table.expect_loss(left_to_round)


@step("frosty_guessing", points=2)
def test_only_one_letter_is_a_guess(student, session=EARLY, bad=NOT_LETTERS):
    table = Table(student)
    for typed in bad:
        table.guess(session, typed, "not one letter")
        table.expect_refused()
        table.expect_no_win()


@step("frosty_guessing", points=1)
def test_it_returns_nothing_and_does_not_wait(student):
    table = Table(student)
    table.expect_plain_return(EARLY, "7", "not one letter")
    table.expect_plain_return(EARLY, "t", "a new letter in it")
    table.expect_plain_return(EARLY, "z", WRONG_LETTER)
    table.expect_plain_return(EARLY, "g", REPEAT)
    table.expect_plain_return(NEARLY_LOST, "q", "the last wrong letter")
    table.expect_plain_return(NEARLY_WON, "z", "the letter that completes it")


@step("save_session", points=3)
def test_the_file_holds_the_latest_session(student, name="a test.sav", sessions=(ACCENTED, NEW)):
    for count, session in enumerate(sessions):
        given = copy.deepcopy(session)
        with likely_causes(WRITING):
            student.save_session(given, name)
        expect_session(given, session, "It must only read the session.")
        if (contents := student.files.get(name)) is None:
            message = f"I expected a file called {name}, but there is none."
            fail("No file", message, hint="Open `file_name`, not a fixed name, and close it after.")
        try:
            data = json.loads(contents)
        except ValueError:
            start = contents[:60].decode(errors="replace")
            message = (
                f"{name} is not JSON{' after a second save' * bool(count)}. It starts {start!r}."
            )
            fail("Not JSON", message, hint='Open it with "w", in a `with`, and use `json.dump`.')
        if not isinstance(data, dict) or data.get("format") != 1 or "session" not in data:
            message = f'I expected {name} to hold a dict with "format": 1 and "session".'
            fail("Wrong layout", message, hint="Put the session inside a new dict, and save that.")
        expect(data["session"], "the saved session").to_be_a(dict)
        expect_session(data["session"], session, "I read the file.")


def load(student, name):
    with likely_causes(READING):
        return student.load_session(name)


def explain_no_game(student, name, is_edited):
    if any(each.startswith(f"{name}.damaged") for each in student.files):
        story = "That file is a good saved game"
        hint = "Give `is_saved_game` all that `json.load` returns, not the session inside it."
        if is_edited:
            story += " that starts with an invisible mark (a BOM), as some editors save it"
            hint = 'Open the file with "rb", and `json.load` deals with the mark.'
        message = f"{story}. I expected its session, but it called `keep_damaged_file`."
        fail("Calls a good file damaged", message, hint=hint)
    if "secretWord" not in student.output():  # a printed session has its own explanation
        message = "That file is a good saved game. I expected its session, but it returned None."
        hint = "Look for `file_name`, not a fixed name, and end by returning the session."
        fail("Returns nothing", message, hint=hint)


@step("load_session", points=2)
def test_a_saved_game_comes_back(student, sessions=(LATER, NEW), edited=ACCENTED):
    files = {f"game{at}.json": saved(session) for at, session in enumerate(sessions)}
    files["edited.json"] = resaved(edited)
    student.restart(files)
    for name, session in zip(files, [*sessions, edited], strict=True):
        loaded = load(student, name)
        if loaded is None:
            explain_no_game(student, name, is_edited=session is edited)
        if isinstance(loaded, dict) and "session" in loaded:
            message = "I expected the session, but it returned everything in the file."
            fail("Wrong result", message, hint='Return only the value of the key "session".')
        expect_session(loaded, session)
        if name not in student.files:
            fail("Deletes the file", "The file was there before the call, and now it is gone.")


@step("load_session", points=1)
def test_no_file_is_no_game(student):
    expect(load(student, "never_saved.json"), "the result with no file").to_equal(None)


@step("load_session", points=2)
def test_a_damaged_file_is_kept(student, damaged=DAMAGED):
    student.restart({f"damaged{at}.json": text for at, text in enumerate(damaged)})
    for at, text in enumerate(damaged):
        name, since = f"damaged{at}.json", student.moment
        story = f"That file is damaged: it holds {text[:80].decode(errors='replace')!r}."
        if load(student, name) is not None:
            hint = "Ask `is_saved_game` about whatever `json.load` gives."
            fail("Accepts a damaged file", f"{story} I expected None, not a game.", hint=hint)
        copies = [each for each, data in student.files.items() if data == text]
        if set(copies) <= {name} or not student.output(since).strip():
            message = f"{story} I expected it to be kept under another name, with a message."
            hint = "Call `keep_damaged_file` both when JSON fails and when it is not a saved game."
            fail("Damaged file not kept", message, hint=hint)


@step("main", points=1)
def test_the_word_is_long_and_has_a_hint(student):
    player = Player(student)
    player.expect_open("The game had just begun.")
    calls = player.steps.new.calls
    if not calls:
        fail("No new game", "There was no saved game, so I expected main to call `new_session`.")
    for call in calls:
        word, hint = call.arguments
        if not (isinstance(word, str) and word.isalpha() and len(word) >= 7):
            message = f"I expected a word of seven or more letters and nothing else, not {word!r}."
            fail("Unsuitable word", message, hint="Change it in WORDS.", line=call.line)
        is_hint = isinstance(hint, str) and hint.strip() and hint.lower() != word.lower()
        if hint is not MISSING and not is_hint:
            message = f"I expected a hint that names the category of {word!r}, not {hint!r}."
            fail("Unsuitable hint", message, hint="Change it in WORDS.", line=call.line)


@step("main", points=2)
def test_a_game_can_be_won(student, bad=("", "ab")):
    player = Player(student)
    player.play([*player.hits[:1], *bad, *player.misses[:7], *player.hits[1:]])
    player.expect_end("won")
    player.leave()
    expect_new_game(student, "won")


@step("main", points=2)
def test_a_game_can_be_lost(student):
    player = Player(student)
    player.play([*player.hits[:1].upper(), *player.misses])
    player.expect_end("lost")
    player.leave()
    expect_new_game(student, "lost")


def expect_new_game(student, outcome):
    student.restart()
    player = Player(student)
    shown = player.session
    if "_" not in shown["guess_secretWord"] or shown["guess_image"] == 8:
        message = f"I {outcome} a game and ran main again. It resumed that game, which is over."
        hint = "Resume only if an underscore is left and Frosty is not yet at stage 8."
        fail("Resumes a finished game", message, hint=hint)
    player.play(player.misses[:1])


@step("main", points=2)
def test_an_unfinished_game_resumes(student):
    first = Player(student)
    first.play(first.hits[:1] + first.misses[:7])
    first.leave()
    student.restart()
    second = Player(student)
    if second.session != first.session:
        message = (
            f"I closed a game that was {describe(first.session)}, and ran main again. I expected "
            f"to see that game, but `frosty_round` was last given {describe(second.session)}."
        )
        hint = "Load before you save. Make the saved game the session, and call `frosty_round`."
        saves_in = first.steps.file_names.get("save_session")
        loads = second.steps.file_names.get("load_session")
        if isinstance(saves_in, str) and isinstance(loads, str) and saves_in != loads:
            message += f" It saves in {saves_in!r}, but loads {loads!r}."
            hint = "Give SAVE_FILE, with no quotes, to both `save_session` and `load_session`."
        fail("Does not resume", message, hint=hint)
    second.play(second.hits)
    second.expect_end("won")


test_a_capital_wins_at_the_last_chance = more_inputs(
    test_the_last_letter_wins, {"session": game("icicles", "cleszy", 7), "typed": "I"}
)


@whole_program
def test_a_whole_game(student):
    run = student.start_program()
    for count, typed in enumerate(["e", "a", "", "o", "z", "E", *"nitsrlpcubg"]):
        window = student.windows[-1] if student.windows else None
        if run.finished or not (window and window.text_boxes and window.shapes("Button")):
            break
        run.fill(window.text_boxes[0], typed)
        if count % 2:
            run.press("Return", wait=0.7)
        else:
            run.click(window.shapes("Button")[0], wait=0.7)
