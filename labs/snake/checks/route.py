"""A game that is planned ahead: where the snake goes, which keys take it there, when it eats."""

from checks.board import HEADINGS, game_of

STEPS = {direction[0]: step for step, direction in HEADINGS.items()}


class Route:
    """`path` has a letter for each move, such as U for Up. The snake starts in row `row`.

    The first move must be R, since `play` may make that one before it pauses. Moves count from 1.
    It eats at the moves in `meals`. The key of a `quick` turn is pressed a move early.
    """

    def __init__(self, size, row, path, ending, meals=(), quick=()):
        self.size, self.ending, self.meals, self.quick = size, ending, meals, quick
        self.path, self.moves = path, len(path)
        self.cells = [(row, 0), (row, 1), (row, 2)]
        for letter in path:
            (row, column), (down, across) = self.cells[-1], STEPS[letter]
            self.cells.append((row + down, column + across))
        self.keys = {}  # those that are pressed just before each move
        for move in range(1, self.moves + 1):
            if self.direction(move) != self.direction(move - 1):
                pressed = move - 1 if move in quick else move
                self.keys.setdefault(pressed, []).append(self.direction(move))

    def direction(self, move):
        return HEADINGS[STEPS[self.path[move - 1]]] if move else "Right"

    def outcome(self, move):
        return self.ending if move == self.moves else "playing"

    def game(self, move):
        """The game after this many moves."""
        reached = move - 1 if self.outcome(move) == "lost" else move
        eaten = sum(meal <= reached for meal in self.meals)
        food = [self.cells[meal + 2] for meal in self.meals[eaten : eaten + 1]]
        snake = self.cells[reached - eaten : reached + 3][::-1]
        return game_of(self.size, snake, self.direction(move), food)
