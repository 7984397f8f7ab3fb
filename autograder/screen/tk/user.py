"""What the person at the screen does, as the events that Tk would send."""

from msgspec.structs import replace

from autograder.model.recording import Click, Key, Put
from autograder.model.scene import Item
from autograder.screen.clock import clock
from autograder.screen.journal import journal, printable
from autograder.screen.tk import regions
from autograder.screen.tk.bindings import BUTTON_1, SHIFT, Pattern, character_of, keysym_of
from autograder.screen.tk.canvas import Canvas
from autograder.screen.tk.controls import Button, Entry
from autograder.screen.tk.surface import Surface
from autograder.screen.tk.widget import Misc

DOUBLE_CLICK_SECONDS = 0.5


class Pointer:
    widget: Misc | None = None
    position = (0, 0)  # in that widget
    clicks = 0  # in quick succession, without moving
    clicked_at = 0.0


pointer = Pointer()


def _widget_items(surface: Surface) -> dict[int, Item]:
    items = dict(surface.loose_items)
    if isinstance(surface.owner, Canvas):
        items |= {key: shape.current() for key, shape in surface.owner._tk_drawing.embedded.items()}
    return items


def _on_show(surface: Surface) -> dict[int, tuple[Misc, regions.IntBox]]:
    journal.catch_up()
    items = _widget_items(surface)
    return {
        key: (widget, regions.bbox(items[key]))
        for key, widget in surface.widgets.items()
        if key in items and not items[key].hidden and not widget._tk_destroyed
    }


def _widget_at(surface: Surface, x: int, y: int) -> tuple[Misc, int, int]:
    for widget, (left, top, right, bottom) in reversed(_on_show(surface).values()):
        if left <= x < right and top <= y < bottom:
            return widget, x - left, y - top
    return surface.owner, x, y


def _point_at(widget: Misc, x: int, y: int) -> None:
    old = pointer.widget
    if old is widget and pointer.position == (x, y):
        return
    pointer.widget, pointer.position, pointer.clicks = widget, (x, y), 0
    left, top = widget._tk_desktop_position()
    widget.tk.pointer = (left + x, top + y)
    if old is not widget:
        _send(old, Pattern("Leave"))
        _send(widget, Pattern("Enter"))
    _send(widget, Pattern("Motion"))


def _send(widget: Misc | None, pattern: Pattern) -> None:
    if widget is not None and not widget._tk_destroyed:
        widget._tk_fire(pattern, x=pointer.position[0], y=pointer.position[1])


def hover(surface: Surface, x: int, y: int) -> None:
    _point_at(*_widget_at(surface, x, y))


def click(surface: Surface, x: int, y: int, is_awaited: bool) -> None:
    journal.events.append(Click(clock.now, surface.id, x, y))
    widget, inner_x, inner_y = _widget_at(surface, x, y)
    _click(widget, inner_x, inner_y)
    # A script's click for getMouse must not be lost to a text box that happens to lie there.
    if is_awaited and widget is not surface.owner and not isinstance(widget, Button):
        _click(surface.owner, x, y)


def _click(widget: Misc, x: int, y: int) -> None:
    _point_at(widget, x, y)
    is_quick = clock.now - pointer.clicked_at < DOUBLE_CLICK_SECONDS
    pointer.clicks, pointer.clicked_at = pointer.clicks * is_quick + 1, clock.now
    _send(widget, Pattern("ButtonPress", "1", 0, pointer.clicks))
    _send(widget, Pattern("ButtonRelease", "1", BUTTON_1, pointer.clicks))


def press(surface: Surface, key: str) -> None:
    keysym, top = keysym_of(key), surface.owner.winfo_toplevel()
    journal.events.append(Key(clock.now, surface.id, printable(keysym)))
    modifiers = SHIFT if len(keysym) == 1 and keysym.isupper() else 0
    _send(top._tk_key_target(), Pattern("KeyPress", keysym, modifiers, after=top.tk.typed))
    top.tk.typed = top.tk.typed[-30:] + (character_of(keysym) or "\0")
    if keysym == "Tab" and not top._tk_destroyed:
        _focus_next(surface)
    _send(top._tk_key_target(), Pattern("KeyRelease", keysym, modifiers))


def _focus_next(surface: Surface) -> None:
    stops = [
        widget for widget, _ in _on_show(surface).values() if isinstance(widget, Entry | Button)
    ]
    if stops:
        focus = surface.owner.winfo_toplevel()._tk_key_target()
        at = next((at for at, widget in enumerate(stops) if widget is focus), -1)
        widget = stops[(at + 1) % len(stops)]
        widget.focus_set()
        if isinstance(widget, Entry):
            widget.selection_range(0, "end")
            widget.icursor("end")


def close(surface: Surface) -> None:
    top = surface.owner.winfo_toplevel()
    top.tk.run(top._tk_on_close if callable(top._tk_on_close) else top.destroy)


def fill(surface: Surface, item_id: int, text: str) -> None:
    box = surface.widgets.get(item_id)
    if not isinstance(box, Entry):
        raise LookupError(f"item {item_id} is not a text box")
    box._tk_write(text, len(text))
    _record_typing(surface, item_id, box)


def _record_typing(surface: Surface, item_id: int, box: Entry) -> None:
    """Record the text now, since the program may empty the box before the next screen update.

    It bypasses `journal.draw`, which would make that update cost virtual time.
    """
    item, look = _widget_items(surface).get(item_id), box._tk_look()
    if not item or not look or item.text == look.text:
        return
    journal.events.append(Put(surface.id, replace(item, text=look.text)))

    def record_if_emptied(may_wait: bool) -> None:
        now = _widget_items(surface).get(item_id)
        if now and now.text == item.text and not box._tk_destroyed:
            journal.events.append(Put(surface.id, now))

    journal.deferred[record_if_emptied] = None
