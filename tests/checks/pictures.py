"""Pictures made of canvas items, for testing matchers without running a program."""

from itertools import pairwise
from types import SimpleNamespace

from autograder.checks import CheckFailed, View, expect
from autograder.model.scene import Font, Item, Window

RED, BLUE, BLACK, WHITE = "#ff0000", "#0000ff", "#000000", "#ffffff"
IN_PIXELS = SimpleNamespace(coordinates=lambda window: (0, 0, 1, 1))


def box(*coords, fill=None):
    return Item(0, "rectangle", coords, fill, BLACK)


def disc(x, y, radius, fill=None):
    return Item(0, "oval", (x - radius, y - radius, x + radius, y + radius), fill, BLACK)


def dot(x, y):
    return box(x, y, x + 1, y + 1)


def corners(*points, fill=None):
    return Item(0, "polygon", tuple(value for point in points for value in point), fill, BLACK)


def lines(*points, fill=BLACK):
    return [Item(0, "line", (*start, *end), fill) for start, end in pairwise(points)]


def label(x, y, words, fill=BLACK):
    return Item(0, "text", (x, y), fill, text=words, font=Font())


def view(*items):
    return View(IN_PIXELS, 1, Window(1, "", 200, 200, WHITE, dict(enumerate(items))))


def failure(items, *matchers, **options):
    try:
        expect(view(*items)).to_show(*matchers, **options)
    except CheckFailed as failed:
        return failed
    return None
