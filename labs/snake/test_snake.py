"""The public checks of Snake. Run check.py to use them; there is no need to read them."""

import copy

from autograder.checks import (
    CheckFailed,
    expect,
    explained,
    fail,
    likely_causes,
    step,
    unchanged,
    whole_program,
)
from checks.board import (
    HEADINGS,
    Board,
    all_cells,
    chase_food,
    game_of,
    make_display,
    numbers_after,
    words_in,
)
from checks.match import Match
from checks.moves import AddFood, Moves, expect_cells, expect_part
from checks.route import Route
from checks.timing import expect_drawing, expect_pace

# A snake that has curled round, so that its tail is just below its head.
CURLED = ((2, 2), (2, 3), (2, 4), (3, 4), (3, 3), (3, 2))
WINDING = all_cells(4)
CRAWL = (
    game_of(8, CURLED, "Left", [(5, 6), (0, 2)]),
    game_of(8, [(1, 2), *CURLED[:-1]], "Up", [(5, 6), (0, 2)]),
    game_of(8, [(1, 3), (1, 2), *CURLED[:-2]], "Right", [(5, 6), (7, 0)]),
    game_of(8, [(2, 3), (1, 3), (1, 2), (2, 2)], "Down", [(7, 0)]),
)


@step("draw_board", points=3)
def test_the_board_shows_each_game_in_turn(student, games=CRAWL):
    display = make_display(student, games[0]["size"])
    board = Board(display["window"])
    heads = 'looks["head"] is a dict of four heads. Pick one with the game\'s direction.'
    for game in copy.deepcopy(games):
        with unchanged(game, "game"), likely_causes({"can hold a shape.* not {'Right'": heads}):
            student.draw_board(display["grid"], game, display["looks"])
        student.make("graphics.update")
        board.expect_game(game)


@step("next_cell", points=2)
def test_one_step_in_each_direction(student, cells=((5, 8), (0, 0))):
    hint = "Up and Down change the row, which comes first. The result may be off the board."
    for row, column in cells:
        for (down, across), direction in HEADINGS.items():
            result = student.next_cell((row, column), direction)
            expect(result).to_be_a(tuple, "A cell is a tuple, in round brackets: (row, column).")
            if row != column and result in [(column + y, row + x) for y, x in [(0, 0), *HEADINGS]]:
                student.last_run.note("It gave the row and the column in each other's places.")
            expect(result).to_equal((row + down, column + across), hint)


def try_steering(student, direction, pressed, wanted, left):
    """`pressed` and `left` are the keys in the queue before and afterwards."""
    keys = pressed.split()
    fact = f"The oldest key that is a turn is {wanted!r}."
    if wanted == direction:
        fact = "No key is a turn. Going straight on, or straight back, is not one."
    with explained(fact):
        hint = "Return the first key that is a turn, at once, or else the direction."
        expect(student.steer(direction, keys)).to_equal(wanted, hint)
        hint = "Remove keys from the list itself, up to the first turn. Later keys stay."
        expect(keys, "keys afterwards").to_equal(left.split(), hint)


@step("steer", points=2)
def test_a_key_turns_the_snake_but_never_back(student):
    for line, turns in [("Up Down", "Left Right"), ("Left Right", "Up Down")]:
        for direction in line.split():
            for key in turns.split():
                try_steering(student, direction, key, key, "")
            for key in ["", *line.split()]:
                try_steering(student, direction, key, direction, "")


@step("steer", points=3)
def test_quick_keys_turn_one_move_at_a_time(
    student,
    cases=(
        ("Down", "Left Right Up", "Left", "Right Up"),
        ("Right", "Up Left", "Up", "Left"),
        ("Right", "Right Right Down", "Down", ""),
        ("Up", "Down Up Left Down", "Left", "Down"),
        ("Left", "Right Left Right", "Left", ""),
        ("Up", "Up Up Up Down Down Right Right", "Right", "Right"),
    ),
):
    for direction, pressed, wanted, left in cases:
        try_steering(student, direction, pressed, wanted, left)


def try_crash(student, fact, cell, snake, size, wanted):
    snake = list(snake)
    with unchanged(snake, "snake"):
        result = student.is_crash(cell, snake, size)
    with explained(fact):
        if cell in snake:
            hint = "Every cell of the snake is a crash, apart from its last one."
        else:
            hint = "There are four walls: both the row and the column must be from 0 to size - 1."
        expect(result).to_equal(wanted, hint)


