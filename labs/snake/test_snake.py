"""The public checks of Snake. Run check.py to use them; there is no need to read them."""

import re

from autograder.checks import CheckFailed, expect, fail, likely_causes, step, whole_program, wrong
from checks.board import Board, chase_food, expect_cells, game_of, make_display, unchanged
from checks.causes import empty_cell_hint, new_game_hint, seconds_hint, status_hint
from checks.food import add_one, try_a_crowded_board
from checks.match import Match
from checks.moves import Mover
from checks.route import Route, winding
from checks.stand_ins import AddFood, expect_called, expect_food_off_the_snake

# A snake that has curled round, so that its tail is just below its head.
CURLED = ((2, 2), (2, 3), (2, 4), (3, 4), (3, 3), (3, 2))
LONGER = (*CURLED, (3, 1))
WINDING = winding(4)

GOOD = {"size": ("6", "40", "9"), "pace": ("2", "15", "9"), "food": ("1", "10", "3")}
BAD = {
    "size": ("5", "41", "", "ten"),
    "pace": ("1", "16", "2.5", ""),
    "food": ("0", "11", "-3", ""),
}


@step("options_problem", points=3)
def test_only_bad_options_are_refused(student, good=GOOD, bad=BAD):
    for typed in zip(*good.values(), strict=True):
        hint = 'These are all allowed. Compare numbers, not strings, and return "" at the end.'
        expect(student.options_problem(*typed)).to_equal("", hint)
    reasons = {}
    test_first = "Test each string with its `isdecimal` method before you give it to `int`."
    for name, texts in bad.items():
        for text in texts:
            typed = {"size": "12", "pace": "7", "food": "4", name: text}
            with likely_causes({"ValueError": test_first}):
                reason = student.options_problem(*typed.values())
            expect(reason).to_be_a(str)
            if name not in reason.lower():
                message = (
                    f"{text!r} is not allowed as the {name}. I expected a message with "
                    f'the word "{name}" in it, but it returned {reason!r}.'
                )
                hint = "Test each of the three: is it a whole number, and is it in its range?"
                fail("Wrong reason" if reason else "Accepts a bad option", message, hint=hint)
            if reasons.setdefault(reason, name) != name:
                message = (
                    f"It returned {reason!r} for a bad {reasons[reason]} and for a bad {name}."
                )
                fail("One message for all", message, hint="Give each option its own message.")


@step("next_cell", points=2)
def test_one_step_in_each_direction(
    student,
    steps=(
        ((5, 8), {"Up": (4, 8), "Down": (6, 8), "Left": (5, 7), "Right": (5, 9)}),
        ((0, 0), {"Up": (-1, 0), "Left": (0, -1)}),
    ),
):
    for cell, neighbours in steps:
        for direction, wanted in neighbours.items():
            result = student.next_cell(cell, direction)
            expect(result).to_be_a(tuple, "A cell is a tuple, in round brackets: (row, column).")
            off_board = "Return the cell even if it is off the board. Walls are for `is_crash`."
            expect(result).to_equal(wanted, off_board if min(wanted) < 0 else "")


def try_steering(student, cases, hint):
    """A case is the direction, the keys, the new direction and the keys that are left."""
    for direction, pressed, wanted, left in cases:
        keys = pressed.split()
        result = student.steer(direction, keys)
        if sorted([str(result), direction]) in (["Down", "Up"], ["Left", "Right"]):
            message = (
                f"The snake was going {direction}, and it returned {result!r}: straight back "
                f"into itself. I expected {wanted!r}."
            )
            fail("The snake reverses", message, hint=hint)
        expect(result).to_equal(wanted, hint)
        advice = "`pop` each key that you look at from the list itself, and leave the rest."
        expect(keys, "keys afterwards").to_equal(left.split(), advice)


@step("steer", points=2)
def test_a_key_turns_the_snake_but_never_back(student):
    cases = []
    for line, turns in [("Up Down", "Left Right"), ("Left Right", "Up Down")]:
        for direction in line.split():
            cases += [(direction, key, key, "") for key in turns.split()]
            cases += [(direction, key, direction, "") for key in ["", *line.split()]]
    try_steering(student, cases, "Take a key only if it is neither the direction nor its opposite.")


