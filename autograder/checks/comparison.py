"""Compares a drawing with the solution's, shape by shape."""

import math
from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from autograder.checks.failure import CheckFailed, should_be, wrong
from autograder.checks.views import leaves_ink
from autograder.model.scene import Box, Item, Window

Spot = tuple[float, float]
_FAR = 1e6


def compare(mine: Window, wanted: Window, tolerance: float, allow_extra: bool, hint: str) -> None:
    """Raise CheckFailed at the first difference."""
    have, want = (list(filter(leaves_ink, each.items.values())) for each in (mine, wanted))
    partner = _pair_up(have, want, tolerance)
    spare = [item for at, item in enumerate(have) if at not in partner.values()]
    for at, item in enumerate(want):
        if at not in partner:
            raise _unmatched(item, spare, tolerance, hint)
    if spare and not allow_extra:
        message = f"I did not expect {_describe(spare[0])}."
        raise CheckFailed("Extra shape", message, hint, [wrong(spare[0], "extra")], spare[0].line)
    if mine.background != wanted.background:
        message = f"I expected the background to be {wanted.background}, not {mine.background}."
        raise CheckFailed("Wrong background", message, hint)
    for lower, upper in combinations(range(len(want)), 2):
        swapped = partner[lower] > partner[upper]
        if swapped and _order_shows(want[lower], want[upper], wanted, tolerance):
            message = (
                f"I expected {_describe(want[upper])} to be on top of {_describe(want[lower])}."
            )
            buried, hint = have[partner[upper]], "A shape covers those drawn before it."
            raise CheckFailed("Wrong order", message, hint, [wrong(buried, "covered")], buried.line)


def _pair_up(have: list[Item], want: list[Item], tolerance: float) -> dict[int, int]:
    """As many wanted shapes as can be, each with a drawn shape of its own."""
    by_look: dict[object, list[int]] = {}
    for at, item in enumerate(have):
        by_look.setdefault(tuple(_look(item).values()), []).append(at)
    fits = [
        [
            at
            for at in by_look.get(tuple(_look(item).values()), [])
            if _is_near(have[at], item, tolerance)
        ]
        for item in want
    ]
    owner: dict[int, int] = {}

    def claim(wanted: int, tried: set[int]) -> bool:
        for drawn in sorted(fits[wanted], key=owner.__contains__):
            if drawn not in tried:
                tried.add(drawn)
                if drawn not in owner or claim(owner[drawn], tried):
                    owner[drawn] = wanted
                    return True
        return False

    for wanted in range(len(want)):
        claim(wanted, set())
    return {wanted: drawn for drawn, wanted in owner.items()}


def _look(item: Item) -> dict[str, object]:
    """All but its place, by the words that a failure uses. A rectangle is a polygon too."""
    look: dict[str, object] = {
        "kind": "polygon" if item.type == "rectangle" else item.type,
        "colour" if item.type in ("line", "text") else "fill": item.fill,
        "outline": item.outline,
    }
    if item.type == "text":
        font = item.font and f"{item.font.family} {item.font.size}"
        style = item.font and (item.font.bold, item.font.italic)
        return look | {"words": repr(item.text.strip()), "font": font, "bold and italic": style}
    if item.type == "line" or item.outline:
        look["line width"] = round(item.width)
    look["number of arrowheads"] = {"none": 0, "both": 2}.get(item.arrow, 1)
    return look | {"size": item.size, "angles": (item.start, item.extent)}


def _spots(item: Item) -> list[Spot]:
    left, top, right, bottom = item.box
    if item.type == "rectangle":
        return [(left, top), (right, top), (right, bottom), (left, bottom)]
    spots = list(zip(item.coords[::2], item.coords[1::2], strict=True))
    if item.type == "polygon" and len(spots) > 1 and spots[0] == spots[-1]:
        spots.pop()
    return spots[::-1] if item.arrow == "first" else spots


def _tracings(item: Item) -> Iterator[list[Spot]]:
    """Each order of its points that draws the same thing."""
    spots = _spots(item)
    yield spots
    if item.type == "line" and item.arrow in ("none", "both"):
        yield spots[::-1]
    if item.type in ("polygon", "rectangle"):
        for way in (spots, spots[::-1]):
            yield from (way[at:] + way[:at] for at in range(len(way)))


