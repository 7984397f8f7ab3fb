"""The public checks of Frog Races. Run check.py to use them; there is no need to read them."""

import math
from itertools import combinations, pairwise

from autograder.checks import (
    MISSING,
    View,
    expect,
    fail,
    horizontal_line,
    more_inputs,
    should_be,
    step,
    whole_program,
    wrong,
)
from checks import rulings
from checks.game import ORDER, Game
from checks.referee import Track
from checks.track import frog_radius, lanes, make_frogs, move_frogs, on_screen, radius_of

SLACK = 0.99  # under a pixel, for rounding


@step("draw_racing_lines", points=4)
def test_both_lines_cross_the_window(student, width=700, height=500, start=90, end=430):
    window = student.window(width, height)
    result = student.draw_racing_lines(window, start, end)
    hint = "Take each y from the parameters, and go from x = 0 to x = `window.getWidth()`."
    expect(window).to_show(horizontal_line(y=start), horizontal_line(y=end), hint=hint)
    expect(result).to_be_nothing()


test_lines_in_a_wide_window = more_inputs(
    test_both_lines_cross_the_window, {"width": 1150, "height": 640, "start": 155, "end": 575}
)


@step("create_frogs", points=3)
def test_four_frogs_are_drawn_at_the_corner_and_returned(student, width=800, height=600):
    window = student.window(width, height)
    shapes = on_screen(student.create_frogs(window), window)
    drawn = len(window.shapes("Frog"))
    if drawn != 4:
        fail("Extra frogs", f"I expected four frogs in the window, but there are {drawn}.")
    for number, shape in enumerate(shapes, 1):
        x, y = shape.parts["belly"].center
        if math.hypot(x, y) > SLACK:
            message = f"I expected frog {number} to be centred at (0, 0), not at ({x:g}, {y:g})."
            hint = "Leave them all at Point(0, 0). The next step moves them."
            fail("Not at (0, 0)", message, hint=hint, marks=[wrong(shape)], line=shape.line)


@step("create_frogs", points=3)
def test_frogs_differ_in_colour_and_fit_side_by_side(student, width=500, height=700):
    window = student.window(width, height)
    student.create_frogs(window)
    shapes = window.shapes("Frog")
    if len(shapes) < 4:
        message = f"I expected four frogs in the window, but there are {len(shapes)}."
        fail("Not four frogs", message, hint="Does each frog get a call of `draw`?")
    for (one, first), (other, second) in combinations(enumerate(shapes[:4], 1), 2):
        if first.parts["belly"].fill == second.parts["belly"].fill:
            message = f"I expected four colours, but frogs {one} and {other} have the same one."
            fail("Same colour", message, hint="Call `setFill` on each frog, with its own colour.")
    radii = [radius_of(shape) for shape in shapes[:4]]
    hint = "A belly is twice its radius wide. A radius from 15 to 35 works well."
    if min(radii) < 0.5:
        fail("Wrong size", "I expected frogs that can be seen, but one has no size.", hint=hint)
    if 2 * sum(radii) > width + SLACK:
        message = (
            f"I expected four bellies that fit side by side in {width} pixels. "
            f"Yours need {2 * sum(radii):g}."
        )
        fail("Wrong size", message, hint=hint, line=shapes[0].line)


def line_up(student, radii_wide, radii_down):
    radius = frog_radius(student)
    width, start = round(radii_wide * radius), round(radii_down * radius) + 30
    window = student.window(width, start + 150)
    frogs = make_frogs(student, window, radius, [(0, 0)] * 4)
    frog_list = list(frogs)
    expect(student.move_to_starting_line(frog_list, start, width)).to_be_nothing()
    shapes = on_screen(frog_list, window, "frog_list")
    if frog_list != frogs and set(frog_list) == set(frogs):
        fail("Changes the list", "I expected frog_list to keep its order, but it changed.")
    return window, start, shapes


@step("move_to_starting_line", points=3)
def test_frogs_are_at_the_line(student, radii_wide=28, radii_down=6):
    window, start, shapes = line_up(student, radii_wide, radii_down)
    line = should_be((0, start, window.width, start), f"the line, y = {start}")
    for number, shape in enumerate(shapes, 1):
        center, foot, diameter = shape.parts["belly"].center[1], shape.box[3], 2 * radius_of(shape)
        if center > start + SLACK:
            fault = f"its centre is below it, at y = {center:g}"
        elif foot < start - diameter - SLACK:
            fault = f"its left foot is at y = {foot:g}, more than {diameter:g} pixels above it"
        else:
            continue
        message = f"I expected frog {number} to be at the line y = {start}, but {fault}."
        hint = "Work out how far to move down from `start` and the frog's size."
        fail("Not at the line", message, hint=hint, marks=[line, wrong(shape)])