@step("steer", points=3)
def test_quick_keys_turn_one_move_at_a_time(
    student,
    cases=(
        ("Right", "Up Left", "Up", "Left"),
        ("Down", "Left Right Up", "Left", "Right Up"),
        ("Right", "Right Right Down", "Down", ""),
        ("Up", "Down Up Left Down", "Left", "Down"),
        ("Left", "Right Left Right", "Left", ""),
    ),
):
    hint = "Skip the keys that are not turns, and return as soon as you reach the first that is."
    try_steering(student, cases, hint)


def try_crashes(student, snake, size, cells, story, wanted, hint):
    for cell in cells:
        given = list(snake)
        with unchanged(given, "snake", "Use a slice. It makes a copy, and `pop` does not."):
            run = student.start("is_crash", cell, given, size)
            run.description += f"\n  That cell is {story}."
            expect(run.finish()).to_equal(wanted, hint)


@step("is_crash", points=2)
def test_the_walls_are_just_outside_the_board(student, size=8):
    last, hint = size - 1, "Rows and columns both go from 0 to size - 1."
    edges = [(0, 0), (0, last), (last, 0), (last, last), (1, 2)]
    try_crashes(student, CURLED, size, edges, "on the board, and empty", False, hint)
    outside = [(-1, 3), (size, 3), (3, -1), (3, size)]
    try_crashes(student, CURLED, size, outside, "off the board", True, hint)


@step("is_crash", points=2)
def test_the_body_is_a_crash_and_the_tail_is_not(student, snake=CURLED):
    hint = "Every cell of the snake is a crash, except the last one in the list."
    try_crashes(student, snake, 8, snake[-2:0:-1], "part of the snake's body", True, hint)
    try_crashes(student, snake, 8, snake[-1:], "the one that the tail is leaving", False, hint)


@step("add_food", points=3)
def test_food_lands_on_any_free_cell(student, size=4, snake=WINDING[2:12], food=((3, 2), (0, 1))):
    free = {(row, column) for row in range(size) for column in range(size)} - {*snake, *food}
    seen = set()
    for tries in range(1, 401):
        added = add_one(student, food, snake, size)
        if len(added) != 1:
            message = f"I expected it to add one cell to food, but it added {len(added)}."
            hint = "While any cell is free, `food` itself must end up exactly one longer."
            fail("Not one new piece", message, hint=hint)
        seen.update(added)
        if seen == free and tries >= 20:
            return
    message = f"In {tries} calls, it never chose the free cell {min(free - seen)}."
    fail("Never chooses a cell", message, hint="Choose at random, from the whole board.")


@step("add_food", points=2)
def test_the_last_free_cell_and_then_none(student, path=WINDING, pieces=2, big=12, calls=8):
    last, food, snake = path[0], path[1 : 1 + pieces], path[1 + pieces :]
    for _ in range(3):
        if add_one(student, food, snake, 4) != [last]:
            message = f"I expected it to add {last}, which is the only free cell."
            fail("Misses the last cell", message, hint="Do not give up while a cell is free.")
    try:
        add_one(student, (last, *food), snake, 4)
        add_one(student, (), path, 4)
    except CheckFailed as failure:
        failure.hint = "No cell is free here. Test for that before you choose one, and add nothing."
        raise
    try_a_crowded_board(student, big, calls)


