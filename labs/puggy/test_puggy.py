"""The public checks of Puggy Patterns. Run check.py to use them; there is no need to read them."""

from itertools import pairwise

from autograder.checks import MISSING, expect, fail, step, whole_program, wrong
from checks import data
from checks.causes import naming_the_cause
from checks.chance import expect_free_choices, made_sequence
from checks.playback import watch_playback
from checks.player import play_whole_game
from checks.responses import expect_lit, expect_outcome
from checks.rounds import BEFORE, SCORED, Round
from checks.watching import button_of, label_of


@step("play_sequence", points=3)
@naming_the_cause
def test_the_pugs_light_up_in_order(student, sequence=(2, 0, 3, 1, 0)):
    watcher, flashes = watch_playback(student, sequence)
    watcher.expect_one_at_a_time(flashes)
    hint = "Loop over the sequence. Each of its numbers is a position in `pugs`."
    watcher.expect_order(flashes, list(sequence), hint)


@step("play_sequence", points=2)
@naming_the_cause
def test_a_repeated_pug_is_seen_twice(student, sequence=(1, 1, 3, 0, 0, 0)):
    watcher, flashes = watch_playback(student, sequence)
    watcher.expect_one_at_a_time(flashes)
    hint = "A pug that comes twice in a row must light up, go dark, and light up again."
    watcher.expect_order(flashes, list(sequence), hint)
    watcher.expect_good_pace(flashes)


@step("make_sequence", points=1)
def test_a_sequence_has_the_length_asked_for(student, lengths=(5, 1, 9, 31)):
    for length in lengths:
        hint = "Start a new list in each call, and add one number for each place."
        expect(len(made_sequence(student, length)), "its length").to_equal(length, hint)


@step("make_sequence", points=2)
def test_each_pug_is_chosen_at_random(student):
    sequences = []
    for _ in range(8):
        sequences.append(made_sequence(student, 30))
        student.pass_time(1.5)
    story = "I made 8 sequences of length 30"
    if all(sequence == sequences[0] for sequence in sequences):
        hint = "Pick with `random.randint` in each call, and do not call `random.seed`."
        fail("Not random", f"{story}, and they were all the same.", hint=hint)
    repeats = {one == other for sequence in sequences for one, other in pairwise(sequence)}
    if False not in repeats:
        hint = "Pick a new random number inside the loop, not once before it."
        fail("One pug throughout", f"{story}, and none had two different pugs.", hint=hint)
    if unseen := {0, 1, 2, 3}.difference(*sequences):
        hint = "`random.randint(a, b)` can give b, but `random.randrange(a, b)` cannot."
        fail("A pug is left out", f"{story}, and pug {min(unseen)} was in none.", hint=hint)
    if True not in repeats:
        hint = "Pick each number on its own, whatever came before it."
        fail("No repeats", f"{story}, and no pug ever came twice in a row.", hint=hint)
    expect_free_choices(student)


