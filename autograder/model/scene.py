"""What a window shows at one moment, in Tk's terms and in pixels."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Colour = Annotated[str, Meta(pattern=r"\A#[0-9a-f]{6}\Z")]
Box = tuple[float, float, float, float]
ItemType = Literal["line", "rectangle", "oval", "polygon", "arc", "text", "image", "window"]
Anchor = Literal["center", "n", "ne", "e", "se", "s", "sw", "w", "nw"]


class Font(Struct, frozen=True, array_like=True):
    family: str = "helvetica"
    size: int = 12  # points, or pixels when negative, as in Tk
    bold: bool = False
    italic: bool = False


class Item(Struct, frozen=True, omit_defaults=True, gc=False):
    """One canvas item. A `window` item is a widget, such as a text box."""

    id: int
    type: ItemType
    coords: tuple[float, ...]
    fill: Colour | None = None  # also the colour of a line or text, and a widget's background
    outline: Colour | None = None  # also the colour of a widget's text
    width: float = 1.0
    text: str = ""
    font: Font | None = None
    anchor: Anchor = "center"
    justify: Literal["left", "center", "right"] = "left"
    wrap: float = 0.0  # pixels at which text wraps; 0 for never
    arrow: Literal["none", "first", "last", "both"] = "none"
    dash: tuple[int, ...] = ()
    smooth: bool = False
    start: float = 0.0
    extent: float = 90.0
    style: Literal["pieslice", "chord", "arc"] = "pieslice"
    image: str = ""  # a key of Scene.pictures
    widget: Literal["", "entry", "button", "label"] = ""
    size: tuple[float, float] = (0.0, 0.0)  # of an image or a widget
    hidden: bool = False
    tags: tuple[str, ...] = ()
    line: int = 0  # the line of the program's main file that drew it; 0 if none did

    def __post_init__(self) -> None:
        least = 2 if self.type in ("text", "image", "window", "polygon") else 4
        if len(self.coords) < least or len(self.coords) % 2:
            raise ValueError(f"a {self.type} cannot have {len(self.coords)} coordinates")

    @property
    def box(self) -> Box:
        """Left, top, right and bottom of the coordinates. Text counts as its anchor point."""
        if len(self.coords) == 4:  # most items, and nearly always in order
            left, top, right, bottom = self.coords
            if left <= right and top <= bottom:
                return left, top, right, bottom
        xs, ys = self.coords[::2], self.coords[1::2]
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def center(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


class Window(Struct):
    id: int
    title: str
    width: int
    height: int
    background: str
    items: dict[int, Item] = field(default_factory=dict)  # bottom to top
    closed: bool = False  # a closed window keeps its last look


class Scene(Struct):
    windows: dict[int, Window] = field(default_factory=dict)  # in the order opened
    pictures: dict[str, bytes] = field(default_factory=dict)  # PNG files
    time: float = 0.0
