"""The public checks again, on other inputs of the same kinds."""

import test_puggy as public

from autograder.checks import more_inputs

test_playback = more_inputs(
    public.test_each_pug_is_seen_also_when_it_is_repeated, {"sequences": ([0, 0, 2, 1, 1, 3],)}
)
test_matches = more_inputs(
    public.test_every_pug_must_match, {"sequences": ([3], [2, 2], [0, 1, 0, 2, 3])}
)
test_prefixes = more_inputs(public.test_the_lengths_must_match, {"sequence": (0, 1, 2)})
test_lengths = more_inputs(
    public.test_a_sequence_has_the_length_asked_for, {"lengths": (17, 4, 30)}
)
test_growth = more_inputs(public.test_the_next_sequence_is_new_and_one_longer, {"lengths": (5, 16)})
test_scoring = more_inputs(
    public.test_a_right_answer_is_scored, {"games": ((9, 0, 0, 0), (4, 3, 3, 6))}
)
test_saving = more_inputs(
    public.test_a_score_joins_all_of_the_saved_ones, {"runs": ((range(20, 31), (6, 25)),)}
)
test_table = more_inputs(
    public.test_the_table_holds_the_best_ten, {"cases": (range(11, 36), (40, 52, 40))}
)
test_settings = more_inputs(
    public.test_a_setting_is_changed_and_saved,
    {"changes": (("window", "small"), ("difficulty", "medium"))},
)