@step("is_crash", points=2)
def test_the_walls_are_just_outside_the_board(student, size=8):
    last = size - 1
    for cell in [(1, 2), (0, 1), (1, 0), (last, 1), (1, last), (0, 0), (last, last)]:
        try_crash(student, "That cell is on the board, and empty.", cell, CURLED, size, False)
    for number in (-1, size):
        try_crash(student, f"Row {number} is off the board.", (number, 3), CURLED, size, True)
        try_crash(student, f"Column {number} is off the board.", (3, number), CURLED, size, True)


@step("is_crash", points=2)
def test_the_body_is_a_crash_and_the_tail_is_not(student, snake=CURLED):
    for cell in snake[1:-1]:
        try_crash(student, "That cell is on the body, and is not the tail.", cell, snake, 8, True)
    try_crash(student, "That cell is the one that the tail is leaving.", snake[-1], snake, 8, False)


def add_one(student, food, snake, size):
    """Demand that one call adds one free cell, if there is any. Return the cells that it adds."""
    given, body = list(food), list(snake)
    free = sorted(set(all_cells(size)) - {*snake, *food})
    with explained(f"The free cells are {free}." if free else "No cell is free."):
        with unchanged(body, "snake"):
            result = student.add_food(given, body, size)
        expect_cells(given, "food")
        added = list(given)
        for cell in food:
            expect(added, "food afterwards").to_contain(cell, "The old food stays in the list.")
            added.remove(cell)
        for cell in set(added) - set(free):
            where = "where there is food already" if cell in food else "off the board"
            message = f"It put food at {cell}, {'under the snake' if cell in snake else where}."
            hint = "A free cell is in neither list, and its numbers go from 0 to size - 1."
            if cell == snake[-1]:
                hint = "The tail's cell is not free, although it is no crash to move there."
            fail("Food on a cell that is not free", message, hint=hint)
        if free:
            hint = "Add exactly one cell to `food` itself. Never give up while a cell is free."
            expect(len(added), "the number of cells added to `food`").to_equal(1, hint)
        expect(result).to_be_nothing()
    return added


@step("add_food", points=3)
def test_food_lands_on_any_free_cell(student):
    size, snake, food = 4, WINDING[2:12], [(3, 2), (0, 1)]
    unseen = set(all_cells(size)) - {*snake, *food}
    for calls in range(1, 401):
        unseen -= set(add_one(student, food, snake, size))
        if not unseen and calls >= 20:
            return
    message = f"In {calls} such calls, it never chose any of {sorted(unseen)}."
    fail("Never chooses a cell", message, hint="Choose at random, from the whole board.")


@step("add_food", points=2)
def test_the_last_free_cell_and_then_none(student):
    student.loop_hint = "A search for a free cell must end when snake and food fill the board."
    add_one(student, WINDING[1:3], WINDING[3:], 4)
    add_one(student, (), WINDING[:-1], 4)
    add_one(student, WINDING[:3], WINDING[3:], 4)
    add_one(student, (), WINDING, 4)
    # With one cell free among so many, a search that gives up is soon found out.
    path = all_cells(20)
    for pieces in range(4):
        try:
            add_one(student, path[:pieces], path[pieces + 1 :], 20)
        except CheckFailed as failure:
            if failure.kind == "Endless recursion":
                return  # It was still trying again, by calling itself, when Python stopped it.
            # In place of the call, which would list 399 cells.
            student.last_run.description = "I called add_food(food, snake, 20) on a crowded board."
            raise


@step("new_game", points=3)
def test_each_new_game_starts_afresh(student, games=((7, 2, 3), (10, 3, 5), (6, 1, 3))):
    add_food, fact = AddFood(student), ""
    for size, food_count, row in games:
        food = [cell for cell in all_cells(size) if cell[0] != row][:food_count]
        right = game_of(size, [(row, column) for column in (2, 1, 0)], "Right", food)
        add_food.prepare(right)
        with explained(fact):
            game = student.new_game(size, food_count)
            expect(game).to_have_keys(list(right))
            hint = "The snake is in row `size // 2`, and in columns 2, 1 and 0, in that order."
            expect_part(student, game, right, "snake", hint)
            expect(game, "game").to_have_keys({"size": size, "direction": "Right", "score": 0})
            hint = "Each game has a new list of food, and one call of `add_food` for each piece."
            add_food.expect_food(game, is_call_needed=True, hint=hint)
        game["snake"].pop()
        game.update(direction="Up", score=4)
        student.make("copy.copy", game)  # any call carries these changes to the student's dict
        fact = "An earlier call in the same run was right, and that game has since been played."


