"""The public checks again, on other inputs. Each lies between public ones, or is of their kind."""

import test_frogs as public

from autograder.checks import more_inputs

test_lines = more_inputs(
    public.test_both_lines_cross_the_window, {"tracks": [(860, 600, 125, 518)]}
)
test_winner = more_inputs(
    public.test_the_lowest_frog_wins, {"finishes": [(140, 365, 215, 290), (275, 135, 198, 333)]}
)
test_answers = more_inputs(
    public.test_it_asks_until_the_answer_is_a_frog, {"bad": ("9", "23", "frog")}
)
