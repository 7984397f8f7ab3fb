"""The public checks again, on other inputs of the same kinds."""

import test_puggy as public

from autograder.checks import more_inputs

test_matches = more_inputs(public.test_every_pug_must_match, {"sequences": ([3], [0, 1, 0, 2])})
test_growth = more_inputs(public.test_the_next_sequence_is_new_and_one_longer, {"lengths": (5, 16)})
test_scoring = more_inputs(
    public.test_a_right_answer_is_scored, {"games": ((9, 0, 0, 0), (4, 3, 3, 6))}
)
test_table = more_inputs(
    public.test_the_table_holds_the_best_ten, {"cases": (range(11, 36), (40, 52, 40))}
)