@step("advance", points=2)
def test_the_snake_moves_on(student):
    moves, food = Moves(student), [(6, 6), (0, 2)]
    moves.expect("The cell ahead is empty.", game_of(8, CURLED, "Up", food), (1, 2), "playing")
    fact = "The tail is leaving the cell ahead, so `is_crash` says False."
    moves.expect(fact, game_of(8, CURLED, "Down", food), (3, 2), "playing")


@step("advance", points=3)
def test_food_makes_it_grow_until_the_board_is_full(student):
    moves = Moves(student)
    game = game_of(8, CURLED, "Left", [(5, 5), (2, 1), (0, 4)])
    moves.expect("There is food ahead.", game, (2, 1), "playing", new_food=[(6, 3)])
    game = game_of(9, CURLED[:4], "Up", [(1, 2)])
    moves.expect("The only piece of food is ahead.", game, (1, 2), "playing", new_food=[(6, 3)])
    fact = "After this meal the snake has 15 of the 16 cells, and food is on the other."
    moves.expect(fact, game_of(4, WINDING[2:], "Left", WINDING[:2]), (0, 1), "playing")
    fact = "After this meal the snake has all 16 cells of the 4 by 4 board."
    moves.expect(fact, game_of(4, WINDING[1:], "Left", [(0, 0)]), (0, 0), "won")


@step("advance", points=2)
def test_a_crash_loses(student):
    moves = Moves(student)
    fact = "There is a wall ahead, so `is_crash` says True."
    moves.expect(fact, game_of(4, WINDING[:5], "Up", [(3, 3)]), (-1, 0), "lost")
    fact = "Its own body is ahead, so `is_crash` says True."
    moves.expect(fact, game_of(8, [*CURLED, (3, 1)], "Down", [(6, 6)]), (3, 2), "lost")


@step("draw_status", points=2)
def test_the_label_gives_the_score_and_level(student, shown=((7, 2), (0, 1), (12, 3))):
    display, before = make_display(student, 8), ""
    for score, level in shown:
        student.draw_status(display["label"], score, level)
        student.make("graphics.update")
        words = words_in(display["window"])
        for name, number in [("score", score), ("level", level)]:
            if number not in numbers_after(name, words):
                message = f'I expected "{name}" and then {number}, but the window says {words!r}.'
                hint = "Give `label.setText` one string, with each number after its own word."
                fail("Wrong status", message, hint=hint)
        if before:
            hint = "The new words replace the old ones, in the label that you are given."
            expect(words, "the window's text").not_to_contain(before, hint)
        before = words


RANGES = {"size": "6 to 40", "pace": "2 to 15", "food": "1 to 10"}
USUAL = {"size": "12", "pace": "7", "food": "4"}
GOOD = {"size": ("12", "6", "40"), "pace": ("2", "15"), "food": ("1", "10")}
BAD = {
    "size": ("5", "41", "100", "", "ten", "8.5"),
    "pace": ("1", "16", "100", "", "six", "2.5"),
    "food": ("0", "11", "-3", "", "two", "1.5"),
}


@step("options_problem", points=3)
def test_only_bad_options_are_refused(student, good=GOOD, bad=BAD):
    for name, texts in good.items():
        for typed in texts:
            with explained(f"All three are good. The {name} may be {RANGES[name]}, ends included."):
                reason = student.options_problem(*(USUAL | {name: typed}).values())
                expect(reason).to_equal("", 'If all three numbers are in range, return "".')
    reasons = {}
    hint = "Test each of the three, and give each its own message with its word in it."
    for name, texts in bad.items():
        for typed in texts:
            with explained(f"The {name}, {typed!r}, is not a whole number from {RANGES[name]}."):
                reason = student.options_problem(*(USUAL | {name: typed}).values())
                expect(reason).to_be_a(str)
                expect(reason, "the message").to_contain(name, hint)
            other = reasons.setdefault(reason, name)
            if other != name:
                message = f"It returned {reason!r} for a bad {other} and for a bad {name}."
                fail("One message for all", message, hint=hint)


@step("level_for", points=2)
def test_levels_begin_at_5_and_10(student, scores=((0, 4, 1), (5, 9, 7), (10, 11, 15, 60))):
    hint = "Level 2 begins at exactly 5, and level 3 at exactly 10. No score gives a higher one."
    for level, span in [(1, "0 to 4"), (2, "5 to 9"), (3, "10 or more")]:
        for score in scores[level - 1]:
            with explained(f"A score of {span} is level {level}."):
                expect(student.level_for(score)).to_equal(level, hint)


