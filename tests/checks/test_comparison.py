import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from autograder.checks import CheckFailed
from autograder.checks.pictures.comparison import compare
from autograder.model.scene import Font, Item, Window
from tests.checks.pictures import box, dot, lines

RED, BLUE, BLACK = "#ff0000", "#0000ff", "#000000"
WALL = Item(1, "rectangle", (50, 80, 150, 180), BLUE, BLUE)
ROOF = Item(2, "polygon", (50, 80, 100, 30, 150, 80), RED, RED)
DOOR = Item(3, "rectangle", (90, 130, 110, 180), RED, BLACK)
SUN = Item(4, "oval", (40, 20, 70, 50), RED, BLACK)  # inside the roof's box, but off the roof
PATH = Item(5, "line", (0, 190, 200, 195), BLACK)
FENCE = Item(6, "line", (20, 170, 20, 199), BLACK)  # crosses the path, in the same colour
SIGN = Item(7, "text", (100, 100), BLACK, text="Home", font=Font())
FRAME = replace(WALL, fill=None, outline=BLACK)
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
        (SUN, {"fill": None}, "Its fill should be #ff0000 (red), but is none."),
        (SUN, {"hidden": True}, "I expected a circle at (55, 35) with radius 15. It is missing."),
        (PATH, {"width": 4}, "Its line width should be 1, but is 4."),
        (SIGN, {"text": "House"}, "should be 'Home', but is 'House'"),
        (ROOF, {"coords": (50, 80, 100, 30, 110, 30, 150, 80)}, "4 corners"),
    ],
)
def test_a_difference_is_named(old, changes, words):
    assert words in verdict(swapped(old, replace(old, **changes)))


def test_extra_shapes_fail_unless_allowed():
    moon = replace(SUN, coords=(160, 20, 190, 50))
    assert "did not expect a circle at (175, 35)" in verdict([*HOUSE, moon])
    assert verdict([*HOUSE, moon], allow_extra=True) is None


def test_close_shapes_are_paired_so_that_all_fit():
    def dots(*xs):
        return [Item(0, "oval", (x, 0, x + 9, 9), RED) for x in xs]

    assert verdict(dots(12, 9), wanted=dots(10, 14)) is None


DOOR_OF_LINES = lines((90, 180), (90, 130), (110, 130), (110, 180))
OUTLINES = [FRAME, box(90, 130, 110, 180), replace(ROOF, fill=None, outline=BLACK)]
SAME_PICTURES = [
    [FRAME, *DOOR_OF_LINES, *lines((50, 80), (100, 30), (150, 80))],
    [*lines((50, 80), (50, 180), (150, 180), (150, 80), (50, 80)), *OUTLINES[1:]],
    [*OUTLINES, *OUTLINES],
    [*OUTLINES, box(300, 300, 320, 320)],
    [box(20, 20, 30, 30), Item(0, "rectangle", (0, 0, 199, 199), "#ffffff"), *OUTLINES],
]


@pytest.mark.parametrize("picture", SAME_PICTURES)
def test_the_same_picture_passes_whichever_is_the_solution(picture):
    assert verdict(picture, wanted=OUTLINES) is None
    assert verdict(OUTLINES, wanted=picture) is None


@pytest.mark.parametrize("allow_extra", [False, True])
@pytest.mark.parametrize(
    ("door", "words"),
    [
        (DOOR_OF_LINES[:2], "It is missing"),
        ([box(90, 130, 110, 195)], "to (110, 195): 15 pixels out"),
        (lines((80, 180), (80, 130), (110, 130), (110, 180)), "10 pixels out"),
        (lines((90, 180), (90, 130), (110, 130), (110, 180), fill=RED), "from (90, 130)"),
        ([dot(100, 150)], "It is missing"),
    ],
)
def test_a_wrong_door_fails(door, words, allow_extra):
    assert words in verdict([FRAME, *door], OUTLINES[:2], allow_extra)


def test_an_outline_may_be_lines_round_a_filling():
    filling = replace(DOOR, outline=RED)
    border = lines((90, 180), (90, 130), (110, 130), (110, 180), (90, 180))
    assert verdict([filling, *border], wanted=[DOOR]) is None
    assert "outline should be #000000 (black)" in verdict([filling], wanted=[DOOR])


def test_a_line_in_pieces_must_still_be_in_front():
    disc, pieces = replace(SUN, fill=BLUE), lines((0, 35), (50, 35), (100, 35))
    wanted = [disc, *lines((0, 35), (100, 35))]
    assert verdict([disc, *pieces], wanted) is None
    assert "to be on top of a circle" in verdict([*pieces, disc], wanted)


def test_points_that_mark_clicks_are_not_extra_unless_the_solution_draws_points():
    assert verdict([*HOUSE, dot(5, 5)]) is None
    assert "not expect a point at (5, 5)" in verdict([dot(9, 9), dot(5, 5)], [dot(9, 9)])


def test_a_window_of_another_size_may_hold_the_picture_stretched():
    def window(side, *coords):
        return Window(1, "", side, side, "#ffffff", {1: box(*coords), 2: box(0, 0, side / 2, 2)})

    compare(window(400, 20, 20, 80, 80), window(200, 10, 10, 40, 40), 2, False, "")
    with pytest.raises(CheckFailed) as failed:
        compare(window(400, 20, 20, 80, 90), window(200, 10, 10, 40, 40), 2, False, "")
    assert "to (80, 90): 10 pixels out" in failed.value.message


def test_a_huge_picture_in_another_order_is_compared():
    dots = [dot(x, y) for x in range(150) for y in range(100)]
    assert verdict(dots[::-1], wanted=dots) is None
