"""What a check sees of the student's windows."""

from collections.abc import Iterator

from autograder.checks.connection import Connection
from autograder.checks.pictures import history
from autograder.checks.pictures.figures import Figure, Shape, leaves_ink, shapes_in
from autograder.checks.pictures.geometry import Spot
from autograder.checks.pictures.matcher import Matcher
from autograder.checks.pictures.picture import Picture
from autograder.model.recording import Recording
from autograder.model.scene import Item, Scene, Window
from autograder.runner.values import Remote


class View:
    """What a window shows. It follows the program, and can be passed to the student's functions.

    Example:
        window = student.window(300, 200)
        student.draw_sun(window)
        expect(window).to_show(circle(fill="yellow"))
    """

    def __init__(self, connection: Connection, window_id: int, frame: Window | None = None) -> None:
        self._connection, self.id, self._frame = connection, window_id, frame
        self.remote: Remote | None = None

    def __repr__(self) -> str:
        return "window"

    def __deepcopy__(self, memo: object) -> "View":
        return self

    @property
    def _window(self) -> Window:
        window = self._frame or self._connection.scene.windows.get(self.id)
        return window or Window(self.id, "", 0, 0, "#000000", closed=True)

    @property
    def width(self) -> int:
        """In pixels, as in `middle = window.width / 2`."""
        return self._window.width

    @property
    def height(self) -> int:
        """In pixels, as in `ground = window.height - 20`."""
        return self._window.height

    @property
    def title(self) -> str:
        """The words in its title bar, as in `assert "House" in window.title`."""
        return self._window.title

    @property
    def background(self) -> str:
        """Its colour, as in `expect(window.background, "the sky").to_equal("#0000ff")`."""
        return self._window.background

    @property
    def closed(self) -> bool:
        """Whether it has been closed, as in `assert window.closed`. It keeps its last look."""
        return self._window.closed

    @property
    def items(self) -> list[Item]:
        """Everything that leaves ink, from bottom to top, as in `top = window.items[-1]`."""
        return [item for item in self._window.items.values() if leaves_ink(item)]

    @property
    def texts(self) -> list[Item]:
        """The items that are texts, as in `[item.text for item in window.texts]`."""
        return [item for item in self.items if item.type == "text"]

    @property
    def text_boxes(self) -> list[Item]:
        """The Entry boxes, as in `run.fill(window.text_boxes[0], "12")`."""
        return [item for item in self.items if item.widget == "entry"]

    def at(self, across: float, down: float) -> tuple[int, int]:
        """The pixel at these shares of the width and height, measured from the top left.

        It is the same place in the picture whatever the window's size or `setCoords`.

        Example:
            run.click(window.at(0.25, 0.9))
        """
        return round(across * self.width), round(down * self.height)

    def own_coordinates(self, pixel: Spot) -> Spot:
        """What the program calls this pixel, after any `setCoords`. `getMouse` gives the same.

        Example:
            (x1, y1), (x2, y2) = map(window.own_coordinates, clicks)
            expect(run).to_report(abs(x2 - x1) * abs(y2 - y1))
        """
        left, top, across, down = self._connection.coordinates(self.id)
        return left + pixel[0] * across, top + pixel[1] * down

    def find(self, matcher: Matcher) -> list[Figure]:
        """All that a matcher matches, largest first, as in `rings = window.find(circle())`."""
        return list(matcher.find(self.picture()))

    def shapes(self, kind: str) -> list[Shape]:
        """The graphics_ext shapes of a kind, bottom to top, as in `window.shapes("Frog")`."""
        return shapes_in(self._window, kind)

    def texts_since(self, moment: int) -> list[str]:
        """The words of each text drawn or set after a moment, even if they are gone again.

        Example:
            before = student.moment
            run.click(door)
            assert window.texts_since(before)
        """
        return history.texts_since(self._connection.recording, self.id, moment)

    def moves(self, shape: Figure | Shape | Item, since: int = 0) -> list[history.Movement]:
        """Each move of a shape after a moment, with its `dx`, `dy`, `moment`, `time` and `line`.

        Example:
            ball = expect(window).to_show(circle())
            run.wait(5)
            assert any(move.dx < 0 for move in window.moves(ball))
        """
        if isinstance(shape, Shape):
            shape = next(iter(shape.parts.values()))
        elif isinstance(shape, Figure):
            shape = shape.item
        moves = history.moves_of(self._connection.recording, self.id, shape.id)
        return [move for move in moves if move.moment > since]

    def frames(self, since: int = 0) -> Iterator[tuple[int, float, "View"]]:
        """The moment, time and view of each screen update. Read each view before the next.

        Example:
            blinked = any(view.find(text("go")) for _, _, view in window.frames())
        """
        for moment, scene in self._connection.recording.frames():
            if moment > since and (window := scene.windows.get(self.id)):
                yield moment, scene.time, View(self._connection, self.id, window)

    # Checks seldom need the rest.

    def still(self) -> Recording:
        """A recording that shows only this window, as it is now."""
        pictures = self._connection.scene.pictures
        return Recording.still(Scene(windows={self.id: self._window}, pictures=pictures))

    def picture(self) -> Picture:
        _, _, across, down = self._connection.coordinates(self.id)
        return Picture(self._window, abs(across / down) if down else 1)