@step("move_to_starting_line", points=3)
def test_frogs_are_in_order_and_apart(student, radii_wide=20, radii_down=4):
    window, _, shapes = line_up(student, radii_wide, radii_down)
    bellies = [shape.parts["belly"] for shape in shapes]
    for number, belly in enumerate(bellies, 1):
        left, _, right, _ = belly.box
        if left < -SLACK or right > window.width + SLACK:
            message = (
                f"I expected frog {number}'s belly to lie between x = 0 and x = {window.width}, "
                f"but it goes from {left:g} to {right:g}."
            )
            hint = "Work out the places from `width`, and leave room at both edges."
            fail("Outside the window", message, hint=hint, marks=[wrong(belly)])
    for number, (left, right) in enumerate(pairwise(bellies), 1):
        marks = [wrong(left, f"frog {number}"), wrong(right, f"frog {number + 1}")]
        apart, needed = math.dist(left.center, right.center), left.box[2] - left.box[0]
        if apart < needed - SLACK:
            message = (
                f"The bellies of frogs {number} and {number + 1} overlap. Their centres are "
                f"{apart:.0f} pixels apart, and I expected at least {needed:.0f}."
            )
            fail("Frogs overlap", message, hint="Give each frog its own x.", marks=marks)
        if left.center[0] >= right.center[0]:
            message = f"I expected frog {number} to be left of frog {number + 1}, but it is not."
            fail("Wrong order", message, hint="The first frog gets the smallest x.", marks=marks)


@step("race", points=3)
def test_a_frog_reaches_the_finish(student, radii_wide=24, end=430):
    track = Track(student, radii_wide, end)
    race = track.race()
    if fault := rulings.stops_early(race):
        raise fault
    expect(race.run.value).to_be_nothing()
    if track.frog_list != track.frogs:
        message = "I expected frog_list to keep its four frogs in their order, but it changed."
        fail("Changes the list", message, hint="`winner` needs that order. Work on a copy.")
    on_screen(track.frog_list, track.window, "frog_list")


@step("race", points=3)
def test_every_frog_gets_its_own_random_moves(student, radii_wide=30, end=380):
    track = Track(student, radii_wide, end)
    races = [track.race(), track.race()]
    # Luck can make a few races look fixed, so a fault must last through many.
    while fault := rulings.lacks_chance(races):
        if len(races) == 16 or not track.can_afford_more():
            raise fault
        if len(races[-1].moves) < 40:
            track.lengthen()
        races.append(track.race())


@step("race", points=4)
def test_the_race_ends_with_the_round_that_is_won(student, radii_wide=22, end=470, gaps=(30, 47)):
    track = Track(student, radii_wide, end)
    if not rulings.stops_wrongly([track.race(frog, gap) for gap in gaps for frog in range(4)]):
        return
    # Head starts find a fault quickly, but it counts only if it shows in ordinary races too.
    races = [track.race()]
    for enough in range(12, 61, 12):
        while len(races) < enough and track.can_afford_more():
            races.append(track.race())
        fault = rulings.stops_wrongly(races)
        if fault and (fault.kind != rulings.UNSURE or enough == 60):
            raise fault


def ask_for_winners(student, places):
    radius = frog_radius(student)
    window = student.window(round(26 * radius), 560 + round(2 * radius))
    frogs = make_frogs(student, window, radius, [(x, 0) for x in lanes(window.width)])
    for before, heights in pairwise([(0, 0, 0, 0), *places]):
        move_frogs(
            student, frogs, [(0, new - old) for old, new in zip(before, heights, strict=True)]
        )
        leaders = [number for number, y in enumerate(heights, 1) if y == max(heights)]
        run = student.start("winner", list(frogs))
        run.description += f" The frogs' centres were at y = {', '.join(map(str, heights))}."
        expect(run.finish()).to_be_one_of(leaders, "Return the number, 1 to 4, of the largest y.")


@step("winner", points=3)
def test_the_lowest_frog_wins(
    student,
    places=((400, 380, 440, 410), (330, 290, 310, 250), (150, 210, 120, 180), (80, 95, 60, 500)),
):
    ask_for_winners(student, places)


@step("winner", points=1)
def test_any_leader_wins_a_tie(student, places=((300, 420, 420, 350), (200, 200, 200, 200))):
    ask_for_winners(student, places)


def questions_before_the_race(student):
    game = Game(student, winning_frog=1)
    game.guess(1)
    return game.questions


