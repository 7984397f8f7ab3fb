"""Compares a picture with the solution's, by what each shows."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, pairwise, product
from typing import NamedTuple

from msgspec.structs import replace

from autograder.checks.failure import CheckFailed, wrong
from autograder.checks.pictures import geometry, joining, stacking
from autograder.checks.pictures.colours import tell_colour
from autograder.checks.pictures.figures import Figure
from autograder.checks.pictures.picture import Picture
from autograder.model.scene import Window

_STRAY_POINTS = 10  # as many as this only mark clicks, unless the solution draws Points too
# These keep a huge picture quick. Past them, an order is taken to be right.
_MOST_PAIRS = 200_000
_MOST_PAINTINGS = 200


class Focus(NamedTuple):
    """The part of a picture that is judged."""

    demanded: set[int]  # ids of the solution's items
    may_be_extra: set[int]  # ids of the student's items
    gone: Window  # the solution's items that must no longer be seen
    has_background: bool


def compare(
    mine: Window,
    wanted: Window,
    tolerance: float,
    allow_extra: bool,
    hint: str,
    focus: Focus | None = None,
) -> None:
    """Raise CheckFailed at the first difference that a person could see.

    In a window of another size, the solution's picture may be as it is, or stretched to fit.
    """
    if focus is None:
        ids = [{item.id for item in window.items.values()} for window in (wanted, mine)]
        focus = Focus(ids[0], ids[1], gone=replace(wanted, items={}), has_background=True)
    if allow_extra:
        focus = focus._replace(may_be_extra=set())
    drawn = _Drawing(mine, tolerance)
    versions = [(_Drawing(wanted, tolerance), focus)]
    if (mine.width, mine.height) != (wanted.width, wanted.height):
        stretched = _Drawing(_stretch(wanted, mine), tolerance)
        versions.append((stretched, focus._replace(gone=_stretch(focus.gone, mine))))
        versions.sort(key=lambda pair: sum(not drawn.twin(figure) for figure in pair[0].figures))
    failures = []
    for model, its_focus in versions:
        failure = _difference(drawn, model, its_focus, hint)
        if failure is None:
            return
        failures.append(failure)
    raise failures[0]


def _stretch(window: Window, to_fit: Window) -> Window:
    scale = to_fit.width / max(1, window.width), to_fit.height / max(1, window.height)
    items = {}
    for key, item in window.items.items():
        coords = tuple(value * scale[at % 2] for at, value in enumerate(item.coords))
        items[key] = replace(item, coords=coords)
    return replace(window, width=to_fit.width, height=to_fit.height, items=items)


class _Drawing(Picture):
    """A picture that can be asked whether it has a figure of another picture."""

    def __init__(self, window: Window, tolerance: float) -> None:
        super().__init__(window)
        self.tolerance = tolerance
        self._cell = 8 * max(1, tolerance)
        self._exact = {(_key(figure), figure.points): figure for figure in self.figures}
        self._by_place: dict[tuple[int, ...], list[Figure]] = defaultdict(list)
        for figure in self.figures[::-1]:
            box = geometry.box_around(figure.points)
            self._by_place[tuple(int(side // self._cell) for side in box)].append(figure)

    def same_form(self, other: Figure) -> Iterator[Figure]:
        """The figures of that form in that place, whatever their colours."""
        box, slack = geometry.box_around(other.points), self.tolerance
        cells = [{int((side + way) // self._cell) for way in (-slack, slack)} for side in box]
        for cell in product(*cells):
            for figure in self._by_place.get(cell, ()):
                if figure.kind == other.kind and figure.offset(other) <= self.tolerance:
                    yield figure

    def twin(self, other: Figure) -> Figure | None:
        """A figure that looks the same, in the same place. One in sight, if there is one."""
        key = _key(other)
        if (key, other.points) in self._exact:
            return self._exact[key, other.points]
        hidden = None
        for figure in self.same_form(other):
            if _key(figure) == key:
                if not self.cover(figure):
                    return figure
                hidden = figure
        return hidden

    def pieces(self, other: Figure, usable: Callable[[Figure], bool]) -> list[Figure]:
        """The figures that draw the other between them, or none if they do not."""
        twin = self.twin(other)
        if twin:
            return [twin]
        if other.kind not in ("line", "polygon") or other.item.arrow != "none":
            return []
        pieces = []
        if other.is_solid:
            fills = (it for it in self.same_form(other) if it.fill == other.fill and usable(it))
            pieces = list(islice(fills, 1))
            if not pieces:
                return []
        for edge in other.edges:
            trace = self.trace(
                edge, self.tolerance, lambda it: _pen(it) == _pen(other) and usable(it)
            )
            if trace is None:
                return []
            pieces += trace.pieces
        return pieces

    def is_scenery(self, figure: Figure) -> bool:
        """Whether the picture would look the same without it, given the right background."""
        return self.is_backdrop(figure) or not self.can_see(figure)


def _difference(drawn: _Drawing, model: _Drawing, focus: Focus, hint: str) -> CheckFailed | None:
    @cache
    def belongs(figure: Figure) -> bool:
        """Whether the solution's picture has all that this figure of the student's draws."""
        return bool(model.pieces(figure, lambda _: True)) or _is_filling(figure, model)

    partners = {}
    for figure in model.figures:
        pieces = drawn.pieces(figure, belongs)
        if pieces:
            partners[figure] = pieces
        elif figure.item.id in focus.demanded and not model.is_scenery(figure):
            return _unmatched(figure, drawn, belongs, hint)
    for figure in Picture(focus.gone).figures:
        left = drawn.twin(figure)
        if left and not drawn.is_scenery(left) and not belongs(left):
            message, marks = f"I expected {left} to be gone.", [wrong(left, "still here")]
            return CheckFailed("Shape still there", message, hint, marks, left.line)
    # A poor try at a shape that another check demands is paid for there.
    elsewhere = [figure for figure in model.figures if figure.item.id not in focus.demanded]
    excused = {own for figure in elsewhere for own in drawn.same_form(figure)}
    has_strays = not model.of_kind("point") and len(drawn.of_kind("point")) <= _STRAY_POINTS
    for figure in drawn.figures:
        is_stray = has_strays and figure.kind == "point"
        if figure.item.id not in focus.may_be_extra or is_stray or figure in excused:
            continue
        if not (belongs(figure) or drawn.is_scenery(figure)):
            message, marks = f"I did not expect {figure}.", [wrong(figure, "extra")]
            return CheckFailed("Extra shape", message, hint, marks, figure.line)
    if focus.has_background and drawn.background != model.background:
        right, seen = tell_colour(model.background), tell_colour(drawn.background)
        message = f"I expected the background to be {right}, not {seen}."
        return CheckFailed("Wrong background", message, hint)
    return _wrong_order(partners, drawn, model, focus)


def _is_filling(figure: Figure, model: _Drawing) -> bool:
    """Whether it is the inside of one of the solution's polygons, with no outline of its own."""
    if figure.kind != "polygon" or not figure.fill or _pen(figure) != (figure.fill, 1):
        return False
    return any(other.fill == figure.fill for other in model.same_form(figure))


