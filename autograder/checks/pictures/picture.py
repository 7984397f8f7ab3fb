"""The figures in one window: which of them can be seen, and what their edges draw together."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from autograder.checks.pictures import geometry
from autograder.checks.pictures.figures import Figure, figure_of, leaves_ink, with_article
from autograder.checks.pictures.geometry import Edge, Grid
from autograder.model.scene import Window

_MOST_COVERS = 100  # only the largest filled shapes are tried, so that huge pictures stay quick
_GAP = 1.5  # pixels between two pieces that still look like one line


@dataclass
class Trace:
    """The pieces that draw an edge, and whether they go on past its start and its end."""

    pieces: list[Figure]
    passes_start: bool
    passes_end: bool


class Picture:
    def __init__(self, window: Window, stretch: float = 1) -> None:
        """`stretch` is the height over the width of a square in the program's own coordinates."""
        self.window, self.stretch = window, stretch
        self._covers: dict[Figure, Figure | None] = {}

    @cached_property
    def figures(self) -> list[Figure]:
        """From back to front. Something drawn twice in one place is there once."""
        latest = {}
        for layer, item in enumerate(self.window.items.values()):
            if leaves_ink(item) and math.isfinite(sum(item.coords)):
                latest[replace(item, id=0, line=0, tags=())] = figure_of(item, layer)
        return sorted(latest.values(), key=lambda figure: figure.layer)

    def of_kind(self, *kinds: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.kind in kinds]

    @cached_property
    def _solids(self) -> list[Figure]:
        """The largest filled shapes, from front to back."""
        solids = largest_first([figure for figure in self.figures[::-1] if figure.is_solid])
        return sorted(solids[:_MOST_COVERS], key=lambda figure: -figure.layer)

    @cached_property
    def _spans(self) -> list[tuple[Figure, float, float]]:
        """Each solid, with how far left and right it could hide anything."""
        boxes = [geometry.widen(solid.box, 1 + solid.line_width) for solid in self._solids]
        return [(solid, box[0], box[2]) for solid, box in zip(self._solids, boxes, strict=True)]

    def cover(self, figure: Figure) -> Figure | None:
        """A filled shape in front of this figure that hides all of it."""
        if figure not in self._covers:
            self._covers[figure] = self._find_cover(figure)
        return self._covers[figure]

    def _find_cover(self, figure: Figure) -> Figure | None:
        if figure.kind == "window":
            return None  # Tk keeps text boxes in front of every shape
        left = figure.box[0]
        for solid, solids_left, solids_right in self._spans:
            if solid.layer <= figure.layer:
                break
            if not solids_left <= left <= solids_right:
                continue
            if solid.contains(figure, 0.5 + (solid.line_width - figure.line_width) / 2):
                return solid
        return None

    def tell_hidden(self, figure: Figure) -> str:
        """Words on what hides this figure, or "" if nothing does."""
        cover = self.cover(figure)
        if cover is None:
            return ""
        return f"is hidden under {with_article(cover.noun)} that was drawn after it"

    def is_outside(self, figure: Figure) -> bool:
        whole = (0, 0, self.window.width, self.window.height)
        return not geometry.boxes_meet(geometry.widen(whole, figure.line_width), figure.box)

    def can_see(self, figure: Figure) -> bool:
        return not self.is_outside(figure) and not self.cover(figure)

    def colour_of(self, figure: Figure) -> str:
        """Its fill. For a shape with none, the colour that shows through it."""
        if figure.fill:
            return figure.fill
        for solid in self._solids:
            if solid.fill and solid.contains(figure, 1):
                return solid.fill
        return self.window.background

    def is_backdrop(self, figure: Figure) -> bool:
        """Whether it is a filled rectangle over the whole window."""
        whole = geometry.widen((0, 0, self.window.width, self.window.height), -2)
        return figure.is_solid and geometry.box_contains(figure.box, whole) and figure.is_rectangle

    @property
    def background(self) -> str:
        backdrops = (solid.fill for solid in self._solids if self.is_backdrop(solid))
        return next(backdrops, None) or self.window.background

    @cached_property
    def _edges(self) -> Grid[tuple[Edge, Figure]]:
        grid: Grid[tuple[Edge, Figure]] = Grid()
        for figure in self.of_kind("line", "polygon"):
            for edge in figure.edges:
                grid.add(geometry.box_around(edge), (edge, figure))
        return grid

    def trace(
        self, path: Edge, tolerance: float, accepts: Callable[[Figure], bool] | None = None
    ) -> Trace | None:
        """How Lines and the sides of shapes draw this edge. None if they leave a gap."""
        (x1, y1), (x2, y2) = path
        length = math.dist(*path)
        # A tolerance holds across and down, so it reaches further on a slope.
        slack = tolerance * (abs(x2 - x1) + abs(y2 - y1)) / (length or 1) + 1e-6
        stretches = []
        for edge, figure in self._edges.near(geometry.widen(geometry.box_around(path), slack + 2)):
            stretch = geometry.stretch_along(path, edge, slack)
            if stretch and not self.cover(figure) and (accepts is None or accepts(figure)):
                stretches.append((stretch, figure))
        if not stretches:
            return None
        stretches.sort(key=lambda found: found[0])
        first = reach = stretches[0][0][0]
        pieces = []
        for (begin, end), figure in stretches:
            if begin > reach + _GAP:
                break
            reach = max(reach, end)
            if end > slack and begin < length - slack:
                pieces.append(figure)
        if not pieces or first > slack or reach < length - slack:
            return None
        return Trace(pieces, first < -slack, reach > length + slack)

    def traced(self, wanted: Figure, tolerance: float) -> Figure | None:
        """The wanted line or polygon, if Lines and the sides of shapes draw it between them."""
        traces = []
        for edge in wanted.edges:
            trace = self.trace(edge, tolerance)
            if trace is None:
                return None
            traces.append(trace)
        if wanted.kind == "line" and (traces[0].passes_start or traces[0].passes_end):
            return None
        # A door's side may end on a longer wall. One that goes through the wall is too long.
        for before, after in zip(traces, traces[1:] + traces[:1], strict=True):
            if before.passes_end and after.passes_start:
                return None
        top = max((piece for trace in traces for piece in trace.pieces), key=lambda it: it.layer)
        colour = top.outline or top.fill
        if wanted.kind == "line":
            return Figure("line", wanted.points, top.item, top.layer, fill=colour)
        return Figure("polygon", wanted.points, top.item, top.layer, outline=colour)


def largest_first(figures: list[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: -(figure.width + 1) * (figure.height + 1))
