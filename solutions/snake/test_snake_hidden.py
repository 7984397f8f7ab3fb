"""The public checks again, on other inputs."""

import test_snake as public

from autograder.checks import more_inputs
from checks.route import Route

test_options = more_inputs(
    public.test_only_bad_options_are_refused,
    {
        "good": {"size": ("10", "39", "7"), "pace": ("14", "3", "10"), "food": ("9", "2", "7")},
        "bad": {
            "size": ("0", "-10", "100", "400", "8.5", "8x8", "1 2"),
            "pace": ("0", "-5", "100", "20", "fast", "5s"),
            "food": ("100", "20", "1.5", "two", "-", "3,"),
        },
    },
)
test_steps = more_inputs(
    public.test_one_step_in_each_direction,
    {"steps": [((39, 39), {"Down": (40, 39), "Right": (39, 40)}), ((12, 1), {"Left": (12, 0)})]},
)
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
RING = [(0, n) for n in range(5)] + [(n, 4) for n in range(1, 5)] + [(4, 3), (4, 2), (4, 1)]
RING += [(3, 1), (3, 2), (3, 3), (2, 3), (1, 3), (1, 2), (1, 1), (1, 0), (2, 0)]
test_free_cells = more_inputs(
    public.test_food_lands_on_any_free_cell, {"size": 5, "snake": RING, "food": [(2, 1)]}
)
test_last_cell = more_inputs(
    public.test_the_last_free_cell_and_then_none,
    {"path": public.WINDING[::-1], "pieces": 0, "big": 20, "calls": 6},
)
test_games = more_inputs(public.test_a_new_game, {"games": [(6, 10, 3), (39, 2, 19), (39, 4, 19)]})
test_meals = more_inputs(public.test_food_makes_it_grow_until_the_board_is_full, {"food": [(2, 1)]})
test_levels = more_inputs(
    public.test_levels_begin_at_5_and_10, {"scores": [(2, 3), (6, 8), (14, 20, 100, 1597)]}
)
test_times = more_inputs(
    public.test_each_level_is_faster,
    {"times": [(2, 0.5, 0.4, 0.3333), (15, 0.0667, 0.0533, 0.0444)]},
)
test_board = more_inputs(
    public.test_the_board_shows_each_game_in_turn,
    {
        "size": 13,
        "games": [
            ([(11, 12), (10, 12), (10, 11)], "Down", [(12, 12)]),
            ([(12, 12), (11, 12), (10, 12), (10, 11)], "Down", [(0, 12)]),
            ([(12, 11), (12, 12), (11, 12), (10, 12)], "Left", [(0, 12)]),
        ],
    },
)
test_double_turn = more_inputs(
    public.test_a_quick_double_turn_takes_two_moves,
    {"route": Route(6, [(3, 0), (3, 3), (4, 3), (4, 5), (6, 5)], "lost", (4,), quick=(3,))},
)
test_pace = more_inputs(public.test_the_pace_follows_the_level, {"pace": 10, "moves": 4})
