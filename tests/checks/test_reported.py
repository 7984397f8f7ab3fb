"""A number counts however it is worded or rounded."""

import pytest

from autograder.checks.reported import lines_in, numbers_in
from autograder.model.recording import Printed, Typed


@pytest.mark.parametrize(
    ("said", "wanted", "counts"),
    [
        ("The area is 12,500.", 12500, True),
        ("(3,4.5)", 4.5, True),
        ("slope=-.67", -2 / 3, True),
        ("0.6", 2 / 3, True),
        ("7", 7.23, True),
        ("1.5e+20", 1.5e20, True),
        ("0.0", 0, True),
        ("Click 1 point", 2 / 3, False),
        ("-40", 40, False),
        ("7.4", 7.23, False),
        ("41", 40, False),
        ("5049", 5050, False),
        ("9" * 5000, 9, False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_number_may_be_rounded(said, wanted, counts):
    shown = numbers_in(lines_in([Printed(0, said)]))
    assert any(number.stands_for(wanted) for number in shown) == counts


def test_what_the_user_typed_is_not_reported():
    assert numbers_in(lines_in([Typed(0, "12")])) == []