def _pen(figure: Figure) -> tuple[str | None, int]:
    """The colour and width of its edge. With no outline, that is the edge of its fill."""
    return figure.outline or figure.fill, max(1, round(figure.line_width))


def _look(figure: Figure) -> dict[str, object]:
    """All but its place, by the words that a failure uses."""
    item = figure.item
    look: dict[str, object] = {"kind": figure.kind}
    if figure.kind in ("line", "point", "text"):
        look["colour"] = figure.fill
    else:
        look["fill"], look["outline"] = figure.fill, _pen(figure)[0]
    if figure.kind == "text":
        look["words"] = repr(item.text.strip())
        look["font"] = item.font and f"{item.font.family} {item.font.size}"
        look["bold and italic"] = item.font and (item.font.bold, item.font.italic)
    else:
        look["line width"] = _pen(figure)[1]
        look["number of arrowheads"] = {"none": 0, "both": 2}.get(item.arrow, 1)
        look["size"], look["angles"] = item.size, (item.start, item.extent)
    return look


def _key(figure: Figure) -> tuple[object, ...]:
    return tuple(_look(figure).values())


def _unmatched(
    wanted: Figure, drawn: _Drawing, belongs: Callable[[Figure], bool], hint: str
) -> CheckFailed:
    message, marks = f"I expected {wanted}.", wanted.expected_marks("expected")
    kin = joining.polygons(drawn) if wanted.kind == "polygon" else drawn.of_kind(wanted.kind)
    kin.sort(key=lambda figure: geometry.largest_difference(figure.box, wanted.box))
    # One that is right for another place is not offered as a poor try at this one.
    tries = (it for it in kin if not belongs(it) or wanted.offset(it) <= drawn.tolerance)
    spare = list(islice(tries, 20))
    if not spare:
        return CheckFailed("Shape missing", f"{message} It is missing.", hint, marks, lacks="shape")
    nearest = min(spare, key=wanted.offset)
    marks.append(wrong(nearest, "yours"))
    offset, look, own = wanted.offset(nearest), _look(wanted), _look(nearest)
    differing = [what for what in look if look[what] != own[what]]
    if offset > drawn.tolerance or not differing:
        how = f"{offset:.3g} pixels out"
        if len(nearest.points) != len(wanted.points):
            how = f"{len(nearest.points)} corners"
        message += f" The nearest is {nearest}: {how}."
        return CheckFailed("Shape out of place", message, hint, marks, nearest.line)
    what = differing[0]
    right, seen = _tell(what, look[what]), _tell(what, own[what])
    message += f" Its {what} should be {right}, but is {seen}."
    return CheckFailed(f"Wrong {what}", message, hint, marks, nearest.line)


def _tell(what: str, value: object) -> str:
    if value and what in ("colour", "fill", "outline"):
        return tell_colour(str(value))
    return str(value or "none")


def _wrong_order(
    partners: dict[Figure, list[Figure]], drawn: _Drawing, model: _Drawing, focus: Focus
) -> CheckFailed | None:
    back = {figure: min(piece.layer for piece in pieces) for figure, pieces in partners.items()}
    front = {figure: max(piece.layer for piece in pieces) for figure, pieces in partners.items()}
    if all(back[lower] <= back[upper] for lower, upper in pairwise(partners)):
        return None
    swapped = (
        (lower, upper)
        for lower, upper in islice(_neighbours(list(partners)), _MOST_PAIRS)
        if back[lower] > front[upper]
        and upper.item.id in focus.demanded
        and stacking.order_may_show(lower, upper, drawn.tolerance)
        and model.can_see(upper)
    )
    for lower, upper in islice(swapped, _MOST_PAINTINGS):
        if stacking.order_shows(lower.item, upper.item, model.window, drawn.tolerance):
            message = f"I expected {upper} to be on top of {lower}."
            buried, hint = partners[upper][0], "A shape covers those drawn before it."
            return CheckFailed(
                "Wrong order", message, hint, [wrong(buried, "covered")], buried.line
            )
    return None


def _neighbours(figures: list[Figure]) -> Iterator[tuple[Figure, Figure]]:
    """The pairs that may overlap, each with the one behind first."""
    behind: geometry.Grid[Figure] = geometry.Grid()
    for upper in figures:
        box = stacking.ink_box(upper)
        for lower in behind.near(box):
            yield lower, upper
        behind.add(box, upper)
