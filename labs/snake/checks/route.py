"""A game that is planned ahead: where the snake goes, which keys take it there, when it eats."""

from itertools import pairwise

from checks.board import HEADINGS, game_of


class Route:
    """Its first move must be straight on, since `play` may make that one before it pauses.

    `corners` go from the tail's first cell to the last cell that the head tries. Moves count
    from 1. It eats at the moves in `meals`. The key of a `quick` turn is pressed a move early.
    """

    def __init__(self, size, corners, ending, meals=(), quick=()):
        self.size, self.ending, self.meals, self.quick = size, ending, meals, quick
        self.cells = [corners[0]]
        for (row, column), (to_row, to_column) in pairwise(corners):
            length = abs(to_row - row) + abs(to_column - column)
            down, across = (to_row - row) // length, (to_column - column) // length
            self.cells += [(row + down * n, column + across * n) for n in range(1, length + 1)]
        self.moves = len(self.cells) - 3
        self.keys = {}  # those that are pressed just before each move
        for move in range(1, self.moves + 1):
            if self.direction(move) != self.direction(move - 1):
                pressed = move - 1 if move in quick else move
                self.keys.setdefault(pressed, []).append(self.direction(move))

    def direction(self, move):
        (row, column), (to_row, to_column) = self.cells[move + 1 : move + 3]
        return HEADINGS[to_row - row, to_column - column]

    def outcome(self, move):
        return self.ending if move == self.moves else "playing"

    def game(self, move):
        """The game after this many moves."""
        reached = move - 1 if self.outcome(move) == "lost" else move
        eaten = sum(meal <= reached for meal in self.meals)
        food = [self.cells[meal + 2] for meal in self.meals[eaten : eaten + 1]]
        snake = self.cells[reached - eaten : reached + 3][::-1]
        return game_of(self.size, snake, self.direction(move), food)
