"""tkinter.Canvas."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from autograder.model.scene import Box, Item, ItemType
from autograder.screen.journal import journal, printable, unsupported
from autograder.screen.tk import layout, regions, tcl
from autograder.screen.tk.arguments import NUMBERS, coordinates, distances, item_options
from autograder.screen.tk.bindings import Bindings, Event, EventType, Pattern
from autograder.screen.tk.bitmap import bitmap_named, bitmaps
from autograder.screen.tk.child import Widget
from autograder.screen.tk.drawing import Drawing, Refresh, Shape
from autograder.screen.tk.styles import PLAIN, Style
from autograder.screen.tk.surface import Surface
from autograder.screen.tk.table import TABLE
from autograder.screen.tk.tcl import TclError


def _creator(kind: ItemType) -> Callable[..., int]:
    plain = PLAIN[kind]
    is_embedded = kind in ("image", "window")

    def create(self: "Canvas", *values: Any, **given: Any) -> int:
        if self._tk_destroyed:
            self._tk_require()
        journal.count_call()
        has_options = values and isinstance(values[-1], dict)
        if has_options:
            values, given = values[:-1], tcl.merged(values[-1], given)
        if not NUMBERS.issuperset(map(type, values)):
            values = tuple(tcl.flatten(values))
        if not values and not has_options:
            raise IndexError("tuple index out of range")
        settings, tags = item_options(given)
        if not values and not settings:
            raise TclError(f'wrong # args: should be "{self._w} create {kind} coords ?arg ...?"')
        drawing = self._tk_drawing
        drawing.last_id += 1  # Tk spends an id even on an item that fails
        if len(values) > 2 and (is_embedded or kind == "text"):
            raise TclError(f'unknown option "{tcl.text(values[2])}"')
        if not values and kind == "polygon":  # Tk allows one with no points; an Item needs one
            values, settings = (0, 0), (*settings, "state", "hidden")
        coords = coordinates(kind, values)
        style, error = plain.changed(settings)
        if error:
            raise error
        if is_embedded:
            self._tk_check_embedded(style)
        return drawing.add(style, coords, tags or ())

    create.__name__ = f"create_{kind}"
    return create


class Canvas(Widget):
    _tk_class = "Canvas"
    _tk_keeps_good_options = True

    def __init__(self, master: Any = None, cnf: Any = None, **keywords: Any) -> None:
        self._tk_surface = Surface(self)
        self._tk_drawing = Drawing(self._tk_surface, self._tk_embedded_look)
        self._tk_item_bindings: dict[int | str, Bindings] = defaultdict(Bindings)
        self._tk_under_pointer: Shape | None = None
        self._tk_has_widgets = False
        Widget.__init__(self, master, cnf, **keywords)

    def _tk_surface_size(self) -> tuple[int, int]:
        return self._tk_pixels("width"), self._tk_pixels("height")

    def _tk_own_size(self) -> tuple[int, int]:
        width, height = self._tk_surface_size()
        return width + 2 * self._tk_border(), height + 2 * self._tk_border()

    def _tk_edit(self) -> Drawing:
        if self._tk_destroyed:
            self._tk_require()
        journal.count_call()
        if self._tk_has_widgets:
            self.winfo_toplevel()._tk_lay_out_later()
        return self._tk_drawing

    def _tk_matches(self, tag_or_id: Any) -> list[Shape]:
        self._tk_require()
        return self._tk_drawing.stacked(tag_or_id)

    # Making and changing items

    create_line = _creator("line")
    create_rectangle = _creator("rectangle")
    create_oval = _creator("oval")
    create_arc = _creator("arc")
    create_polygon = _creator("polygon")
    create_text = _creator("text")
    create_image = _creator("image")
    create_window = _creator("window")

    def _create(self, itemType: str, args: Any, kw: dict[str, Any]) -> Any:
        """Private to tkinter, but some copies of graphics.py call it."""
        return getattr(Canvas, f"create_{itemType}")(self, *args, **kw)

    def _tk_check_embedded(self, style: Style) -> None:
        if image := style.options.get("image"):
            bitmap_named(image)
        if path := style.options.get("window"):
            if path not in self.tk.widgets:
                raise TclError(f'bad window path name "{path}"')
            self.winfo_toplevel()._tk_lay_out_later()
            # A lone control is shown by its item; only a panel must be laid out when it moves.
            self._tk_has_widgets |= len(self.tk.widgets[path]._tk_managed) > 1

    def _tk_embedded_look(self, item_id: int, style: Style) -> Item:
        if bitmap := bitmaps.get(style.options.get("image", "")):
            key = bitmap.show(Refresh(self._tk_drawing, item_id))
            return replace(style.look, image=key, size=(float(bitmap.width), float(bitmap.height)))
        widget = self.tk.widgets.get(style.options.get("window", ""))
        if widget is None:
            return style.look
        width, height = layout.wanted_size(widget)
        width, height = (
            tcl.pixels(style.get("width")) or width,
            tcl.pixels(style.get("height")) or height,
        )
        while len(widget._tk_managed) == 1:
            widget = widget._tk_managed[0]
        self._tk_drawing.surface.widgets[item_id] = widget
        look = widget._tk_look() or replace(
            style.look, widget="label", fill=widget._tk_colour("background")
        )
        size = (float(width), float(height))
        return replace(look, anchor=style.look.anchor, hidden=style.look.hidden, size=size)

    def itemconfigure(self, tagOrId: Any, cnf: Any = None, **keywords: Any) -> Any:
        if isinstance(cnf, str):
            return (cnf, "", "", "", self.itemcget(tagOrId, cnf))
        if cnf is None and not keywords:
            names = TABLE.defaults.get(Canvas.type(self, tagOrId) or "", ())
            return {name: Canvas.itemconfigure(self, tagOrId, name) for name in names}
        drawing = self._tk_edit()
        settings, tags = item_options(tcl.merged(cnf, keywords))
        for shape in drawing.stacked(tagOrId):
            style, error = shape.style.changed(settings)
            if shape.item.id in drawing.embedded:
                self._tk_check_embedded(style)
            if style is not shape.style or tags is not None:
                drawing.change(shape, style, tags=None if error else tags)
            if error:
                raise error
        return None

    itemconfig = itemconfigure

    def itemcget(self, tagOrId: Any, option: str) -> str:
        for shape in self._tk_matches(tagOrId):
            if option in ("tag", "tags"):
                return tcl.text(shape.item.tags)
            return shape.style.reported(option)
        return ""

    def coords(self, tagOrId: Any, *values: Any) -> list[float]:
        flat = tcl.flatten(values)
        for shape in self._tk_matches(tagOrId):
            if not flat:
                return list(shape.current().coords)
            self._tk_edit().change(shape, coords=coordinates(shape.item.type, flat))
            break
        return []

    def move(self, *arguments: Any) -> None:
        drawing = self._tk_edit()
        if (
            len(arguments) != 3
            or arguments[0] is None
            or arguments[1] is None
            or arguments[2] is None
        ):
            raise TclError(f'wrong # args: should be "{self._w} move tagOrId xAmount yAmount"')
        which, dx, dy = arguments
        if type(dx) in NUMBERS and type(dy) in NUMBERS and abs(dx) + abs(dy) < tcl.FARTHEST:
            drawing.move(which, dx + 0.0, dy + 0.0)  # every frame of an animation comes here
        else:
            drawing.move(which, *distances((dx, dy)))

    def moveto(self, tagOrId: Any, x: Any = "", y: Any = "") -> None:
        for shape in self._tk_matches(tagOrId)[:1]:
            left, top, _, _ = regions.bbox(shape.current())
            dx = 0.0 if x == "" else tcl.distance(x) - left
            self._tk_edit().move(tagOrId, dx, 0.0 if y == "" else tcl.distance(y) - top)

    def scale(self, tagOrId: Any, x: Any, y: Any, xScale: Any, yScale: Any) -> None:
        drawing = self._tk_edit()
        origin, factors = distances((x, y)), (tcl.real(xScale), tcl.real(yScale))
        if not all(factors):
            raise TclError("scale factor cannot be zero")
        for shape in drawing.stacked(tagOrId):
            item = shape.current()
            scaled = [
                origin[at & 1] + factors[at & 1] * (value - origin[at & 1])
                for at, value in enumerate(item.coords)
            ]
            drawing.change(shape, coords=coordinates(item.type, scaled))

    def delete(self, *tagsOrIds: Any) -> None:
        drawing = self._tk_edit()
        drawing.delete(
            [shape for key in tagsOrIds if key is not None for shape in drawing.find(key)]
        )

    def tag_raise(self, tagOrId: Any = None, aboveThis: Any = None) -> None:
        drawing = self._tk_edit()
        if tagOrId is None:
            raise TclError(f'wrong # args: should be "{self._w} raise tagOrId ?aboveThis?"')
        place = len(drawing.shapes) if aboveThis is None else self._tk_level(aboveThis, -1) + 1
        drawing.restack(drawing.stacked(tagOrId), place)

    def tag_lower(self, tagOrId: Any = None, belowThis: Any = None) -> None:
        drawing = self._tk_edit()
        if tagOrId is None:
            raise TclError(f'wrong # args: should be "{self._w} lower tagOrId ?belowThis?"')
        drawing.restack(
            drawing.stacked(tagOrId), 0 if belowThis is None else self._tk_level(belowThis, 0)
        )

    lift = tkraise = tag_raise  # type: ignore[assignment]
    lower = tag_lower  # type: ignore[assignment]

    def _tk_level(self, tag_or_id: Any, which: int) -> int:
        if not (found := self._tk_matches(tag_or_id)):
            raise TclError(f'tagOrId "{tcl.text(tag_or_id)}" doesn\'t match any items')
        return list(self._tk_drawing.shapes).index(found[which].item.id)

    # Tags

    def gettags(self, tagOrId: Any) -> tuple[str, ...]:
        for shape in self._tk_matches(tagOrId):
            return shape.item.tags + ("current",) * (shape is self._tk_under_pointer)
        return ()

    def addtag_withtag(self, newtag: Any, tagOrId: Any) -> None:
        drawing, tag = self._tk_edit(), printable(tcl.text(newtag))
        for shape in drawing.stacked(tagOrId):
            if tag not in shape.item.tags:
                drawing.change(shape, tags=(*shape.item.tags, tag))

    def addtag_all(self, newtag: Any) -> None:
        self.addtag_withtag(newtag, "all")

    def dtag(self, tagOrId: Any, tagToDelete: Any = None) -> None:
        drawing, tag = self._tk_edit(), tcl.text(tagOrId if tagToDelete is None else tagToDelete)
        for shape in drawing.stacked(tagOrId):
            drawing.change(shape, tags=tuple(other for other in shape.item.tags if other != tag))

    # Looking

    def _tk_visible(self, tag_or_id: Any = "all") -> list[Item]:
        return [shape.current() for shape in self._tk_matches(tag_or_id) if not shape.item.hidden]

    def bbox(self, *tagsOrIds: Any) -> regions.IntBox | None:
        boxes = [regions.bbox(item) for key in tagsOrIds for item in self._tk_visible(key)]
        if not boxes:
            return None
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def find_withtag(self, tagOrId: Any) -> tuple[int, ...]:
        return tuple(shape.item.id for shape in self._tk_matches(tagOrId))

    def find_all(self) -> tuple[int, ...]:
        return self.find_withtag("all")

    def find_above(self, tagOrId: Any) -> tuple[int, ...]:
        return (
            self.find_all()[self._tk_level(tagOrId, -1) + 1 :][:1]
            if self._tk_matches(tagOrId)
            else ()
        )

    def find_below(self, tagOrId: Any) -> tuple[int, ...]:
        return (
            self.find_all()[: self._tk_level(tagOrId, 0)][-1:] if self._tk_matches(tagOrId) else ()
        )

    def _tk_find_in(self, test: Callable[[Item, Box], bool], corners: Any) -> tuple[int, ...]:
        left, top, right, bottom = coordinates("rectangle", corners)
        area = (left, top, right, bottom)
        near = (item for item in self._tk_visible() if regions.is_near(item, area))
        return tuple(item.id for item in near if test(item, area))

    def find_overlapping(self, x1: Any, y1: Any, x2: Any, y2: Any) -> tuple[int, ...]:
        return self._tk_find_in(regions.overlaps, (x1, y1, x2, y2))

    def find_enclosed(self, x1: Any, y1: Any, x2: Any, y2: Any) -> tuple[int, ...]:
        return self._tk_find_in(regions.is_inside, (x1, y1, x2, y2))

    def find_closest(self, x: Any, y: Any, halo: Any = None) -> tuple[int, ...]:
        x, y, halo = distances((x, y, halo or 0))
        gaps = {item.id: max(0, regions.distance(item, x, y) - halo) for item in self._tk_visible()}
        return (min(reversed(gaps), key=gaps.__getitem__),) if gaps else ()

    def canvasx(self, screenx: Any, gridspacing: Any = None) -> float:
        position, spacing = tcl.pixels(screenx), tcl.distance(gridspacing or 1)
        return tcl.nearest(position / spacing) * spacing

    canvasy = canvasx

    # Bindings of items

    def tag_bind(
        self, tagOrId: Any, sequence: Any = None, func: Any = None, add: Any = None
    ) -> Any:
        self._tk_require()
        return self._tk_item_bindings[self._tk_drawing.key(tagOrId)].bind(sequence, func, add)

    def focus(self, *tagOrId: Any) -> str:  # type: ignore[override]
        """On a canvas this is about text items: it does not take the keyboard."""
        if tagOrId:
            unsupported("giving a canvas item the focus")
        return ""

    def tag_unbind(self, tagOrId: Any, sequence: str, funcid: str | None = None) -> None:
        self._tk_item_bindings[self._tk_drawing.key(tagOrId)].unbind(sequence, funcid)

    def _tk_fire_items(self, pattern: Pattern, event: Event) -> None:
        if pattern.kind not in ("Motion", "ButtonPress", "ButtonRelease") or self._tk_destroyed:
            return
        if pattern.kind != "ButtonRelease":
            self._tk_drawing.pointer = (event.x, event.y)
        if not self._tk_item_bindings:
            return
        old = self._tk_under_pointer
        new = old if pattern.kind == "ButtonRelease" else self._tk_drawing.under_pointer()
        self._tk_under_pointer = new
        steps = [(old, Pattern("Leave")), (new, Pattern("Enter"))] if new is not old else []
        for shape, step in [*steps, (new, pattern)]:
            if shape and shape.item.id in self._tk_drawing.shapes:
                event.type = EventType[step.kind]
                keys: list[int | str] = ["all", *shape.item.tags, shape.item.id]
                for table in filter(None, map(self._tk_item_bindings.get, keys)):
                    for handler in table.matching(step):
                        self.tk.run(handler, event)
        event.type = EventType[pattern.kind]

    def type(self, tagOrId: Any) -> str | None:
        return next((shape.item.type for shape in self._tk_matches(tagOrId)), None)
