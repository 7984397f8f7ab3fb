"""The public checks of Frog Races. Run check.py to use them; there is no need to read them."""

import math
from itertools import combinations, pairwise

from autograder.checks import (
    Described,
    expect,
    explained,
    fail,
    horizontal_line,
    shape,
    should_be,
    step,
    unchanged,
    whole_program,
    wrong,
)
from checks import rulings
from checks.game import ORDER, RealGame, StandInGame, rehearsal_of
from checks.race import Track
from checks.track import Finish, belly_radius, centre_of, line_up, new_window, on_screen

SLACK = 0.99  # under a pixel, for rounding


def between(low, high):
    return Described(f"from {low:g} to {high:g}", lambda n: low - SLACK <= n <= high + SLACK)


@step("draw_racing_lines", points=4)
def test_both_lines_cross_the_window(
    student, tracks=((700, 500, 90, 430), (1150, 640, 155, 575), (380, 560, 47, 502))
):
    for width, height, start, end in tracks:
        window = new_window(student, width, height)
        result = student.draw_racing_lines(window, start, end)
        hint = "Both ends of a line have the same y. It goes from x = 0 to `window.getWidth()`."
        expect(window).to_show(horizontal_line(y=start), horizontal_line(y=end), hint=hint)
        lines = [item for item in window.items if item.box[1] == item.box[3]]
        rows = {line.box[1] for line in lines}
        if rows >= set(range(start, end)) and len({line.fill for line in lines}) == 1:
            message = f"I expected two lines, but it drew {len(lines)}, which make a solid block."
            fail("Too many lines", message, hint="Draw one at `start` and one at `end`.")
        expect(result).to_be_nothing()


@step("create_frogs", points=3)
def test_each_call_draws_and_returns_four_new_frogs_at_the_corner(student):
    window = student.window(800, 600)
    for number, frog in enumerate(on_screen(student, student.create_frogs(window), window), 1):
        corner = Described("(0, 0)", lambda centre: math.hypot(*centre) <= SLACK)
        with explained(kind="Not at (0, 0)", marks=[wrong(frog)]):
            hint = "Leave them all at Point(0, 0). The next step moves them."
            expect(centre_of(frog), f"the centre of frog {number}").to_equal(corner, hint)
    expect(window).to_show(shape("Frog"), count=4)

    window = new_window(student, 640, 480)
    with explained("This was the second call. The first was right."):
        on_screen(student, student.create_frogs(window), window)


@step("create_frogs", points=3)
def test_the_frogs_differ_in_colour_and_fit_side_by_side(student):
    expect_different_frogs(student)
    for _ in range(12 if student.chances else 0):  # colours picked by chance may differ by luck
        expect_different_frogs(student)


def expect_different_frogs(student):
    window = new_window(student, 500, 700)
    student.create_frogs(window)
    expect(window).to_show(shape("Frog"), at_least=4, hint="Each frog needs a call of `draw`.")
    frogs = window.shapes("Frog")[:4]
    for (one, frog), (other, rival) in combinations(enumerate(frogs, 1), 2):
        if frog.parts["belly"].fill == rival.parts["belly"].fill:
            message = f"I expected four colours, but frogs {one} and {other} have the same one."
            if student.chances:
                message += " It drew random numbers, and chance can pick one colour twice."
            fail("Same colour", message, hint="Call `setFill` on each frog, with its own colour.")
    radii = [belly_radius(frog) for frog in frogs]
    hint = "Four bellies must fit side by side. A radius from 15 to 35 works well."
    expect(round(2 * sum(radii)), "the width of four bellies").to_be_between(4, window.width, hint)
    expect(min(radii), "the smallest radius").to_be_between(0.5, window.width / 8, hint)


@step("move_to_starting_line", points=3)
def test_the_frogs_are_at_the_line(student):
    window, start, frogs = line_up(student, radii_wide=28, radii_down=9)
    line = should_be((0, start, window.width, start), f"the line, y = {start}")
    hint = "`move` takes how far across, then how far down. Work that out from `start`."
    for number, frog in enumerate(frogs, 1):
        y, foot = centre_of(frog)[1], frog.box[3]
        highest = start - 2 * belly_radius(frog) - (foot - y)  # its foot is then a belly above
        fact = f"Frog {number} is too far {'below' if y > start else 'above'} the line y = {start}."
        if centre_of(frog) == (0, 0):
            fact, hint = f"Frog {number} was never moved.", "Each of the four needs its own `move`."
        with explained(fact, kind="Not at the line", marks=[line, wrong(frog)]):
            expect(y, "the y of its centre").to_equal(between(highest, start), hint)