def expect_next_lengths(student, lengths, hint):
    sequences = data.Sequences(student)
    for old, new in lengths:
        sequences.prepare(new)
        result = student.next_sequence([1, 2, 2, 0][: old % 4] + [3, 0, 1, 2] * (old // 4))
        sequences.expect_dealt(result, "the result", f"This one had length {old}. {hint}")


@step("next_sequence", points=1)
def test_the_next_sequence_is_new_and_one_longer(student, lengths=((3, 4), (1, 2), (9, 10))):
    expect_next_lengths(student, lengths, "The next is one longer.")


@step("next_sequence", points=1)
def test_the_length_stays_at_31(student):
    expect_next_lengths(student, [(30, 31), (31, 31)], "The length grows to 31, and stays there.")


def expect_verdicts(student, cases):
    for sequence, answer, verdict in cases:
        given = list(sequence)
        hint = "Every position must match, so you can say True only once you have seen them all."
        if len(answer) != len(sequence):
            hint = "An answer with too few or too many pugs is wrong, even if it starts well."
        result = student.is_correct(given, list(answer))
        if isinstance(result, str):
            hint = "That is a string. Return True or False itself, with no quotes and no `str`."
        expect(result).to_equal(verdict, hint)
        data.expect_unchanged(given, sequence, "sequence")


SAME_LENGTH = [
    ((2, 0, 3), (2, 0, 3), True),
    ((2, 0, 3), (2, 0, 1), False),
    ((2, 0, 3), (1, 0, 3), False),
    ((2, 0, 3), (2, 1, 3), False),
    ((2, 0, 3), (3, 0, 2), False),
    ((0,), (0,), True),
]
OTHER_LENGTH = [((2, 0, 3), (2, 0), False), ((2, 0, 3), (2, 0, 3, 3), False), ((1,), (), False)]


@step("is_correct", points=1)
def test_every_pug_must_match(student, cases=SAME_LENGTH):
    expect_verdicts(student, cases)


@step("is_correct", points=2)
def test_the_start_of_the_answer_is_not_enough(student, cases=OTHER_LENGTH):
    expect_verdicts(student, [*cases, ((3, 1), (3, 1), True)])


@step("new_game", points=2)
def test_a_game_starts_at_the_chosen_length(student):
    sequences = data.Sequences(student)
    hint = "Every new game starts at 0, whatever happened in the last one."
    for difficulty, length in [("medium", 5), ("easy", 1), ("hard", 9), ("medium", 5)]:
        sequences.prepare(length)
        game = student.new_game(difficulty)
        expect(game).to_be_a(dict)
        data.expect_keys(game, {"sequence": MISSING, "rounds": 0, "longest": 0, "score": 0}, hint)
        sequences.expect_dealt(game["sequence"], "its sequence", "Look it up in START_LENGTHS.")
        student.make("operator.ior", game, dict(SCORED))  # as if it had been played


@step("score_round", points=2)
def test_a_right_answer_is_scored(
    student, cases=((5, (0, 0, 0), (1, 5, 5)), (7, (2, 6, 11), (3, 7, 18)))
):
    for length, before, after in cases:
        sequence = ([2, 0, 3, 3, 1] * 7)[:length]
        game = {"sequence": list(sequence), **dict(zip(BEFORE, before, strict=True))}
        student.score_round(game)
        is_untouched = tuple(map(game.get, BEFORE)) == before
        for key, value in zip(data.SCORING_RULES, (*after, sequence), strict=True):
            hint = "Assign to the keys of the dict that you are given. " if is_untouched else ""
            data.expect_keys(game, {key: value}, hint + data.SCORING_RULES[key])


@step("play_round", points=2)
@naming_the_cause
def test_the_sequence_plays_and_then_the_button_says_submit(student):
    table = Round(student)
    table.begin([2, 0, 0, 3])
    marks = [wrong(button_of(table.window))]
    hint = "Call `page.set_button` after the playback, and before you wait for a click."
    for label, moment in table.labels_in_playback:
        if "submit" in label.lower():
            message = "I expected the button to say Submit only after the playback."
            fail("Submit comes too soon", message, hint=hint, marks=marks, moment=moment)
    if "submit" not in (label := label_of(table.window)).lower():
        message = f"I expected the button to say Submit after the playback, not {label!r}."
        fail("No Submit button", message, hint=hint, marks=marks, moment=student.moment)


@step("play_round", points=3)
@naming_the_cause
def test_clicks_light_the_pugs_and_make_the_answer(
    student, size=(900, 640), rounds=(((1, 0), (1, 0)), ((3,), (2, 2, 0)))
):
    table = Round(student, size)
    for sequence, answer in rounds:
        table.begin(sequence)
        for pug in answer:
            since, [flashes] = student.moment, table.click([pug])
            if not table.run.finished:
                expect_lit(table, pug, flashes, since)
            table.watcher.expect_one_at_a_time(flashes)
        table.submit()
        hint = "Start each round with an empty list, and add every pug's number, also 0."
        table.expect_answer_judged("Wrong answer list", hint)


@step("play_round", points=2)
@naming_the_cause
def test_only_clicks_after_the_playback_count(student, sequence=(3, 1, 2), impatient=(0, 3, 1)):
    table = Round(student)
    table.begin(sequence, impatient)
    table.click(sequence)
    table.submit()
    hint = "Clicks wait in a queue. Call `page.forget_clicks()` after `play_sequence`."
    table.expect_answer_judged("Counts clicks during playback", hint)
    table.click_quickly(table.begin(sequence))
    table.submit()
    hint = "Call `page.forget_clicks()` just once. Inside the loop it throws away good clicks."
    table.expect_answer_judged("Loses quick clicks", hint)
    # A button that says Submit too soon is another check's to report.
    if not any("submit" in label.lower() for label, _ in table.labels_in_playback):
        table.begin_eagerly(sequence)
        table.click(sequence[1:])
        table.submit()
        hint = "Once the button says Submit, every click counts. Forget the clicks before that."
        table.expect_answer_judged("Loses the first click", hint)


@step("play_round", points=3)
@naming_the_cause
def test_a_right_answer_scores_and_a_wrong_one_does_not(
    student, sequence=(1, 3, 3, 0), answer=(1, 3)
):
    table = Round(student)
    table.click(table.begin(sequence))
    praise = expect_outcome(table, is_right=True)
    # One lost round starts with the score that the won round started with, and one ends with its.
    for counts in BEFORE, SCORED:
        table.begin(sequence, counts=counts)
        table.click(answer)
        if expect_outcome(table, is_right=False) == praise:
            message = f"A right answer and a wrong one got the same message: {praise[-1]!r}."
            hint = "Tell the player which it was. The score alone does not say."
            fail("Same message", message, hint=hint, moment=table.submitted)


@step("save_score", points=2)
@naming_the_cause
def test_a_score_joins_the_saved_ones(student, saved=(15, 3), scores=(120, 3)):
    data.start_with(student, saved)
    kept = list(saved)
    for score in scores:
        run = student.start("save_score", score)
        run.description += f" The saved scores were {list(map(str, kept))}."
        run.finish()
        kept.append(score)
        hint = "Read the earlier scores, add the new one, and write them all, equal ones too."
        data.expect_saved_scores(student, kept, hint)


def expect_tables(student, cases):
    for scores, best in cases:
        result = student.high_scores([str(score) for score in scores])
        expect(result).to_be_a(list)
        hint = "Sort all of the scores from high to low, then keep the first ten. Keep equal ones."
        as_text = sorted(map(str, scores), reverse=True)[:10]
        if list(map(str, result)) == as_text != list(map(str, best)):
            message = f"I expected {list(best)}, but it returned {result!r}, sorted as text."
            hint = 'As strings, "9" comes after "10". Turn each into an int before you sort.'
            fail("Scores sorted as text", message, hint=hint)
        if any(isinstance(score, str) for score in result):
            hint = "Those are strings. Turn each into an int."
        expect(result).to_equal(list(best), hint)


@step("high_scores", points=2)
@naming_the_cause
def test_scores_are_sorted_as_numbers(student, cases=(((9, 120, 15, 3), (120, 15, 9, 3)),)):
    expect_tables(student, cases)


MANY = (21, 45, 10, 66, 28, 45, 15, 55, 36, 12, 78, 19), (78, 66, 55, 45, 45, 36, 28, 21, 19, 15)


@step("high_scores", points=2)
@naming_the_cause
def test_the_table_holds_the_best_ten(student, cases=(MANY, ((), ()))):
    expect_tables(student, cases)


@step("reset_scores", points=1)
def test_reset_erases_the_scores_only(student):
    settings = {**data.DEFAULTS, "difficulty": "hard"}
    data.start_with(student, [15, 3, 120, 6], settings)
    student.reset_scores()
    hint = "Only `storage.write_scores` changes the file."
    if student.make("storage.read_scores") != ["15", "3", "120", "6"]:
        hint = "Write a list with nothing in it. Even 0 is a score."
    data.expect_saved_scores(student, [], hint)
    saved = student.make("storage.read_settings")
    expect(saved, "the saved settings").to_equal(settings, "Leave the settings alone.")


@step("change_setting", points=2)
def test_a_setting_is_changed_and_saved(
    student, changes=(("difficulty", "hard"), ("window", "large"), ("difficulty", "easy"))
):
    data.start_with(student, [])
    settings, wanted = dict(data.DEFAULTS), dict(data.DEFAULTS)
    for name, value in changes:
        student.change_setting(settings, name, value)
        wanted |= {name: value}
        hint = "Change the dict that you are given, under the key that `name` holds."
        expect(settings, "the dict `settings`").to_equal(wanted, hint)
        hint = "Call `storage.write_settings(settings)` after you change the dict."
        expect(student.make("storage.read_settings"), "the saved settings").to_equal(wanted, hint)


@whole_program
def test_a_whole_game(student):
    play_whole_game(student, student.start_program(), rounds_won=2)
