"""Makes a display for your functions, and reads the board off the screen."""

import copy
from contextlib import contextmanager

from autograder.checks import CheckFailed, expect

HEADINGS = {(-1, 0): "Up", (1, 0): "Down", (0, -1): "Left", (0, 1): "Right"}
PIECES = {"food", "body", *(f"head {direction}" for direction in HEADINGS.values())}


def game_of(size, snake, direction, food):
    score = len(snake) - 3
    return {
        "size": size,
        "snake": [*snake],
        "direction": direction,
        "food": [*food],
        "score": score,
    }


def make_display(student, size):
    window = student.make("GraphWin", "Snake", 600, 660, False)
    return student.make("screens.make_display", window, student.make("themes.usual_theme"), size)


def paint(display, game):
    """Show a game, so that a failure has a picture."""
    looks, (head, *rest) = display["looks"], game["snake"]
    pieces = dict.fromkeys(game["food"], looks["food"]) | dict.fromkeys(rest, looks["body"])
    display["grid"].show(pieces | {head: looks["head"][game["direction"]]})


@contextmanager
def unchanged(value, name, hint):
    """Demand that a list or dict is the same after the block as before it."""
    before = copy.deepcopy(value)
    yield
    if value != before:
        message = f"I expected {name} to stay as it was, but afterwards it was {value!r}."
        raise CheckFailed(f"Changes {name}", message, hint)


def expect_cells(value, what):
    expect(value, what).to_be_a(list)
    for cell in value:
        if not (isinstance(cell, tuple) and [type(part) for part in cell] == [int, int]):
            message = f"I expected only cells in {what}, but it holds {cell!r}."
            hint = "A cell is a tuple of two whole numbers, in round brackets: (row, column)."
            raise CheckFailed("Not a cell", message, hint)


class Board:
    """The last Grid that was drawn in a window."""

    def __init__(self, window):
        self.window = window
        parts = window.shapes("Grid")[-1].parts
        self.size = 1 + sum(name.startswith("row") for name in parts)
        self._left, self._top, right, _ = parts["board"].box
        self._side = (right - self._left) / self.size

    def box(self, cell):
        left, top = self._left + cell[1] * self._side, self._top + cell[0] * self._side
        return left, top, left + self._side, top + self._side

    def pieces(self):
        """The piece on top in each cell that shows one."""
        shown = {}
        for item in self.window.items:
            x, y = item.center
            cell = int((y - self._top) // self._side), int((x - self._left) // self._side)
            name = item.tags[-1].removeprefix("part:") if item.tags else ""
            if name in PIECES:
                shown[cell] = name
            elif item.type == "rectangle" and item.fill:
                shown = {at: piece for at, piece in shown.items() if not self._covers(item, at)}
        return shown

    def is_empty(self, cell):
        left, top, right, bottom = self.box(cell)
        small = (item for item in self.window.items if max(item.size) < 2 * self._side)
        return not any(left < x < right and top < y < bottom for x, y in (i.center for i in small))

    def _covers(self, item, cell):
        (left, top, right, bottom), inner, slack = item.box, self.box(cell), self._side / 10
        gaps = [left - inner[0], top - inner[1], inner[2] - right, inner[3] - bottom]
        return max(gaps) <= slack


def chase_food(run, window, meals, within):
    """Steer by what is on the screen, until the snake has grown by `meals`."""
    if not window.shapes("Grid"):
        return
    board, last = Board(window), None
    cells = {(row, column) for row in range(board.size) for column in range(board.size)}
    for _ in range(round(within / 0.08)):
        shown = board.pieces()
        food = [cell for cell in shown if shown[cell] == "food"]
        head = next((cell for cell in shown if shown[cell].startswith("head")), None)
        if run.finished or not head or not food or len(shown) - len(food) >= 3 + meals:
            return
        if head != last:
            last, ahead = head, shown[head].removeprefix("head ")
            ways = [
                (min(abs(cell[0] - row) + abs(cell[1] - column) for row, column in food),
                 way != ahead, way)
                for cell in cells
                if (way := HEADINGS.get((cell[0] - head[0], cell[1] - head[1])))
                and shown.get(cell, "food") == "food"
            ]  # fmt: skip
            if ways and min(ways)[2] != ahead:
                run.press(min(ways)[2], wait=0)
        run.wait(0.08)
