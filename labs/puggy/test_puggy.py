"""The public checks of Puggy Patterns. Run check.py to use them; there is no need to read them."""

import json
import re

from autograder.checks import expect, explained, fail, step, unchanged, whole_program, wrong
from checks.playback import Playback
from checks.player import Player, play_whole_game, start_and_wait
from checks.rounds import BEFORE, Rounds, scored
from checks.sequences import Dealer, expect_free_choices, expect_sequence, expect_variety

LONGEST = [0, 3, 1, 2, 2, 1, 3, 0, 1, 0, 2] * 2 + [3, 3, 0, 1, 2, 0, 3, 1, 1]
TEN = (21, 45, 10, 66, 28, 45, 15, 55, 36, 12)
DEFAULTS = {"difficulty": "easy", "mode": "fresh", "window": "normal"}
CHANGES = ("difficulty", "hard"), ("window", "large"), ("mode", "classic"), ("difficulty", "easy")


@step("play_sequence", points=3)
def test_the_pugs_light_up_in_order(student):
    playback = Playback(student)
    for sequence in [2, 0, 3], [1], [3, 1, 0, 2, 3]:
        playback.play(sequence)


@step("play_sequence", points=2)
def test_each_pug_is_seen_also_when_it_is_repeated(student):
    playback = Playback(student)
    for sequence in [1, 3, 3, 3, 0], LONGEST:
        flashes = playback.play(sequence)
        playback.expect_lit_for(flashes, 0.2, 3)
        playback.expect_dark_between(flashes, 0.1, 3)


def expect_verdict(student, sequence, answer, fact):
    given, clicks = list(sequence), list(answer)
    with explained(fact), unchanged(given, "`sequence`"), unchanged(clicks, "`answer`"):
        if len(answer) == len(sequence):
            hint = "Compare each position with the same one in the other list. All must agree."
        else:
            hint = "An answer that is shorter or longer than the sequence is wrong, even if empty."
        expect(student.is_correct(given, clicks)).to_equal(sequence == answer, hint)