@step("main", points=2)
def test_the_race_is_set_up_and_introduced(student):
    game = Game(student, winning_frog=3)
    game.guess(3)
    steps = {"draw_racing_lines": game.lines, "create_frogs": game.create}
    for name, stand_in in {**steps, "move_to_starting_line": game.line_up}.items():
        if not stand_in.calls or stand_in.calls[0].order > game.race.calls[0].order:
            fail("Race not set up", f"I expected main to call `{name}` before `race`.", hint=ORDER)
    lines, line_up, race = game.lines.calls[-1], game.line_up.calls[-1], game.race.calls[0]
    window, start, end = lines.arguments
    width = student.windows[-1].width if student.windows else 0
    width = window.width if isinstance(window, View) else width

    def near(number, slack=25):
        return lambda value: (
            number is MISSING or (is_number(value) and abs(value - number) <= slack)
        )

    for call, at, what, fits in [
        (lines, 0, "draw_racing_lines its window", lambda value: isinstance(value, View)),
        (lines, 1, "draw_racing_lines a number as start", is_number),
        (lines, 2, "draw_racing_lines an end below the start", lambda y: is_below(y, start)),
        (line_up, 0, "move_to_starting_line the list of frogs", game.holds_the_frogs),
        (line_up, 1, f"move_to_starting_line the start, {start}", near(start)),
        (line_up, 2, f"move_to_starting_line the width, {width}", near(width * 0.85, width * 0.16)),
        (race, 0, "race the list of frogs", game.holds_the_frogs),
        (race, 1, f"race the y of the finish line, {end}", near(end)),
    ]:
        given = call.arguments[at]
        if given is not MISSING and not fits(given):
            message = f"I expected main to give {what}, but it gave {given!r}."
            hint = "Compare the order of the values with that function's `def` line."
            fail("Wrong arguments", message, hint=hint, line=call.line)
    if not any(question.rpartition("\n")[0].strip() for question in game.questions):
        message = "I expected main to print an introduction before it asks for a frog."
        fail("No introduction", message, hint="Use `print` to tell the player what the game is.")


def is_number(value):
    return isinstance(value, int | float)


def is_below(end, start):
    return is_number(end) and (start is MISSING or end > start)


def expect_verdict(game, guess, winning_frog):
    said = game.verdict()
    story = f"I guessed frog {guess}, and `winner` gave {winning_frog}."
    printed = f"After the race it printed {said.strip()!r}." if said.strip() else "There was none."
    if guess == winning_frog and "congrat" not in said.lower():
        message = f'{story} I expected a message with "congrat" in it. {printed}'
        hint = '`input` gives a string and `winner` gives a number: "2" is not equal to 2.'
        fail("No congratulations", message, hint=hint)
    if guess != winning_frog and ("congrat" in said.lower() or not game.has_news()):
        message = f'{story} I expected a message about it, without "congrat". {printed}'
        hint = "Compare the guess with the winner, and print one message for each outcome."
        fail("Wrong message for a wrong guess", message, hint=hint)
    [given] = game.winner.calls[-1].arguments
    if given is not MISSING and not game.holds_the_frogs(given):
        fail("Wrong arguments", "I expected main to give winner the list of frogs.", hint=ORDER)


@step("main", points=2)
def test_only_a_right_guess_is_congratulated(student, games=((4, 4), (1, 3))):
    for guess, winning_frog in games:
        student.restart()
        game = Game(student, winning_frog)
        game.guess(guess)
        expect_verdict(game, guess, winning_frog)


@step("main", points=2)
def test_it_asks_until_the_answer_is_a_frog(student, bad=("5", "two", "0", "", "12"), guess=2):
    usual = student.remember(questions_before_the_race, needs="main") or [""]
    game = Game(student, winning_frog=guess)
    for answer in bad:
        # Repeated if the program also pauses for Enter, so that the question itself gets it.
        for _ in usual:
            if game.next_question() is not None:
                game.type(answer)
        question, shown = game.next_question(), repr(answer) if answer else "An empty line"
        if question is None and not game.run.typed:
            break
        if question is None:
            did = "started the race" if game.race.calls else "stopped asking"
            message = f"{shown} is not a frog. I expected it to ask again, but it {did}."
            hint = "Use a `while` loop that goes on until the answer is exactly one of the four."
            fail("Accepts a bad answer", message, hint=hint)
        if (
            any(each.strip().endswith(question.strip()) for each in usual)
            and not game.wrote_in_window()
        ):
            message = (
                f"{shown} is not a frog. I expected to be told so, but I saw only "
                f"{question.strip()!r}, which a player also sees without making a mistake."
            )
            hint = "Print what is wrong each time the answer is bad, and only then."
            fail("Does not say what is wrong", message, hint=hint)
    game.guess(guess)
    expect_verdict(game, guess, guess)


@whole_program
def test_a_whole_race(student):
    run = student.start_program()
    for answer in ["2", "2", "n"]:
        if run.reach_question(within=300):
            run.type(answer)
    run.reach_question(within=300)
