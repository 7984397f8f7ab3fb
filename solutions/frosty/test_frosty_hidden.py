"""The public checks again, on other inputs."""

import test_frosty as public

from autograder.checks import more_inputs
from checks.sessions import game, saved

THAW = game("thermometer", "mjeuv", 4, "an instrument", game_started="2018-02-13 17:16:15")
LONG = game("refrigerator", "rxeyzfgi", 7, "A Machine", game_lastGuess="2020-01-21 23:59:58")

test_session = more_inputs(
    public.test_a_new_session, {"words": [("REFRIGERATOR", "a machine"), ("mittens", "clothes")]}
)
test_words = more_inputs(public.test_the_words_are_shown, {"sessions": [THAW]})
test_counts = more_inputs(public.test_the_counts_and_the_stage_are_shown, {"sessions": [LONG]})
test_reveal = more_inputs(
    public.test_every_place_is_revealed,
    {
        "cases": [
            ("sleeplessness", "_____________", "s", "s______ss__ss"),
            ("sleeplessness", "s______ss__ss", "e", "s_ee__ess_ess"),
            ("alfalfa", "_lf_lf_", "a", "alfalfa"),
        ]
    },
)
test_right = more_inputs(public.test_a_right_letter, {"turns": [(THAW, "T"), (LONG, "o")]})
test_wrong = more_inputs(public.test_a_wrong_letter, {"turns": [(public.NEW, "a"), (THAW, "Z")]})
test_repeat = more_inputs(
    public.test_a_repeated_letter, {"session": public.NEARLY_WON, "letters": "Qbd"}
)
test_loss = more_inputs(public.test_the_last_stage_loses, {"session": LONG, "letters": "W"})
test_bad = more_inputs(
    public.test_only_one_letter_is_a_guess,
    {"session": public.NEARLY_WON, "bad": ["zz", " ", "?", "bl", "xy", "z1", "", "[", "0"]},
)
test_save = more_inputs(
    public.test_the_file_holds_the_latest_session,
    {"name": "my game.sav", "sessions": [game("espresso", hint='a "café" drink'), LONG]},
)
test_load = more_inputs(public.test_a_saved_game_comes_back, {"sessions": [LONG], "edited": THAW})
test_damaged = more_inputs(
    public.test_a_damaged_file_is_kept,
    {"damaged": [b"[1, 2]", b'{"\x80', saved(THAW | {"guess_image": "four"}).encode()]},
)
