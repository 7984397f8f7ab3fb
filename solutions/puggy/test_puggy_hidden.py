"""The public checks again, on other inputs."""

import test_puggy as public

from autograder.checks import more_inputs

LONG = (0, 3, 1, 2, 2, 1, 3, 0, 1, 0, 2) * 2 + (3, 3, 0, 1, 2, 0, 3, 1, 1)

test_order = more_inputs(public.test_the_pugs_light_up_in_order, {"sequence": (3,)})
test_pace = more_inputs(public.test_a_repeated_pug_is_seen_twice, {"sequence": LONG})
test_lengths = more_inputs(
    public.test_a_sequence_has_the_length_asked_for, {"lengths": (2, 17, 4, 30)}
)
test_growth = more_inputs(
    public.test_the_next_sequence_is_new_and_one_longer, {"lengths": ((5, 6), (29, 30), (16, 17))}
)
test_matches = more_inputs(
    public.test_every_pug_must_match,
    {
        "cases": [
            (LONG, LONG, True),
            (LONG, (*LONG[:-1], 2), False),
            (LONG, (*LONG[:20], 3, *LONG[21:]), False),
            ((1, 1, 2), (1, 2, 2), False),
            ((0, 1, 0, 2), (0, 1, 3, 2), False),
            ((2, 2), (2, 2), True),
            ((3,), (0,), False),
        ]
    },
)
test_prefixes = more_inputs(
    public.test_the_start_of_the_answer_is_not_enough,
    {
        "cases": [
            (LONG, LONG[:30], False),
            (LONG, (*LONG, 0), False),
            ((0, 1, 2), (1, 2), False),
            ((1, 2), (0, 1, 2), False),
            ((3, 3), (3,), False),
        ]
    },
)
test_scoring = more_inputs(
    public.test_a_right_answer_is_scored,
    {"cases": ((31, (23, 31, 460), (24, 31, 491)), (1, (0, 0, 0), (1, 1, 1)))},
)
test_answers = more_inputs(
    public.test_clicks_light_the_pugs_and_make_the_answer,
    {"size": (720, 512), "rounds": (((2,), ()), ((0, 0), (0, 0, 3)))},
)
test_outcome = more_inputs(
    public.test_a_right_answer_scores_and_a_wrong_one_does_not,
    {"sequence": (0, 2, 1, 1), "answer": (0, 2, 1, 3)},
)
test_saving = more_inputs(
    public.test_a_score_joins_the_saved_ones, {"saved": (), "scores": (6, *range(20, 31), 1)}
)
test_sorting = more_inputs(
    public.test_scores_are_sorted_as_numbers,
    {"cases": (((99, 1000, 100, 5, 496), (1000, 496, 100, 99, 5)), ((7,), (7,)))},
)
test_table = more_inputs(
    public.test_the_table_holds_the_best_ten,
    {
        "cases": (
            (range(1, 26), range(25, 15, -1)),
            ((6,) * 11, (6,) * 10),
            (range(11, 21), range(20, 10, -1)),
        )
    },
)
test_settings = more_inputs(
    public.test_a_setting_is_changed_and_saved,
    {"changes": (("mode", "classic"), ("difficulty", "medium"), ("difficulty", "medium"))},
)