@step("seconds_per_move", points=2)
def test_each_level_is_faster(student, speeds=((4, 5, 6), (10, 12.5, 15), (7, 8.75, 10.5))):
    for by_level in speeds:
        for level, speed in enumerate(by_level, 1):
            hint = "Multiply the pace by this level's factor, then divide 1 by that. Do not round."
            with explained(f"That is {speed} moves a second, so a move takes 1 / {speed}."):
                seconds = student.seconds_per_move(by_level[0], level)
                expect(seconds).to_be_near(1 / speed, 0.001, hint)


TO_THE_WALL = Route(6, 3, "RUURRR", "lost", meals=(2,))
U_TURN = Route(6, 3, "RRULD", "lost", meals=(1, 2), quick=(4,))
FULL_BOARD = Route(4, 3, "RULLLURRRULLL", "won", meals=range(1, 14))
THREE_LEVELS = Route(11, 5, "RUUURRRRRRRR", "lost", meals=range(1, 11))
SHORT = Route(5, 2, "RRR", "lost")


@step("play", points=2)
def test_keys_steer_the_snake_into_food_and_a_wall(student):
    match = Match(student, TO_THE_WALL)
    match.play()
    expect(match.steer).to_be_called()


@step("play", points=1)
def test_a_quick_double_turn_takes_two_moves(student):
    Match(student, U_TURN).play()


@step("play", points=2)
def test_every_move_is_shown_up_to_a_win(student):
    match = Match(student, FULL_BOARD)
    match.play()
    expect_drawing(match)


@step("play", points=1)
def test_the_pace_follows_the_level_in_two_games(student):
    first = Match(student, THREE_LEVELS)
    first.play()
    expect_pace(first)
    with explained("This was the second game in one run. The first was played properly."):
        second = Match(student, SHORT, pace=10, window=first.window)
        second.play()
        expect_pace(second)


@step("play", points=1)
def test_closing_the_window_stops_the_game(student):
    match = Match(student, THREE_LEVELS)
    match.play(moves=1)
    match.run.close(wait=3)
    if not match.run.finished or match.made > 3:
        message = "I closed the window after move 1. I expected play to return, but it went on."
        hint = 'The loop must end once `display["window"].isOpen()` is False.'
        fail("Ignores the closed window", message, hint=hint)


def play_for_real(run, size, pieces):
    """From the options screen: start a game, turn Up after a move, and go on to the wall."""
    window, as_given = run.window, "Leave `main` as it was given."
    hint = "Each game starts afresh, so keep only constants in global variables."
    expect(len(window.text_boxes), "the number of boxes for options").to_equal(3, as_given)
    for box, number in zip(window.text_boxes, (size, 4, pieces), strict=True):
        run.fill(box, str(number))
    run.press("Return", wait=0.1)
    expect(words_in(window), "the window's text").to_contain("Get ready", as_given)
    board = Board(window)
    snake = board.cells("body") + board.cells("head")
    expect(snake, "the new snake on the screen").to_equal([(3, 0), (3, 1), (3, 2)], hint)
    run.wait(1.3)
    run.until(lambda: board.cells("head") != [(3, 2)], within=10, every=0.1)
    run.press("Up", wait=1)
    run.reach_question(within=60, stop=lambda: "Press Enter" in words_in(window))
    expect(words_in(window), "the window's text").to_contain("Game over", hint)
    expect([row for row, _ in board.cells("head")], "the head's row").to_equal([0], hint)
    expect(len(board.cells("food")), "the number of pieces of food").to_equal(pieces, hint)
    scores, grown = numbers_after("score", words_in(window)), len(board.cells("body")) - 2
    if grown not in scores:
        message = f"The snake grew by {grown}, but the window says {words_in(window)!r}."
        fail("Wrong score", message, hint=hint)


@step("play", points=1, together=True)
def test_your_own_steps_play_two_whole_games(student):
    student.restart({"theme.ini": ""})  # the usual look, which Board can read
    run = student.start_program(seconds=0.01)
    run.note("I played with size 6 and food 6, and pressed Up to drive into the top wall.")
    play_for_real(run, size=6, pieces=6)
    run.note("That game was right. Then I played a second, with size 7 and food 2.")
    run.press("Return", wait=0.05)
    play_for_real(run, size=7, pieces=2)


@whole_program
def test_a_whole_game(student):
    run = student.start_program(seconds=0.3)
    run.press("Return", wait=1.2)
    if student.windows:
        chase_food(run, student.windows[-1], meals=2, within=3, every=0.15)
    run.wait(2)