@step("is_correct", points=1)
def test_every_pug_must_match(student, sequences=([2, 0, 3], [0], LONGEST)):
    for sequence in sequences:
        expect_verdict(student, sequence, sequence, "The two lists hold the same pugs.")
        for at in sorted({0, len(sequence) // 2, len(sequence) - 1}):
            answer = [*sequence[:at], (sequence[at] + 1) % 4, *sequence[at + 1 :]]
            expect_verdict(student, sequence, answer, f"They differ only at position {at}.")
    expect_verdict(student, [2, 0, 3], [3, 0, 2], "Those are the right pugs in the wrong order.")
    expect_verdict(student, [1, 1, 2], [1, 2, 2], "They differ only at position 1.")


@step("is_correct", points=2)
def test_the_lengths_must_match(student):
    pugs = [2, 0, 3, 3]
    expect_verdict(student, pugs, pugs, "The two lists hold the same pugs.")
    for answer in pugs[:-1], pugs[1:], []:
        expect_verdict(student, pugs, answer, "The answer has too few pugs.")
    for answer in [*pugs, 3], [1, *pugs]:
        expect_verdict(student, pugs, answer, "The answer has one pug too many.")


@step("make_sequence", points=1)
def test_a_sequence_has_the_length_asked_for(student):
    for length in 5, 1, 9, 2, 31:
        expect(expect_sequence(student.make_sequence(length))).to_have_length(length)


@step("make_sequence", points=2)
def test_each_pug_is_chosen_at_random(student):
    sequences = []
    for _ in range(4):
        sequences.append(expect_sequence(student.make_sequence(30)))
        student.pass_time(1.5)  # for a program that takes its seed from the clock
    if len(sequences[0]) < 2:  # too short to judge
        expect(sequences[0]).to_have_length(30)
    expect_variety(sequences)
    # With a die the share is a quarter. It is below these less than once in ten million runs.
    expect_free_choices(student, length=30, count=40, least_share=0.2345)
    expect_free_choices(student, length=2, count=1000, least_share=0.175)
    # The checks' clock starts at the same time in every run, so a seed from it proves nothing.
    if re.search(rb"seed\(\s*\d", b"".join(student.files.values())):
        student.restart()
        if student.make_sequence(30) == sequences[0]:
            message = "I started the program again, and got the very same first sequence."
            fail("Every run is the same", message, cause="Take out the call of `random.seed`.")


def expect_next_lengths(student, lengths):
    dealer = Dealer(student)
    for length in lengths:
        dealer.length = min(length + 1, 31)
        result = student.next_sequence(LONGEST[-length:])
        student.last_run.note(f"That sequence has length {length}.")
        hint = "The new one is one longer than the old one, but never longer than 31."
        expect(result).to_be_a(list)
        dealer.expect_dealt(result, "the new sequence", hint)


@step("next_sequence", points=1)
def test_the_next_sequence_is_new_and_one_longer(student, lengths=(3, 1, 9, 29)):
    expect_next_lengths(student, lengths)


@step("next_sequence", points=1)
def test_the_length_stays_at_31(student):
    expect_next_lengths(student, [30, 31])


@step("new_game", points=2)
def test_every_game_starts_afresh_at_the_chosen_length(student):
    dealer, played = Dealer(student), None
    for difficulty, length in ("medium", 5), ("easy", 1), ("hard", 9), ("medium", 5):
        dealer.length = length
        game = student.new_game(difficulty)
        expect(game).to_be_a(dict)
        if game is played:
            student.last_run.note("It returned the dict of the last game, which I had played.")
        expect(game, "game").to_have_keys(["sequence"])
        expect(game, "game").to_have_keys(dict.fromkeys(BEFORE, 0), "All three counts start at 0.")
        hint = 'The length is 1 for "easy", 5 for "medium" and 9 for "hard", as in START_LENGTHS.'
        dealer.expect_dealt(game["sequence"], "game['sequence']", hint)
        played = student.make("operator.ior", game, dict(BEFORE))  # changes it in their process


@step("score_round", points=2)
def test_a_right_answer_is_scored(
    student, games=((7, 2, 6, 11), (5, 0, 0, 0), (1, 0, 0, 0), (31, 23, 31, 460))
):
    for length, rounds, longest, score in games:
        game = {"sequence": LONGEST[:length], "rounds": rounds, "longest": longest, "score": score}
        wanted = {"sequence": LONGEST[:length], **scored(game)}
        student.score_round(game)
        student.last_run.note(f"That sequence has length {length}.")
        hint = '"rounds" grows by 1, "score" gains a point for each pug, and "longest" becomes '
        hint += "the length of the sequence."
        expect(game, "game").to_have_keys(wanted, hint)


def start_with(student, scores, settings=DEFAULTS):
    """Load the program in a folder where these have been saved."""
    lines = ["Puggy Patterns scores, format 1", *map(str, scores), ""]
    saved = json.dumps({"format": 1, **settings})
    student.restart({"scores.txt": "\n".join(lines), "settings.json": saved})


@step("save_score", points=2)
def test_a_score_joins_all_of_the_saved_ones(student):
    kept = list(TEN[:8])
    start_with(student, kept)
    for score in 120, 21, 3, 7, 2:  # a new one, an equal one, and more than ten
        student.save_score(score)
        student.last_run.note(f"There were {len(kept)} saved scores before that.")
        if score in kept:
            student.last_run.note("An equal score is saved too.")
        kept.append(score)
        found = sorted(map(int, student.make("storage.read_scores")))
        hint = "Read the earlier scores, add the new one, and write them all, however many."
        expect(found, "the saved list (sorted)").to_equal(sorted(kept), hint)
    student.make("storage.write_scores", [])
    student.save_score(8)
    student.last_run.note("Just before that, I erased the saved scores, as Reset does.")
    hint = "Read the saved scores afresh in every call."
    expect(student.make("storage.read_scores"), "the saved list").to_equal(["8"], hint)


def expect_tables(student, cases):
    start_with(student, [777])  # which shows if it reads the file
    for scores in cases:
        table = student.high_scores([str(score) for score in scores])
        hint = "Turn the parameter `lines` into ints, sort them as numbers, then keep ten at most."
        expect(table).to_equal(sorted(scores, reverse=True)[:10], hint)


@step("high_scores", points=2)
def test_scores_are_sorted_as_numbers(student):
    expect_tables(student, [(9, 120, 15, 3), (99, 1000, 100, 5, 496), (7,)])


@step("high_scores", points=2)
def test_the_table_holds_the_best_ten(student, cases=((*TEN, 78, 19), TEN, (6,) * 11, ())):
    expect_tables(student, cases)


@step("reset_scores", points=1)
def test_reset_erases_the_scores_only(student):
    settings = DEFAULTS | {"difficulty": "hard"}
    start_with(student, [15, 3, 120, 6], settings)
    student.reset_scores()
    student.last_run.note("The saved scores were ['15', '3', '120', '6'].")
    hint = "Only `storage.write_scores` changes the file. Even 0 is a score."
    expect(student.make("storage.read_scores"), "the saved list afterwards").to_equal([], hint)
    saved = student.make("storage.read_settings")
    expect(saved, "the saved settings").to_have_keys(settings, "Leave the settings alone.")


@step("change_setting", points=2)
def test_a_setting_is_changed_and_saved(student):
    settings, wanted = dict(DEFAULTS), dict(DEFAULTS)
    for name, value in CHANGES:
        student.change_setting(settings, name, value)
        wanted[name] = value
        hint = "Change the dict that you are given, under the key that `name` holds."
        expect(settings, "the dict `settings` afterwards").to_equal(wanted, hint)
        saved = student.make("storage.read_settings")
        hint = "Give the whole dict to `storage.write_settings`, after the change."
        expect(saved, "the saved settings").to_have_keys(wanted, hint)


@step("play_round", points=1)
def test_the_sequence_plays_and_then_the_button_says_submit(student):
    rounds = Rounds(student)
    rounds.begin([2, 0, 0, 3])
    hint = "`page.set_button` comes after the playback, and before the first click is taken."
    marks, moment = [wrong(rounds.button())], rounds.says_submit_too_soon()
    if moment:
        message = "The button already said Submit during the playback."
        fail("Submit comes too soon", message, hint=hint, marks=marks, moment=moment)
    with explained("The playback is over.", kind="No Submit button", marks=marks):
        expect(rounds.label(), "the button's label").to_contain("Submit", hint)


@step("play_round", points=2)
def test_each_click_lights_its_pug(student):
    rounds = Rounds(student)
    rounds.begin([2, 1, 1, 0, 0, 2])
    since = student.moment
    flashes = rounds.click([2, 1, 1, 0, 3])
    rounds.expect_one_at_a_time(rounds.flashes(since))
    hint = "Each time round the loop, keep what `page.next_click()` gives, and light up that pug."
    rounds.expect_order(flashes, rounds.clicked, hint)
    rounds.expect_lit_for(flashes, 0.1)


@step("play_round", points=3)
def test_the_answer_is_the_clicks_of_this_round(
    student,
    plays=(([1, 1, 0, 2], [1, 1, 0, 2]), ([3, 1], [3]), ([2], [2]), ([3], [2, 2, 0]), ([1], [])),
):
    rounds = Rounds(student)
    for sequence, answer in plays:
        rounds.begin(sequence)
        rounds.click(answer)
        rounds.submit()
        hint = 'Inside the loop, each click that is not "button" joins the answer, before the next '
        rounds.expect_answer(hint + "is taken. Each round starts with a new, empty list.")


@step("play_round", points=1)
def test_exactly_the_clicks_after_the_playback_count(student):
    rounds = Rounds(student)
    rounds.begin([3], impatient=[0, 2])
    rounds.click([3])
    rounds.submit()
    rounds.expect_answer("Clicks made during the playback wait until `page.forget_clicks()`.")

    hint = "Once the button says Submit, every click counts. A `page.forget_clicks()` after that "
    hint += "throws away good clicks."
    rounds.begin([3, 1, 2])
    is_too_soon = rounds.says_submit_too_soon()  # that is another check's to report
    rounds.click([3, 1, 2], quickly=True)
    rounds.run.note("I made each click while the pug before was still lit.")
    rounds.submit()
    rounds.expect_answer(hint)

    if not is_too_soon:
        rounds.start([1])
        run = rounds.run
        run.until(lambda: "submit" in rounds.label().lower() or run.polls, within=30, every=0.1)
        run.wait(0.02)  # so that it may forget the clicks straight after it sets the label
        run.note("I was ready to click as soon as the button said Submit.")
        rounds.click([1], quickly=True)
        rounds.submit()
        rounds.expect_answer(hint)


def expect_outcome(rounds, sequence, answer, counts):
    """Play a round that starts with these counts, and return the messages that it ends with."""
    rounds.verdict = is_right = answer == sequence
    rounds.begin(sequence, counts=counts)
    wanted = scored(rounds.game) if is_right else counts
    rounds.click(answer)
    result = rounds.submit()
    rounds.run.note("That answer is right." if is_right else "That answer is wrong.")
    expect(result).to_equal(is_right, "Return True for a right answer, and False for a wrong one.")
    hint = "Call `score_round` once for a right answer, and not at all for a wrong one."
    expect(rounds.scoring).to_be_called(times=int(is_right), hint=hint)
    hint = "Only `score_round` changes the game here. `play_game` makes the next sequence."
    expect(rounds.game, "game").to_have_keys({"sequence": sequence, **wanted}, hint)
    rounds.expect_progress(wanted, "Call `page.show_progress(game)`, after `score_round`.")
    if not rounds.messages():
        message = "I expected a new headline or note that tells the player so, but saw none."
        fail("No message", message, hint="Show one for either answer, before the `return`.")
    return rounds.messages()


@step("play_round", points=2)
def test_a_right_answer_scores_and_a_wrong_one_does_not(student):
    rounds = Rounds(student)
    saving = student.replace("save_score")
    praise = expect_outcome(rounds, [1, 3], [1, 3], BEFORE)
    after = {key: rounds.game[key] for key in BEFORE}
    # One lost round starts with the score that the won round started with, and one ends with its.
    for answer, counts in ([1], BEFORE), ([1, 2], after):
        if expect_outcome(rounds, [1, 3], answer, counts) == praise:
            message = f"A right answer and a wrong one got the same message: {praise[-1]!r}."
            hint = "Tell the player which it was. The score alone does not say."
            fail("Same message", message, hint=hint)
    expect(saving).not_to_be_called("`play_game` saves the score, so it would be saved twice.")


@step("play_round", points=1, together=True)
def test_two_games_in_a_row_and_a_restart(student):
    run = start_and_wait(student)
    if not student.windows or "Can you remember the pugs?" not in run.window.texts_since(0):
        return  # the student wrote a `main` of their own, so I cannot know how it is played
    hint = (
        "Each step works alone. Look for a variable that two functions share, a call outside any "
        "function, or a change to `play_game` or `main`."
    )
    player, story = Player(student, run), run.description
    for game in "first", "second":
        run.description = f"{story} I pressed Start for the {game} game, on easy."
        player.click("Start")
        expect(player.sequence, "the list of pugs that lit up").to_have_length(1, hint)
        player.expect_progress({"rounds": 0, "longest": 0, "score": 0}, hint)
        run.note(f"Pug {player.sequence[0]} lit up, so I clicked it and pressed Submit.")
        player.answer(player.sequence)
        if player.label() == "Start":
            fail("A right answer loses", "That answer was right, but the game ended.", hint=hint)
        player.expect_progress({"rounds": 1, "longest": 1, "score": 1}, hint)
        expect(player.sequence, "the list of pugs that lit up next").to_have_length(2, hint)
        run.note("In the next round I gave a wrong answer, which should end the game.")
        player.answer_wrongly()
        expect(player.label(), "the button").to_equal("Start", hint)
    player.click("Settings")
    player.click("Medium")

    student.restart()
    run = start_and_wait(student)
    run.note("Before that I had run it, scored 1 in each of two games, and chosen Medium.")
    player = Player(student, run)
    player.click("Start")
    expect(player.sequence, "the list of pugs that lit up").to_have_length(5, hint)
    player.click("High scores")
    expect(player.high_scores(), "the list on the High scores page").to_equal(["1", "1"], hint)


@whole_program
def test_a_whole_game(student):
    play_whole_game(student, student.start_program(), rounds_won=1)
