"""The public checks again, on other inputs."""

import test_snake as public

from autograder.checks import more_inputs
from checks.board import game_of

test_options = more_inputs(
    public.test_only_bad_options_are_refused,
    {
        "good": {"size": ("39", "7"), "pace": ("14", "3"), "food": ("9",)},
        "bad": {
            "size": ("0", "-10", "400", "8x8", "1 2"),
            "pace": ("0", "-5", "20", "5s"),
            "food": ("100", "20", "-", "3,"),
        },
    },
)
test_steps = more_inputs(public.test_one_step_in_each_direction, {"cells": [(39, 39)]})
test_quick_keys = more_inputs(
    public.test_quick_keys_turn_one_move_at_a_time,
    {
        "cases": [
            ("Left", "Down Right", "Down", "Right"),
            ("Up", "Right Down Right", "Right", "Down Right"),
            ("Down", "Up Right", "Right", ""),
            ("Down", "Down Down Down Down Up Up Left Left", "Left", "Left"),
            ("Right", "Left Up Left Down Right", "Up", "Left Down Right"),
        ]
    },
)
test_walls = more_inputs(public.test_the_walls_are_just_outside_the_board, {"size": 40})
test_tail = more_inputs(
    public.test_the_body_is_a_crash_and_the_tail_is_not,
    {"snake": ((5, 5), (5, 6), (6, 6), (6, 5))},
)
test_games = more_inputs(
    public.test_each_new_game_starts_afresh, {"games": [(6, 10, 3), (39, 2, 19)]}
)
test_levels = more_inputs(
    public.test_levels_begin_at_5_and_10, {"scores": [(2, 3), (6, 8), (14, 20, 100, 1597)]}
)
test_times = more_inputs(
    public.test_each_level_is_faster, {"speeds": [(2, 2.5, 3), (15, 18.75, 22.5)]}
)
IN_THE_CORNER = [
    game_of(13, [(11, 12), (10, 12), (10, 11)], "Down", [(12, 12)]),
    game_of(13, [(12, 12), (11, 12), (10, 12), (10, 11)], "Down", [(0, 12)]),
    game_of(13, [(12, 11), (12, 12), (11, 12), (10, 12)], "Left", [(0, 12)]),
]
test_board = more_inputs(public.test_the_board_shows_each_game_in_turn, {"games": IN_THE_CORNER})
