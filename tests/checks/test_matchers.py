"""Matchers judge the picture, not how it was made."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.checks import (
    circle,
    image,
    line,
    oval,
    point,
    polygon,
    rectangle,
    shape,
    square,
    text,
)
from autograder.model.scene import Item
from tests.checks.pictures import BLUE, RED, box, corners, disc, dot, failure, label, lines, view

FRAME = box(50, 80, 150, 180)
DOOR = [(90, 180), (90, 130), (110, 130), (110, 180)]
ROOF = [(50, 80), (100, 30), (150, 80)]
DOORS = [
    [box(110, 180, 90, 130)],
    lines(*DOOR),
    lines(*DOOR, DOOR[0]),
    lines(DOOR[0], (90, 150), *DOOR[1:]),
    [corners(*DOOR)],
    [corners((100, 180), *DOOR, DOOR[3])],
]


@pytest.mark.parametrize("door", DOORS)
def test_a_door_is_a_rectangle_however_it_is_drawn(door):
    window = view(FRAME, *door)
    for matcher in [
        rectangle((90, 130, 110, 180)),
        rectangle([(110, 130), (90, 180)]),
        rectangle(center=(100, 155), width=20),
        rectangle().inside(rectangle()),
        polygon(DOOR),
    ]:
        assert [found.box for found in window.find(matcher)] == [(90, 130, 110, 180)]
    assert len(window.find(rectangle())) == 2


@given(st.integers(0, 2), st.booleans(), st.integers(-2, 2), st.integers(-2, 2), st.data())
def test_a_roof_may_start_anywhere_and_be_a_little_out(start, backwards, dx, dy, data):
    points = [(x + dx, y + dy) for x, y in ROOF[start:] + ROOF[:start]]
    if backwards:
        points.reverse()
    drawn = data.draw(st.sampled_from([[corners(*points)], lines(*points, points[0])]))
    assert failure(data.draw(st.permutations(drawn)), polygon(ROOF), polygon(corners=3)) is None
    assert failure(drawn, polygon([(50, 80), (100, 20), (150, 80)]))


def test_a_triangle_may_borrow_a_side():
    assert failure([FRAME, *lines(*ROOF)], polygon(ROOF), polygon(corners=3).above(FRAME)) is None
    failed = failure(lines(*ROOF), polygon(ROOF))
    assert "Its side from (150, 80) to (50, 80) is missing." in failed.message
    assert [mark.coords for mark in failed.marks] == [
        (50, 80, 100, 30),
        (100, 30, 150, 80),
        (150, 80, 50, 80),
    ]


@pytest.mark.parametrize(
    ("door", "words"),
    [
        ([box(90, 130, 110, 199)], "The nearest one is from (90, 130) to (110, 199)."),
        ([box(90, 130, 110, 170)], "The nearest one is from (90, 130) to (110, 170)."),
        (lines((80, 180), (80, 130), (120, 130), (120, 180)), "is from (80, 130) to (120, 180)"),
        (lines(*DOOR[:3]), "Its side from (110, 130) to (110, 180) is missing."),
        ([corners((90, 180), (98, 130), (110, 130), (110, 180))], "is a polygon through"),
        ([corners(DOOR[0], DOOR[2], DOOR[1], DOOR[3])], "is a polygon through"),
        ([box(90, 130, 110, 180), box(50, 80, 150, 180, fill=RED)], "hidden under a rectangle"),
        ([dot(100, 155)], "The nearest one is from (50, 80) to (150, 180)."),
    ],
)
def test_a_wrong_door_is_explained(door, words):
    assert words in failure([FRAME, *door], rectangle((90, 130, 110, 180))).message


@pytest.mark.parametrize(
    ("items", "is_right"),
    [
        (lines((150, 80), (50, 80)), True),
        (lines((50, 80), (70, 80), (150, 80)), True),
        ([*lines((50, 80), (120, 80)), *lines((100, 80), (150, 80))], True),
        (lines((0, 80), (50, 80), (150, 80)), True),
        ([FRAME], True),
        ([box(50, 80, 150, 80)], True),
        ([*lines((50, 80), (90, 80)), *lines((100, 80), (150, 80))], False),
        (lines((50, 80), (170, 80)), False),
        (lines((50, 80), (100, 70), (150, 80)), False),
    ],
)
def test_a_line(items, is_right):
    assert len(view(*items).find(line((50, 80), (150, 80)))) == int(is_right)


def test_pieces_count_as_one_line():
    assert len(view(*lines((0, 0), (30, 10), (90, 30), (90, 60))).find(line())) == 2


def test_a_circle_is_an_oval_but_an_egg_is_no_circle():
    egg = Item(0, "oval", (10, 10, 50, 80), RED)
    assert failure([disc(50, 50, 20)], oval((30, 30, 70, 70)), circle(radius=20)) is None
    assert "is an oval from (10, 10) to (50, 80)" in failure([egg], circle()).message


@pytest.mark.parametrize("red", ["red", "Red", "red1", "#f00", "#FF0000", ["blue", "red"]])
def test_colours_may_be_names(red):
    assert failure([disc(50, 50, 20, RED)], circle(fill=red)) is None


def test_colours_are_told_by_name_and_an_unknown_one_is_the_authors_mistake():
    assert failure([disc(50, 50, 20, RED)], circle(fill="sky blue")).message == (
        "I expected a circle, filled #87ceeb (skyblue). "
        "The nearest one is at (50, 50) with radius 20, filled #ff0000 (red)."
    )
    with pytest.raises(ValueError, match='unknown color name "rde"'):
        circle(fill="rde")


def test_an_unfilled_shape_has_the_colour_behind_it():
    assert failure([disc(50, 50, 40), disc(50, 50, 20, RED)], circle(None, 40, "white")) is None
    assert failure([disc(50, 50, 40, RED), disc(50, 50, 20)], circle(None, 20, "white"))


def test_what_cannot_be_seen_is_not_shown():
    failed = failure([disc(50, 50, 20, RED), disc(50, 50, 40, BLUE)], circle(fill="red"))
    assert failed.message.endswith("but it is hidden under a circle that was drawn after it.")
    assert "outside the window" in failure([disc(500, 50, 20)], circle()).message
    assert failure([disc(50, 50, 20, RED), disc(60, 50, 20, BLUE)], circle(fill="red")) is None


HEAD = disc(100, 100, 80)
FACE = [HEAD, disc(70, 70, 10), disc(130, 70, 10), *lines((70, 140), (130, 140)), disc(30, 30, 5)]


@pytest.mark.parametrize(
    ("matcher", "centers"),
    [
        (circle().inside(HEAD), [(70, 70), (130, 70)]),
        (circle().inside(oval()).left_of((100, 0)), [(70, 70)]),
        (circle().right_of((100, 0)), [(130, 70)]),
        (circle().above((0, 50, 200, 200)), [(30, 30)]),
        (shape().inside(HEAD).below(HEAD.center), [(100, 140)]),
        (circle().touching(line()), [(100, 100)]),
        (circle().touching((70, 81)), [(100, 100), (70, 70)]),
    ],
)
def test_relations(matcher, centers):
    assert [found.center for found in view(*FACE).find(matcher)] == centers


def test_a_relation_that_fails_is_told():
    assert "but it is not above (100, 100)" in failure(FACE, line().above(HEAD.center)).message
    assert "There is no rectangle" in failure(FACE, line().inside(rectangle())).message


def test_counting():
    assert failure([*FACE, HEAD], circle(), count=4) is None
    assert failure(FACE, circle(), at_least=3) is None
    failed = failure(FACE, circle(radius=10), count=3)
    assert failed.message == "I expected 3 circles with radius 10, but I see 2."
    assert [mark.label for mark in failed.marks] == ["1", "2"]
    assert failure(FACE, circle(), count=1).message == "I expected 1 circle, but I see 4."


def test_points_images_and_labels():
    items = [dot(5, 5), disc(20, 20, 3), Item(0, "image", (90, 90), size=(20, 20))]
    assert failure(items, point((5, 5)), point((20, 20)), image((90, 90))) is None
    assert "is at (90, 90)" in failure(items, image((50, 50))).message
    button = [box(10, 10, 40, 30), label(25, 20, "Quit the game", RED)]
    assert failure(button, text("quit", "red").inside(rectangle())) is None


def test_a_place_as_a_share_of_the_window():
    assert view().at(0.25, 0.9) == (50, 180)


def test_a_huge_picture_is_searched():
    tiles = [box(x, y, x + 3, y + 3, fill=RED) for x in range(100) for y in range(100)]
    rays = [ray for x in range(5000) for ray in lines((100, 100), (x / 25, 0))]
    items = [*rays, *tiles, box(120, 120, 180, 190), *lines((120, 120), (150, 105), (180, 120))]
    assert failure(items, polygon([(120, 120), (150, 105), (180, 120)])) is None
    assert failure(items, rectangle(fill="red"), count=10_000) is None


def test_the_nearest_is_the_one_that_was_meant():
    rings = [disc(100, 100, 70, RED), disc(100, 100, 30, BLUE)]
    assert "with radius 70, filled" in failure(rings, circle((100, 100), 40, "red")).message
    eye = shape().inside(HEAD).above(HEAD.center)
    assert "around (100, 140), but it is not above" in failure([HEAD, FACE[3]], eye).message
    assert failure([dot(5, 5)], point().touching((5, 5))) is None


def test_a_colours_name_takes_near_shades_and_its_code_does_not():
    shaded = [disc(50, 50, 9, "#ee0000")]
    assert failure(shaded, circle(fill="red")) is None
    assert failure(shaded, circle(fill=RED))
    assert failure([disc(50, 50, 9, "#ffd700")], circle(fill="yellow"))


def test_a_thick_outline_round_nothing_is_a_filled_shape():
    blot = Item(0, "rectangle", (60, 60, 60, 60), None, BLUE, width=30)
    assert failure([blot], square((60, 60), 30, "blue")) is None


def test_a_far_larger_shape_is_not_pointed_at():
    failed = failure([FRAME], rectangle(center=(120, 110), width=10))
    assert (failed.kind, failed.line) == ("No rectangle", 0)
