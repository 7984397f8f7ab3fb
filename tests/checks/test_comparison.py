import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from autograder.checks import CheckFailed
from autograder.checks.comparison import compare
from autograder.model.scene import Font, Item, Window

RED, BLUE, BLACK = "#ff0000", "#0000ff", "#000000"
WALL = Item(1, "rectangle", (50, 80, 150, 180), BLUE, BLUE)
ROOF = Item(2, "polygon", (50, 80, 100, 30, 150, 80), RED, RED)
DOOR = Item(3, "rectangle", (90, 130, 110, 180), RED, BLACK)
SUN = Item(4, "oval", (40, 20, 70, 50), RED, BLACK)  # inside the roof's box, but off the roof
PATH = Item(5, "line", (0, 190, 200, 195), BLACK)
FENCE = Item(6, "line", (20, 170, 20, 199), BLACK)  # crosses the path, in the same colour
SIGN = Item(7, "text", (100, 100), BLACK, text="Home", font=Font())
HOUSE = [WALL, ROOF, DOOR, SUN, PATH, FENCE, SIGN]


def verdict(items, wanted=HOUSE, allow_extra=False):
    windows = [Window(1, "", 200, 200, "#ffffff", dict(enumerate(it))) for it in (items, wanted)]
    try:
        compare(*windows, tolerance=2, allow_extra=allow_extra, hint="")
    except CheckFailed as failure:
        return failure.message
    return None


def swapped(old, new):
    return [new if item is old else item for item in HOUSE]


@given(st.permutations(HOUSE))
def test_order_matters_only_where_shapes_overlap(order):
    is_visible = order.index(WALL) < min(order.index(DOOR), order.index(SIGN))
    assert (verdict(order) is None) == is_visible


@pytest.mark.parametrize(
    ("old", "changes"),
    [
        (SUN, {"coords": (42, 18, 72, 48)}),
        (PATH, {"coords": (200, 195, 0, 190)}),
        (ROOF, {"coords": (100, 30, 50, 80, 150, 80)}),
        (WALL, {"type": "polygon", "coords": (150, 180, 150, 80, 50, 80, 50, 180)}),
    ],
)
def test_the_same_shape_drawn_another_way_passes(old, changes):
    assert verdict(swapped(old, replace(old, **changes))) is None


@pytest.mark.parametrize(
    ("old", "changes", "words"),
    [
        (SUN, {"coords": (47, 20, 77, 50)}, "circle at (62, 35) with radius 15: 7 pixels out"),
        (SUN, {"fill": None}, "Its fill should be #ff0000, but is none."),
        (SUN, {"hidden": True}, "I expected a circle at (55, 35) with radius 15. It is missing."),
        (PATH, {"width": 4}, "Its line width should be 1, but is 4."),
        (SIGN, {"text": "House"}, "should be 'Home', but is 'House'"),
        (ROOF, {"coords": (50, 80, 100, 30, 110, 30, 150, 80)}, "4 corners"),
    ],
)
def test_a_difference_is_named(old, changes, words):
    assert words in verdict(swapped(old, replace(old, **changes)))


def test_extra_shapes_fail_unless_allowed():
    assert "did not expect a circle" in verdict([*HOUSE, SUN])
    assert verdict([*HOUSE, SUN], allow_extra=True) is None


def test_close_shapes_are_paired_so_that_all_fit():
    def dots(*xs):
        return [Item(0, "oval", (x, 0, x + 9, 9), RED) for x in xs]

    assert verdict(dots(12, 9), wanted=dots(10, 14)) is None
