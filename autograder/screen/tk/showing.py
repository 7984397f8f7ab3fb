"""Records the widgets of a window as items.

A widget in a canvas's window item is shown by that item. Any other becomes a loose item with a
negative id, placed in the coordinates of the window's first canvas.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from autograder.model.recording import Delete, Put
from autograder.screen.journal import journal
from autograder.screen.tk import layout, regions
from autograder.screen.tk.canvas import Canvas
from autograder.screen.tk.surface import Surface
from autograder.screen.tk.widget import Misc

if TYPE_CHECKING:
    from autograder.screen.tk.windows import Wm


def show_widgets(top: "Wm") -> None:
    placed = list(_walk(top, 0, 0))
    canvases = [(widget._tk_surface, x, y) for widget, x, y in placed if isinstance(widget, Canvas)]
    looks = [(widget, look, x, y) for widget, x, y in placed if (look := widget._tk_look())]
    if canvases:
        surface, left, upper = canvases[0]
    else:
        if looks and top._tk_state != "withdrawn" and not top._tk_surface:
            top._tk_surface = Surface(top)
        surface, left, upper = top._tk_surface, 0, 0
    if not surface:
        return
    surface.open()
    surface.refresh()
    shown = {
        widget
        for other, _, _ in canvases
        if other
        for key, widget in other.widgets.items()
        if key > 0
    }
    old, surface.loose_items = surface.loose_items, {}
    known = {widget: key for key, widget in surface.widgets.items() if key < 0}
    for widget, look, x, y in looks:
        if widget not in shown and widget._tk_box:
            key = known.get(widget) or min(0, *surface.widgets, 0) - 1
            width, height = map(float, widget._tk_box[2:])
            center = (x - left + width // 2, y - upper + height // 2)
            item = replace(look, id=key, coords=center, size=(width, height))
            surface.widgets[key], surface.loose_items[key] = widget, item
            if old.get(key) != item:
                journal.draw(Put(surface.id, item))
    if gone := tuple(key for key in old if key not in surface.loose_items):
        journal.draw(Delete(surface.id, gone))


def _walk(widget: Misc, x: int, y: int) -> Iterator[tuple[Misc, int, int]]:
    """Each widget on show, with its top left corner in the window."""
    yield widget, x, y
    for child in widget._tk_managed:
        if child._tk_box:
            yield from _walk(child, x + child._tk_box[0], y + child._tk_box[1])
    if isinstance(widget, Canvas):
        yield from _walk_items(widget, x, y)


def _walk_items(canvas: Canvas, x: int, y: int) -> Iterator[tuple[Misc, int, int]]:
    for shape in canvas._tk_drawing.embedded.values():
        if shape.item.type != "window":
            continue
        canvas._tk_drawing.change(shape)
        inside = canvas.tk.widgets.get(shape.style.options.get("window", ""))
        if inside is not None and not shape.item.hidden:
            left, top, right, bottom = regions.bbox(shape.item)
            layout.arrange(inside, (left, top, right - left, bottom - top))
            yield from _walk(inside, x + left, y + top)
