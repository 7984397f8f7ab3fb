"""Whether it shows which of two shapes is in front."""

from msgspec.structs import replace

from autograder.browser import IS_BROWSER
from autograder.checks.pictures import geometry
from autograder.checks.pictures.figures import Figure, figure_of
from autograder.model.scene import Box, Item, Window


def ink_box(figure: Figure) -> Box:
    """A box that surely holds its ink."""
    margin = figure.item.width / 2
    if figure.item.arrow != "none":
        margin += 10
    return geometry.widen(figure.box, margin)


def order_may_show(lower: Figure, upper: Figure, tolerance: float) -> bool:
    """A quick test that spares most pairs the painting."""
    colours = {lower.fill, lower.outline, upper.fill, upper.outline} - {None}
    if len(colours) == 1 and "image" not in (lower.kind, upper.kind):
        return False
    if lower.is_solid and upper.is_solid:
        return geometry.boxes_meet(geometry.widen(lower.box, -max(1, tolerance)), upper.box)
    return True


def order_shows(lower: Item, upper: Item, window: Window, tolerance: float) -> bool:
    """Paint the two both ways round. Filled shapes that only share an edge do not overlap."""
    if IS_BROWSER:  # there is no Pillow to paint with, so only a certain overlap counts
        return _hides_the_middle(upper, lower)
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
    changed = strongest.point(lambda level: 255 if level > 24 else 0)
    if all(item.fill and item.type not in ("line", "text") for item in pair) and changed.getbbox():
        changed = changed.crop(changed.getbbox())
        edge = int(max(lower.width, upper.width) + tolerance) // 2 * 2 + 1
        padded = changed.crop((-edge, -edge, changed.width + edge, changed.height + edge))
        changed = padded.filter(ImageFilter.MinFilter(max(3, edge)))
    return changed.histogram()[255] > 4


def _hides_the_middle(upper: Item, lower: Item) -> bool:
    figures = [figure_of(_paintable(item)) for item in (upper, lower)]
    if not all(figure.is_solid for figure in figures):
        return False
    one, other = figures
    return one.fill != other.fill and max(one.depth(other.center), other.depth(one.center)) > 2


def _paintable(item: Item) -> Item:
    if item.type != "image":
        return item
    (x, y), (width, height) = item.center, item.size
    box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    return Item(item.id, "rectangle", box, fill=f"#{item.id * 0x5B3D97 % 0xFFFFFF:06x}")
