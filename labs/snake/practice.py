"""Lets you try each step before `play` is written. This is given code: you need not read it.

It is no model for your own steps: it has no levels, and its own snake never eats.
"""

from collections.abc import Callable

from screens import show_notice, wait


def is_written(step: Callable) -> bool:
    """Say whether a step that must call others has been begun: `pass` alone uses no names."""
    return bool(step.__code__.co_names)


def practice_game(size: int) -> dict:
    """Return a game to look at until `new_game` is written."""
    cells = {"snake": [(2, 3), (2, 2), (2, 1), (1, 1)], "food": [(0, 5), (4, 2)]}
    return dict(cells, size=size, direction="Right", score=0)


class Practice:
    """A game that uses whichever steps are written. `steps` has them all, by name."""

    def __init__(self, display: dict, theme: dict, game: dict, steps: dict) -> None:
        self._display, self._theme, self._game, self._steps = display, theme, game, steps
        self._trail = game["snake"][::-1]  # every cell that the snake has been on
        self._ending = None

    def run(self, pace: int) -> str | None:
        """Go on at one pace until the game ends or the window closes. Return how it ended."""
        if self._display["window"].isClosed():
            return None
        notice = show_notice(self._display, self._theme, "A practice run, until you write play.")
        while self._ending is None and self._display["window"].isOpen():
            wait(1 / pace)
            self._tick()
        notice.undraw()
        return self._ending

    def _tick(self) -> None:
        game = self._game
        game["direction"] = self._ask("steer", "direction", "keys") or game["direction"]
        if is_written(self._steps["advance"]):
            result = self._ask("advance", "game")
            self._ending = result if result in ("lost", "won") else None
        else:
            self._glide()
        # Until is_crash stops it, a snake that leaves at one edge comes back at the other.
        size = game["size"]
        game["snake"][:] = [(row % size, column % size) for row, column in game["snake"]]
        self._ask("draw_board", "grid", "game", "looks")
        self._ask("draw_status", "label", "score", "level")

    def _glide(self) -> None:
        ahead = self._ask("next_cell", "head", "direction")
        if ahead and self._ask("is_crash", "ahead", "snake", "size", ahead=ahead):
            self._ending = "lost"
        elif ahead:
            self._trail.append(ahead)
            self._game["snake"] = self._trail[::-1][: len(self._game["snake"])]

    def _ask(self, step: str, *names: str, **more: object) -> object:
        """Call a step with the values that have these names. An unwritten one returns None."""
        game = self._game
        values = self._display | game | more | {"game": game, "head": game["snake"][0], "level": 1}
        return self._steps[step](*[values[name] for name in names])