def _offset(mine: Item, wanted: Item) -> float:
    """How far the worst point is out, across or down."""
    target = _spots(wanted)
    if len(_spots(mine)) != len(target):
        return _FAR
    return min(
        max(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in zip(way, target, strict=True))
        for way in _tracings(mine)
    )


def _is_near(mine: Item, wanted: Item, tolerance: float) -> bool:
    is_close = abs(mine.coords[0] - wanted.center[0]) <= wanted.box[2] - wanted.box[0] + tolerance
    return is_close and _offset(mine, wanted) <= tolerance


def _unmatched(wanted: Item, spare: list[Item], tolerance: float, hint: str) -> CheckFailed:
    marks, look = [should_be(wanted, "expected")], _look(wanted)
    message = f"I expected {_describe(wanted)}."
    kin = [item for item in spare if _look(item)["kind"] == look["kind"]]
    if not kin:
        return CheckFailed("Shape missing", f"{message} It is missing.", hint, marks, lacks="shape")
    nearest = min(kin, key=lambda it: _offset(it, wanted) + math.dist(it.center, wanted.center))
    marks.append(wrong(nearest, "yours"))
    if (off := _offset(nearest, wanted)) > tolerance:
        how = f"{len(_spots(nearest))} corners" if off == _FAR else f"{off:.3g} pixels out"
        message += f" The nearest is {_describe(nearest)}: {how}."
        return CheckFailed("Shape out of place", message, hint, marks, nearest.line)
    own = _look(nearest)
    what = next(key for key in look if look[key] != own.get(key))
    message += f" Its {what} should be {look[what] or 'none'}, but is {own.get(what) or 'none'}."
    return CheckFailed(f"Wrong {what}", message, hint, marks, nearest.line)


def _describe(item: Item) -> str:
    left, top, right, bottom = item.box
    spots = [f"({x:g}, {y:g})" for x, y in _spots(item)]
    if item.type == "oval" and abs(right - left - bottom + top) < 1:
        return "a circle at ({:g}, {:g}) with radius {:g}".format(*item.center, (right - left) / 2)
    if item.type in ("oval", "arc", "rectangle"):
        noun = "a rectangle" if item.type == "rectangle" else f"an {item.type}"
        return f"{noun} from ({left:g}, {top:g}) to ({right:g}, {bottom:g})"
    if item.type == "polygon":
        return f"a polygon through {', '.join(spots)}"
    if item.type == "line":
        return f"a line from {' to '.join(spots)}"
    noun = {"text": f"the text {item.text!r}", "image": "an image"}.get(item.type, "a text box")
    return f"{noun} at {spots[0]}"


def _extent(item: Item) -> Box:
    """A box that surely holds its ink."""
    left, top, right, bottom = item.box
    margin = max(item.size) + item.width + 10 * (item.arrow != "none")
    if item.font:
        margin += abs(item.font.size) * len(item.text)
    return left - margin, top - margin, right + margin, bottom + margin


def _order_shows(lower: Item, upper: Item, window: Window, tolerance: float) -> bool:
    """Paint the two both ways round. Filled shapes that only share an edge do not overlap."""
    one, other = _extent(lower), _extent(upper)
    if any(one[at] > other[at + 2] or other[at] > one[at + 2] for at in (0, 1)):
        return False
    from PIL import ImageChops, ImageFilter

    from autograder.report.raster import Painter
    from autograder.report.svg import THOROUGH

    pair = [_paintable(lower), _paintable(upper)]
    pictures = [
        Painter(THOROUGH).paint(replace(window, items=dict(enumerate(order))), {}).convert("RGB")
        for order in (pair, pair[::-1])
    ]
    red, green, blue = ImageChops.difference(*pictures).split()
    strongest = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    changed = strongest.point(lambda level: 255 * (level > 24))
    if all(item.fill and item.type not in ("line", "text") for item in pair) and changed.getbbox():
        changed = changed.crop(changed.getbbox())
        edge = int(max(lower.width, upper.width) + tolerance) // 2 * 2 + 1
        padded = changed.crop((-edge, -edge, changed.width + edge, changed.height + edge))
        changed = padded.filter(ImageFilter.MinFilter(max(3, edge)))
    return changed.histogram()[255] > 4


def _paintable(item: Item) -> Item:
    if item.type != "image":
        return item
    (x, y), (width, height) = item.center, item.size
    box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    return Item(item.id, "rectangle", box, fill=f"#{item.id * 0x5B3D97 % 0xFFFFFF:06x}")