@step("move_to_starting_line", points=3)
def test_the_frogs_are_inside_the_window_apart_and_in_order(student):
    hint = "Give each frog its own x, worked out from `width`, with room at both edges."
    for radii_wide in (20, 50):
        window, _, frogs = line_up(student, radii_wide, radii_down=2)
        radius = belly_radius(frogs[0])
        for number, frog in enumerate(frogs, 1):
            fact = f"Frog {number}'s belly is not wholly inside a window {window.width} wide."
            if centre_of(frog)[0] == 0:
                fact += " It did not move across at all. If you count from 0, the first gap is 0."
            with explained(fact, kind="Outside the window", marks=[wrong(frog)]):
                inside = between(radius, window.width - radius)
                expect(centre_of(frog)[0], "the x of its centre").to_equal(inside, hint)
        for number, (left, right) in enumerate(pairwise(frogs), 1):
            marks = [wrong(left, f"frog {number}"), wrong(right, f"frog {number + 1}")]
            if math.dist(centre_of(left), centre_of(right)) < 2 * radius - SLACK:
                message = f"The bellies of frogs {number} and {number + 1} overlap."
                apart = "A belly is two radii wide, so centres must be at least that far apart."
                fail("Frogs overlap", message, hint=f"{apart} {hint}", marks=marks)
            if centre_of(left)[0] >= centre_of(right)[0]:
                message = f"I expected frog {number} to be left of frog {number + 1}."
                fail("Wrong order", message, hint=hint, marks=marks)


@step("race", points=3)
def test_a_frog_reaches_the_finish(student):
    track = Track(student, radii_wide=24, end=430)
    with unchanged(track.frog_list, "frog_list", "`winner` needs that order. Work on a copy."):
        race = track.race()
    rulings.expect_a_finisher(race)
    expect(race.run.value).to_be_nothing()
    on_screen(student, track.frog_list, track.window, "frog_list")


@step("race", points=3)
def test_every_frog_gets_its_own_random_moves(student):
    rulings.expect_chance(Track(student, radii_wide=30, end=380, length=110))


@step("race", points=4)
def test_the_race_ends_with_the_round_that_is_won(student):
    rulings.expect_a_timely_end(Track(student, radii_wide=22, end=470))


# The y of each frog. Every frog wins, with the others in several orders; then two photo finishes.
FINISHES = [
    (400, 380, 440, 410), (330, 290, 310, 250), (150, 210, 120, 180), (80, 95, 60, 500),
    (470, 120, 350, 410), (410, 470, 350, 120), (120, 350, 470, 410), (410, 350, 470, 120),
    (410, 120, 350, 470), (120, 350, 410, 470), (300.25, 300, 300.5, 299), (41, 41.75, 41.5, 41.25),
]  # fmt: skip


@step("winner", points=3)
def test_the_lowest_frog_wins(student, finishes=FINISHES):
    finish = Finish(student)
    hint = "Compare each frog with the best one so far, and return that one's number, from 1 to 4."
    for heights in finishes:
        finish.move_to(heights)
        leaders = [number for number, y in enumerate(heights, 1) if y == max(heights)]
        places = ", ".join(map(str, heights))
        with explained(f"Frogs 1 to 4 were at y = {places}. The largest y is furthest down."):
            answer = student.winner(list(finish.frogs))
            if answer not in leaders:
                finish.draw()
            expect(answer).to_be_one_of(leaders, hint)


@step("winner", points=1)
def test_any_leader_wins_a_tie(student):
    test_the_lowest_frog_wins(student, [(300, 420, 420, 350), (200, 200, 200, 200)])


@step("main", points=1)
def test_the_race_is_set_up_and_introduced(student):
    seen = rehearsal_of(student)
    game = StandInGame(student, winning_frog=1)
    game.demand_arguments(seen)
    game.start().guess(1)
    for stand_in in (game.lines, game.create, game.line_up):
        expect(stand_in).to_be_called_before(game.race, ORDER)
    if not any(shown.rpartition("\n")[0].strip() for shown in game.questions):
        message = "I expected main to print an introduction before it asks for a frog."
        fail("No introduction", message, hint="Use `print` to tell the player what the game is.")
    game.hear_verdict()


@step("main", points=2)
def test_only_a_right_guess_is_congratulated(student):
    for guess, winning_frog in [(3, 1), (4, 4)]:
        student.restart()
        game = StandInGame(student, winning_frog).start()
        game.guess(guess)
        game.expect_verdict(guess)


@step("main", points=2)
def test_it_asks_until_the_answer_is_a_frog(
    student, bad=("5", "5", "0", "12", "-1", "two", "1.5", "")
):
    rehearsal = rehearsal_of(student)
    game = StandInGame(student, winning_frog=2).start()
    for answer in bad:
        game.expect_refusal(answer, rehearsal.questions)
    game.guess(2)
    game.expect_verdict(2)


@step("main", points=1, together=True)
def test_the_message_fits_the_frog_that_really_won(student):
    rehearsal = rehearsal_of(student)
    for _ in range(6):  # until my frog loses, which is mostly the first time
        student.restart()
        game = RealGame(student, rehearsal).start()
        game.guess(1)
        finishers, said = game.outcome()
        message = expect(said, "the message after the race")
        hint = "Each step works alone. `winner` must see the frogs just as `race` left them."
        if finishers == [1]:
            message.to_contain("congrat", hint)
        elif 1 not in finishers:
            message.not_to_contain("congrat", f"{hint} Only a right guess may get that word.")
            break


@whole_program
def test_a_whole_race(student):
    run = student.start_program()
    for answer in ["2", "2", "n"]:
        if run.reach_question(within=300):
            run.type(answer)
    run.reach_question(within=300)
