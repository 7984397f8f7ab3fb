"""The items of one canvas, and the events that record each change to them."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from autograder.model.recording import Delete, Move, Put, Restack
from autograder.model.scene import Item
from autograder.screen.journal import journal, printable, unsupported
from autograder.screen.tk import fonts, regions, tcl
from autograder.screen.tk.styles import Style
from autograder.screen.tk.surface import Surface, open_surfaces


class Trail:
    """Moves of a set of items that have been recorded, but not yet added to their coordinates."""

    __slots__ = ("ids", "key", "moves")

    def __init__(self, key: int | str, ids: tuple[int, ...]) -> None:
        self.key, self.ids = key, ids
        self.moves: list[Move] = []


class Shape:
    __slots__ = ("applied", "item", "style", "trail")

    def __init__(self, item: Item, style: Style) -> None:
        self.item, self.style = item, style
        self.trail: Trail | None = None
        self.applied = 0  # how many of the trail's moves the item includes

    def current(self) -> Item:
        if self.trail and self.applied < len(self.trail.moves):
            coords = list(self.item.coords)
            places = range(0, len(coords), 2)
            # One by one, so that they round as they do in Tk.
            for move in self.trail.moves[self.applied :]:
                for at in places:
                    coords[at] += move.dx
                    coords[at + 1] += move.dy
            self.applied = len(self.trail.moves)
            self.item = replace(self.item, coords=tuple(coords))
        return self.item


class Refresh(Struct, frozen=True):
    """Deferred work: bring an item up to date with its image."""

    drawing: "Drawing"
    item_id: int

    def __call__(self, may_wait: bool) -> None:
        shape = self.drawing.embedded.get(self.item_id)
        if shape and self.drawing.surface.id in open_surfaces:
            self.drawing.change(shape)


class Drawing:
    def __init__(self, surface: Surface, look_of: Callable[[int, Style], Item]) -> None:
        self.surface = surface
        self.shapes: dict[int, Shape] = {}  # bottom to top
        self.embedded: dict[int, Shape] = {}  # those that show an image or a widget
        self.last_id = 0
        self.pointer: tuple[int, int] | None = None
        self._look_of = look_of
        self._tagged: dict[str, dict[int, Shape]] = {}
        self._trails: dict[int | str, Trail] = {}

    def key(self, tag_or_id: Any) -> int | str:
        if type(tag_or_id) is int:
            return tag_or_id
        tag = printable(tcl.text(tag_or_id))
        return int(tag) if tag.isdecimal() else tag

    def find(self, tag_or_id: Any) -> list[Shape]:
        """The matching items, in no set order."""
        key = self.key(tag_or_id)
        if isinstance(key, int):
            return [self.shapes[key]] if key in self.shapes else []
        if key == "all":
            return list(self.shapes.values())
        if key == "current":
            return list(filter(None, [self.under_pointer()]))
        if key in self._tagged:
            return list(self._tagged[key].values())
        if any(operator in key for operator in ("&&", "||", "^", "!")):
            unsupported(f"the tag expression {key}")
        return []

    def under_pointer(self) -> Shape | None:
        if self.pointer:
            x, y = self.pointer
            for shape in reversed(self.shapes.values()):
                item = shape.current()
                is_live = not item.hidden and shape.style.get("state") != "disabled"
                if (
                    is_live
                    and regions.is_near(item, (x, y, x, y))
                    and regions.distance(item, x, y) <= 1
                ):
                    return shape
        return None

    def stacked(self, tag_or_id: Any) -> list[Shape]:
        """The matching items, bottom to top."""
        found = self.find(tag_or_id)
        return (
            found if len(found) < 2 else list(filter(set(found).__contains__, self.shapes.values()))
        )

    def add(self, style: Style, coords: tuple[float, ...], tags: tuple[str, ...]) -> int:
        """Add the item whose id is `last_id`."""
        item_id, look = self.last_id, style.look
        is_embedded = look.type in ("image", "window")
        if is_embedded:
            look = self._look_of(item_id, style)
        item = replace(look, id=item_id, coords=coords, tags=tags, line=journal.line())
        self.shapes[item_id] = shape = Shape(item, style)
        if is_embedded:
            self.embedded[item_id] = shape
        if tags or self._trails:
            self._index(shape)
        journal.draw(Put(self.surface.id or self.surface.open(), item))
        return item_id

    def change(
        self,
        shape: Shape,
        style: Style | None = None,
        coords: tuple[float, ...] | None = None,
        tags: tuple[str, ...] | None = None,
    ) -> None:
        """Change an item. With nothing given, catch up with its image or widget."""
        old = shape.current()
        style = shape.style = style or shape.style
        look = self._look_of(old.id, style) if old.id in self.embedded else style.look
        tags = old.tags if tags is None else tags
        new = replace(look, id=old.id, coords=coords or old.coords, tags=tags, line=old.line)
        if new == old:
            return
        shape.item = new
        if tags != old.tags:
            self._unindex(old)
            self._index(shape)
        journal.draw(Put(self.surface.id, new))

    def refresh_font(self, name: str) -> None:
        for shape in self.shapes.values():
            style = shape.style
            if style.options.get("font") == name:
                self.change(shape, Style(replace(style.look, font=fonts.font(name)), style.options))

    def move(self, tag_or_id: Any, dx: float, dy: float) -> None:
        key = tag_or_id if type(tag_or_id) in (int, str) else self.key(tag_or_id)
        trail = self._trails.get(key) or self._start_trail(self.key(key))
        if trail.ids:
            move = Move(self.surface.id, trail.ids, dx, dy, journal.line())
            trail.moves.append(move)
            journal.draw(move)

    def _start_trail(self, key: int | str) -> Trail:
        shapes = self.find(key)
        trail = Trail(key, tuple([shape.item.id for shape in shapes]))
        for shape in shapes:
            shape.current()
            self._end_trail(shape)
            shape.trail, shape.applied = trail, 0
        if shapes and key != "current":
            self._trails[key] = trail
        return trail

    def _end_trail(self, shape: Shape) -> None:
        if shape.trail and self._trails.get(shape.trail.key) is shape.trail:
            del self._trails[shape.trail.key]

    def delete(self, shapes: Iterable[Shape]) -> None:
        ids = []
        for shape in shapes:
            item = shape.item
            if self.shapes.pop(item.id, None):
                ids.append(item.id)
                self.embedded.pop(item.id, None)
                self.surface.widgets.pop(item.id, None)
                self._end_trail(shape)
                self._unindex(item)
        if ids:
            journal.draw(Delete(self.surface.id, tuple(ids)))

    def restack(self, shapes: list[Shape], place: int) -> None:
        """Put the items where position `place` of the present order is."""
        order, ids = list(self.shapes), [shape.item.id for shape in shapes]
        moved = set(ids)
        lower = [key for key in order[:place] if key not in moved]
        upper = [key for key in order[place:] if key not in moved]
        if (new := lower + ids + upper) != order:
            self.shapes = {key: self.shapes[key] for key in new}
            journal.draw(Restack(self.surface.id, tuple(ids), upper[0] if upper else None))

    def _index(self, shape: Shape) -> None:
        self._trails.pop("all", None)
        for tag in shape.item.tags:
            self._tagged.setdefault(tag, {})[shape.item.id] = shape
            self._trails.pop(tag, None)

    def _unindex(self, item: Item) -> None:
        for tag in set(item.tags):
            self._trails.pop(tag, None)
            del self._tagged[tag][item.id]
            if not self._tagged[tag]:
                del self._tagged[tag]
