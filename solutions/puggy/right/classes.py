"""Model-written. Classes, annotations and a dict subclass."""

from __future__ import annotations

import bisect
import itertools
import random
from collections import OrderedDict
from dataclasses import dataclass, field
from enum import Enum

import storage
from graphics import update
from pages import Page


class Difficulty(Enum):
    easy = 1
    medium = 5
    hard = 9


@dataclass
class Turn:
    page: Page
    clicks: list[int] = field(default_factory=list)

    def take_click(self) -> bool:
        """Take one click, and say whether the turn goes on."""
        match self.page.next_click():
            case "button":
                return False
            case number:
                self.clicks.append(number)
                self.page.pugs[number].highlight(seconds=0.25)
                return True


def play_sequence(pugs: list, sequence: list[int]) -> None:
    """Keep time with the library's update."""
    for number in sequence:
        for lit in (True, False):
            pugs[number].setLit(lit)
            for _ in range(10):
                update(30)


def make_sequence(length: int) -> list[int]:
    """The start of an endless stream."""
    return list(itertools.islice(iter(lambda: random.randint(0, 3), None), length))


def next_sequence(sequence: list[int]) -> list[int]:
    """By keyword."""
    return make_sequence(length=min(31, 1 + len(sequence)))


def is_correct(sequence: list[int], answer: list[int]) -> bool:
    """The shorter list is padded with None."""
    return not any(a != b for a, b in itertools.zip_longest(sequence, answer))


def new_game(difficulty: str) -> dict:
    """The enum holds the lengths."""
    sequence = make_sequence(Difficulty[difficulty].value)
    return OrderedDict(sequence=sequence, rounds=0, longest=0, score=0)


def score_round(game: dict) -> None:
    """Read with get."""
    size = len(game.get("sequence"))
    game["rounds"] = game.get("rounds", 0) + 1
    game["score"] = game.get("score", 0) + size
    game["longest"] = size


def play_round(page: Page, game: dict) -> bool:
    """Play the pugs one call at a time."""
    for number in game["sequence"]:
        play_sequence(page.pugs, [number])
    page.forget_clicks()
    page.set_button(label="Submit")
    turn = Turn(page)
    while turn.take_click():
        pass
    if is_correct(answer=turn.clicks, sequence=game["sequence"]):
        page.set_headline("Result")
        page.set_note("Bien joué")
        score_round(game=game)
        page.show_progress(game)
        return True
    page.set_headline("Result")
    page.set_note("Raté")
    return False


def save_score(score: int) -> None:
    """Put it first."""
    scores = storage.read_scores()
    scores.insert(0, score)
    storage.write_scores(scores=scores)


def high_scores(lines: list[str]) -> list[int]:
    """Keep a sorted list of at most ten."""
    best: list[int] = []
    for line in lines:
        bisect.insort(best, int(line), key=lambda score: -score)
        best = best[:10]
    return best


def reset_scores() -> None:
    """An empty slice."""
    storage.write_scores(storage.read_scores()[:0])


def change_setting(settings: dict, name: str, value: str) -> None:
    """Check the name first."""
    assert name in settings
    settings[name] = value
    storage.write_settings(settings=settings)


def main() -> None:
    """One game in a large window."""
    page, game = Page(1200, 800), new_game("easy")
    page.wait_for_start()
    while play_round(page, game):
        game["sequence"] = next_sequence(game["sequence"])


if __name__ == "__main__":
    main()