@step("new_game", points=3)
def test_a_new_game(student, games=((10, 3, 5), (7, 1, 3))):
    add_food = AddFood(student)
    for size, food_count, row in games:
        snake = [(row, column) for column in (2, 1, 0)]
        add_food.size = size
        add_food.choices = snake + [(at // 6, at % 6) for at in range(14)]
        game = student.new_game(size, food_count)
        expect(game).to_be_a(dict)
        for key, wanted in game_of(size, snake, "Right", []).items():
            if key not in game:
                fail("Missing key", f'I expected the key "{key}", but it has only {list(game)}.')
            if key != "food":
                hint = new_game_hint(key, game[key], wanted)
                expect(game[key], f'game["{key}"]').to_equal(wanted, hint)
        expect_cells(game["food"], 'game["food"]')
        expect_called(add_food, "add_food", "new_game")
        expect_food_off_the_snake(game, "Make the snake first, and give it to `add_food`.")
        if not len(game["food"]) == len(set(game["food"])) == food_count:
            message = f"I expected food on {food_count} of the cells, but it is on {game['food']}."
            hint = "Start each game with a new empty list, and give that to every `add_food`."
            fail("Wrong amount of food", message, hint=hint)


@step("advance", points=2)
def test_the_snake_moves_on(student, size=8, food=((6, 6), (0, 2))):
    mover = Mover(student)
    mover.move("The cell ahead is empty.", size, CURLED, "Up", food, (1, 2), 6, "playing")
    mover.move(
        "The tail is leaving the cell ahead.", size, CURLED, "Down", food, (3, 2), 6, "playing"
    )


@step("advance", points=3)
def test_food_makes_it_grow_until_the_board_is_full(student, food=((5, 5), (2, 1), (0, 4))):
    move, spare = Mover(student).move, [(7, 7), (7, 6), (7, 5), (7, 4)]
    move("There is food ahead.", 8, CURLED, "Left", food, (2, 1), 7, "playing", spare)
    story = "There is food ahead, and no free cell for a new piece."
    move(story, 4, WINDING[2:], "Left", WINDING[:2], (0, 1), 15, "playing")
    move("The last piece is ahead.", 4, WINDING[1:], "Left", [(0, 0)], (0, 0), 16, "won")


@step("advance", points=2)
def test_a_crash_loses(student):
    move = Mover(student).move
    move("There is a wall ahead.", 4, WINDING[:5], "Up", [(3, 3)], (-1, 0), 5, "lost")
    move("Its own body is ahead.", 8, LONGER, "Down", [(6, 6)], (3, 2), 7, "lost")


@step("level_for", points=2)
def test_levels_begin_at_5_and_10(student, scores=((0, 4, 1), (5, 9, 7), (10, 11, 15, 60))):
    for level, at_this_level in enumerate(scores, 1):
        for score in at_this_level:
            expect(student.level_for(score)).to_equal(level)


@step("seconds_per_move", points=2)
def test_each_level_is_faster(student, times=((4, 0.25, 0.2, 0.1667), (10, 0.1, 0.08, 0.0667))):
    for pace, *by_level in times:
        for level, seconds in enumerate(by_level, 1):
            result = student.seconds_per_move(pace, level)
            expect(result).to_be_near(seconds, 0.001, seconds_hint(result, seconds, level))


def describe(piece):
    if piece is None:
        return "no shape from `looks`"
    return "looks" + "".join(f'["{word}"]' for word in piece.split())


@step("draw_board", points=3)
def test_the_board_shows_each_game_in_turn(
    student,
    size=8,
    games=(
        (CURLED, "Left", ((5, 6), (0, 2))),
        (((1, 2), *CURLED[:-1]), "Up", ((5, 6), (0, 2))),
        (((0, 2), (1, 2), *CURLED[:-1]), "Up", ((5, 6), (7, 0))),
        (((0, 3), (0, 2), (1, 2), *CURLED[:-2]), "Right", ((5, 6), (7, 0))),
    ),
):
    display = make_display(student, size)
    board, earlier = Board(display["window"]), {}
    four_heads = 'looks["head"] is a dict of four heads. Pick one with the game\'s direction.'
    for snake, direction, food in games:
        game = game_of(size, snake, direction, food)
        with (
            unchanged(game, "game", "Only look at the lists. Do not add to them or `pop` them."),
            likely_causes({"'Right': ": four_heads}),
        ):
            student.draw_board(display["grid"], game, display["looks"])
        student.make("graphics.update")
        wanted = {snake[0]: f"head {direction}"} | dict.fromkeys(snake[1:], "body")
        wanted |= dict.fromkeys(food, "food")
        shown = board.pieces()
        for cell in [*wanted, *shown]:
            if (piece := shown.get(cell)) != wanted.get(cell):
                kind, hint = "Wrong cell", "Use the shapes in `looks`, so that the theme applies."
                if piece:
                    hint = "The head is the snake's first cell, and it faces the game's direction."
                if piece and piece == earlier.get(cell):
                    kind, hint = "Old drawing stays", "That is left from the call before. Clear it."
                found = f"shows {describe(piece)}"
                if board.is_empty(cell):
                    kind, found, hint = (
                        "Empty cell",
                        "is empty",
                        empty_cell_hint(cell, snake, shown),
                    )
                message = (
                    f"I expected cell {cell} to show {describe(wanted.get(cell))}, but it {found}."
                )
                fail(kind, message, hint=hint, marks=[wrong(board.box(cell))])
        earlier = shown


@step("draw_status", points=2)
def test_the_label_gives_the_score_and_level(student, shown=((7, 2), (0, 1), (12, 3))):
    display = make_display(student, 8)
    label, before = display["label"], ""
    for score, level in shown:
        student.draw_status(label, score, level)
        student.make("graphics.update")
        words = " ".join(text.text for text in display["window"].texts)
        for name, number, other in [("score", score, level), ("level", level, score)]:
            said = {each.lstrip("0") or "0" for each in re.findall(rf"(?i){name}\D*(\d+)", words)}
            if str(number) not in said:
                message = f'I expected "{name}" and then {number}, but the window says {words!r}.'
                fail("Wrong status", message, hint=status_hint(words, name, said, other))
        if before and before in words:
            message = f"I expected the old status to be replaced, but the window says {words!r}."
            fail("Old status stays", message, hint="Give `setText` only the new words.")
        before = words


TO_THE_WALL = Route(8, [(4, 0), (4, 5), (2, 5), (2, 8)], "lost", meals=(2, 6))
# Two quick keys make a U-turn, and then it bites itself.
ROUND_ON_ITSELF = Route(
    8, [(4, 0), (4, 6), (3, 6), (3, 4), (4, 4)], "lost", meals=(1, 2, 3, 4), quick=(6,)
)
FULL_BOARD = Route(
    4, [(3, 0), (3, 3), (2, 3), (2, 0), (1, 0), (1, 3), (0, 3), (0, 0)], "won", tuple(range(1, 14))
)
THREE_LEVELS = Route(
    12, [(6, 0), (6, 11), (2, 11), (2, 4), (-1, 4)], "lost", (2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
)


@step("play", points=2)
def test_keys_steer_the_snake_into_food_and_a_wall(student, route=TO_THE_WALL):
    match = Match(student, route)
    match.finish()
    expect_called(match.steer, "steer", "play")


@step("play", points=1)
def test_a_quick_double_turn_takes_two_moves(student, route=ROUND_ON_ITSELF):
    Match(student, route).finish()


@step("play", points=2)
def test_every_move_is_shown_up_to_a_win(student, route=FULL_BOARD):
    match = Match(student, route)
    match.finish()
    match.expect_drawing()


@step("play", points=2)
def test_the_pace_follows_the_level(student, pace=4, moves=13):
    match = Match(student, THREE_LEVELS, pace)
    match.play(moves)
    match.expect_pace()


@step("play", points=1)
def test_closing_the_window_stops_the_game(student):
    match = Match(student, THREE_LEVELS)
    match.play(moves=2)
    match.run.close(wait=3)
    if not match.run.finished or match.made > 4:
        message = "I closed the window after move 2. I expected play to return, but it went on."
        hint = 'Make `display["window"].isOpen()` part of the loop\'s condition.'
        fail("Ignores the closed window", message, hint=hint, line=match.line)


@whole_program
def test_a_whole_game(student):
    run = student.start_program()
    run.press("Return", wait=1.2)
    if student.windows:
        chase_food(run, student.windows[-1], meals=3, within=6)
    run.wait(3)
