"""Draws a game in a window, and reads a game off the screen."""

import re

from autograder.checks import fail, wrong

HEADINGS = {(-1, 0): "Up", (1, 0): "Down", (0, -1): "Left", (0, 1): "Right"}
PIECES = {"food", "body", *(f"head {direction}" for direction in HEADINGS.values())}


def game_of(size, snake, direction, food):
    game = {"size": size, "snake": list(snake), "direction": direction, "food": list(food)}
    return game | {"score": len(snake) - 3}


def all_cells(size):
    """Every cell of a board, as one winding path."""
    return tuple((row, size - 1 - n if row % 2 else n) for row in range(size) for n in range(size))


def pieces_of(game):
    """The piece that each cell should show. Food is on top, so that none is hidden."""
    pieces = dict.fromkeys(game["snake"][:1], f"head {game['direction']}")
    return pieces | dict.fromkeys(game["snake"][1:], "body") | dict.fromkeys(game["food"], "food")


def make_display(student, size, window=None):
    window = window or student.make("GraphWin", "Snake", 600, 660, False)
    return student.make("screens.make_display", window, student.make("themes.usual_theme"), size)


def paint(display, game):
    """Show the part of a game that is on the board."""
    looks = display["looks"] | {
        f"head {way}": head for way, head in display["looks"]["head"].items()
    }
    board = all_cells(game["size"])
    display["grid"].show({at: looks[name] for at, name in pieces_of(game).items() if at in board})


def piece_name(item):
    """The piece that an item on the screen is the main part of, if any."""
    name = item.tags[-1].removeprefix("part:") if item.tags else ""
    return name if name in PIECES else ""


def look_of(piece):
    """How the student's code names a piece's shape."""
    return "looks" + "".join(f'["{word}"]' for word in piece.split())


def words_in(window):
    return " ".join(item.text for item in window.texts)


def numbers_after(word, words):
    return [int(number) for number in re.findall(rf"(?i){word}\D*(\d{{1,9}})", words)]


class Board:
    """The last Grid that was drawn in a window."""

    def __init__(self, window):
        self.window, self._earlier = window, {}
        parts = window.shapes("Grid")[-1].parts
        self.size = 1 + sum(name.startswith("row") for name in parts)
        self._left, self._top, right, _ = parts["board"].box
        self._side = (right - self._left) / self.size

    def box(self, cell):
        left, top = self._left + cell[1] * self._side, self._top + cell[0] * self._side
        return left, top, left + self._side, top + self._side

    def cell_at(self, item):
        x, y = item.center
        return int((y - self._top) // self._side), int((x - self._left) // self._side)

    def pieces(self):
        """The piece on top in each cell that shows one."""
        shown = {}
        for item in self.window.items:
            if piece_name(item):
                shown[self.cell_at(item)] = piece_name(item)
            elif item.type == "rectangle" and item.fill:
                shown = {at: piece for at, piece in shown.items() if not self._covers(item, at)}
        return shown

    def cells(self, piece):
        """The cells that show a "head", a "body" or "food"."""
        return sorted(cell for cell, name in self.pieces().items() if name.startswith(piece))

    def expect_game(self, game):
        """Demand that it shows this game, and box each cell that does not."""
        wanted, shown = pieces_of(game), self.pieces()
        faults = [cell for cell in wanted | shown if shown.get(cell) != wanted.get(cell)]
        if faults:
            cell = faults[0]
            should = f"show {look_of(wanted[cell])}" if cell in wanted else "be empty"
            does = look_of(shown[cell]) if cell in shown else "no shape from `looks`"
            message = f"I expected cell {cell} to {should}, but it shows {does}."
            hint = "Show every cell with a shape from `looks`. Each `grid.show` erases the last."
            if cell in shown and shown[cell] == self._earlier.get(cell):
                message += " That is left from the call before."
                hint = (
                    "Nothing of the last call may stay. One `grid.show` of a new dict sees to that."
                )
            elif cell in shown:
                hint = (
                    "The snake's first cell is its head. A cell keeps the last shape that it gets."
                )
            fail("Wrong cell", message, hint=hint, marks=[wrong(self.box(at)) for at in faults])
        self._earlier = shown

    def _covers(self, item, cell):
        (left, top, right, bottom), inner = item.box, self.box(cell)
        gaps = [left - inner[0], top - inner[1], inner[2] - right, inner[3] - bottom]
        return max(gaps) <= self._side / 10


def chase_food(run, window, meals, within, every=0.08):
    """Steer by what is on the screen, until the snake has grown by `meals`."""
    if not window.shapes("Grid"):
        return
    board, last = Board(window), None
    for _ in range(round(within / every)):
        shown = board.pieces()
        food = [cell for cell in shown if shown[cell] == "food"]
        head = next((cell for cell in shown if shown[cell].startswith("head")), None)
        if run.finished or not head or not food or len(shown) - len(food) >= 3 + meals:
            return
        ways = []
        for (down, across), way in HEADINGS.items():
            row, column = cell = head[0] + down, head[1] + across
            if shown.get(cell, "food") == "food" and 0 <= min(cell) <= max(cell) < board.size:
                distance = min(abs(row - piece[0]) + abs(column - piece[1]) for piece in food)
                ways.append((distance, shown[head] != f"head {way}", way))
        _, is_turn, way = min(ways, default=(0, False, ""))
        if is_turn and head != last:
            run.press(way, wait=0)
        last = head
        run.wait(every)
