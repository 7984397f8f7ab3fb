"""The whole-program form of `draws_like_solution`: the picture after some input."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from autograder.checks.drawings import Drawings
from autograder.checks.failure import CheckFailed
from autograder.checks.pictures.changes import (
    NO_WINDOW,
    Change,
    Rules,
    compare_changes,
    marked_clicks,
)
from autograder.checks.pictures.geometry import Spot
from autograder.checks.playing import act, read_actions, rest
from autograder.checks.run import Run
from autograder.model.errors import LabError
from autograder.model.scene import Scene, Window
from autograder.runner.protocol import Input


def last_window(scene: Scene) -> Window:
    """A copy of the last window opened, as it is now."""
    window = next(reversed(scene.windows.values()), NO_WINDOW)
    return replace(window, items=dict(window.items))


class WholePicture:
    def __init__(
        self,
        start: Callable[[], Run],
        scene: Callable[[], Scene],
        drawings: Drawings,
        actions: list[str],
        rules: Rules,
    ) -> None:
        """`start` begins the program afresh, and `scene` tells what it shows."""
        self._start, self._scene, self._rules = start, scene, rules
        self._actions = read_actions(actions)
        keys = [f"The program after {actions[:count]}" for count in range(len(actions) + 1)]
        if drawings.recorded is not None and not drawings.recorded.keys() >= set(keys):
            self._begin(is_scaled=False)
            self._give(len(actions))
            drawings.recorded.update(zip(keys, self._seen[1:], strict=True))
        # The solution's pictures: before it starts, before any input, and after each one.
        self._wanted = [NO_WINDOW, *map(drawings.stored, keys)]
        self._marks = marked_clicks(self._actions, self._wanted[-1], rules)

    def check(self, after: int | None) -> None:
        """Judge what input number `after` changes, or with None the last picture, whole."""
        if after is not None and not 0 <= after <= len(self._actions):
            raise LabError(f"after={after} is not from 0 to {len(self._actions)}, as the input is")
        try:
            self._attempt(after, is_scaled=False)
        except CheckFailed:
            mine, wanted = self._seen[-1], self._wanted[len(self._seen) - 1]
            if mine is NO_WINDOW or (mine.width, mine.height) == (wanted.width, wanted.height):
                raise
            self._attempt(after, is_scaled=True)

    def _attempt(self, after: int | None, is_scaled: bool) -> None:
        self._begin(is_scaled)
        count = len(self._actions) if after is None else after
        self._give(count)
        first = 0 if after is None else after
        mine, wanted = self._mine(first), self._solutions(first, count + 1)
        if mine.is_empty and count < len(self._actions) and self._only_adds_for_good(count):
            # It may collect all of its input first, and then draw. Nothing there counts as extra.
            with suppress(CheckFailed):
                self._give(len(self._actions))
            mine = self._mine(len(self._seen) - 1)
        if self._run.window:  # the check fails here if there is none
            compare_changes(mine, wanted, self._rules)

    def _begin(self, is_scaled: bool) -> None:
        self._seen, self._is_scaled = [NO_WINDOW], is_scaled
        self._clicks: list[Spot] = []
        self._run = self._start()
        if is_scaled:
            self._run.note("Your window's size is not the handout's, so I scaled places to fit.")
        rest(self._run)
        self._seen.append(last_window(self._scene()))

    def _give(self, count: int) -> None:
        """Go on until this many actions have been given."""
        for number in range(len(self._seen) - 2, count):
            action = self._actions[number]
            if self._is_scaled:
                action = _scaled(action, self._wanted[number + 1], self._seen[-1])
            if action.kind == "click":
                self._clicks.append((action.x, action.y))
            act(self._run, action)
            self._seen.append(last_window(self._scene()))

    def _mine(self, first: int) -> Change:
        clicks = self._clicks if self._marks else []
        return Change(self._seen[first], self._seen[-1]).under(self._rules, clicks)

    def _solutions(self, first: int, last: int) -> Change:
        return Change(self._wanted[first], self._wanted[last]).under(self._rules, self._marks)

    def _only_adds_for_good(self, count: int) -> bool:
        """Does this input only add to the solution's picture, and does all that it adds stay?"""
        change, afterwards = self._solutions(count, count + 1), self._solutions(count + 1, -1)
        added = {figure.item.id for figure in change.added}
        return not change.removed and all(gone.item.id not in added for gone in afterwards.removed)


def _scaled(action: Input, theirs: Window, mine: Window) -> Input:
    x = round(action.x * mine.width / max(1, theirs.width))
    y = round(action.y * mine.height / max(1, theirs.height))
    return replace(action, x=x, y=y)
