"""A game that is planned ahead: where the snake goes, which keys take it there, when it eats."""

from dataclasses import dataclass, field
from itertools import pairwise

from checks.board import HEADINGS, game_of


def winding(size):
    """Every cell of a board, as one winding path."""
    return tuple((row, size - 1 - n if row % 2 else n) for row in range(size) for n in range(size))


@dataclass(frozen=True)
class Route:
    """Its first move must be straight on, since `play` may make that one before it pauses."""

    size: int
    corners: list  # from the tail's first cell to the last cell that the head tries
    ending: str  # "lost" or "won"
    meals: tuple = ()  # the moves, counted from 1, at which it eats
    quick: tuple = ()  # the turns whose key comes early, together with the turn before
    cells: list = field(default_factory=list)

    def __post_init__(self):
        self.cells.append(self.corners[0])
        for (row, column), (to_row, to_column) in pairwise(self.corners):
            length = abs(to_row - row) + abs(to_column - column)
            down, across = (to_row - row) // length, (to_column - column) // length
            self.cells.extend((row + down * n, column + across * n) for n in range(1, length + 1))

    @property
    def moves(self):
        return len(self.cells) - 3

    def direction(self, move):
        (row, column), (to_row, to_column) = self.cells[move + 1 : move + 3]
        return HEADINGS[to_row - row, to_column - column]

    def keys(self, move):
        """The keys that are pressed just before this move."""
        if move > self.moves or move in self.quick:
            return []
        turn = [self.direction(move)] * (self.direction(move) != self.direction(move - 1))
        return turn + ([self.direction(move + 1)] if move + 1 in self.quick else [])

    def outcome(self, move):
        return self.ending if move == self.moves else "playing"

    def game(self, move):
        """The game after this many moves."""
        reached = move - (self.outcome(move) == "lost")
        eaten = sum(meal <= reached for meal in self.meals)
        food = [self.cells[meal + 2] for meal in self.meals[eaten : eaten + 1]]
        if not food and self.ending == "lost":
            food = [(0, 0)]
        snake = self.cells[reached - eaten : reached + 3][::-1]
        return game_of(self.size, snake, self.direction(move), food)
