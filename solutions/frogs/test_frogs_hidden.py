"""The public checks again, on other inputs."""

from itertools import permutations

import test_frogs as public

from autograder.checks import more_inputs

test_lines = more_inputs(
    public.test_both_lines_cross_the_window, {"width": 380, "height": 760, "start": 47, "end": 702}
)
test_line = more_inputs(public.test_frogs_are_at_the_line, {"radii_wide": 21, "radii_down": 11})
test_order = more_inputs(
    public.test_frogs_are_in_order_and_apart, {"radii_wide": 50, "radii_down": 8}
)
test_stop = more_inputs(
    public.test_the_race_ends_with_the_round_that_is_won,
    {"radii_wide": 44, "end": 655, "gaps": (24, 38)},
)
ORDERS = list(permutations((470, 410, 350, 120)))[::2]
PHOTO_FINISHES = [(300.25, 300, 300.5, 299), (41, 41.75, 41.5, 41.25), (9, 9, 9, 9.25)]
test_winner = more_inputs(public.test_the_lowest_frog_wins, {"places": ORDERS + PHOTO_FINISHES})
test_verdicts = more_inputs(public.test_only_a_right_guess_is_congratulated, {"games": [(3, 2)]})
test_answers = more_inputs(
    public.test_it_asks_until_the_answer_is_a_frog,
    {"bad": ("", "34", "-1", "frog", "9", "1.5", "41", "x"), "guess": 1},
)
