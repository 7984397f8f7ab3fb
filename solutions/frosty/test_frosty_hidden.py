"""The public checks again, on other inputs."""

import test_frosty as public

from autograder.checks import more_inputs
from checks.sessions import game

THAW = game("thermometer", "mjeuv", 4, "an instrument", game_started="2018-02-13 17:16:15")
LONG = game("refrigerator", "rxeyzfgi", 7, "A Machine", game_lastGuess="2020-01-21 23:59:58")

test_reveal = more_inputs(
    public.test_every_place_is_revealed,
    {"cases": [("sleeplessness", "", "s"), ("sleeplessness", "s", "e"), ("alfalfa", "lf", "a")]},
)
test_session = more_inputs(
    public.test_a_new_session_has_the_values_in_the_table,
    {"words": [("REFRIGERATOR", "a machine"), ("mittens", "clothes")]},
)
test_counts = more_inputs(public.test_the_counts_and_the_stage_are_shown, {"sessions": [LONG]})
test_right = more_inputs(
    public.test_a_right_letter_is_revealed, {"turns": [(THAW, "T"), (LONG, "o")]}
)
test_save = more_inputs(
    public.test_the_file_holds_the_latest_session,
    {"name": "my game.sav", "sessions": [game("espresso", hint='a "café" drink'), LONG]},
)
test_load = more_inputs(public.test_a_saved_game_comes_back, {"sessions": [LONG], "edited": THAW})
