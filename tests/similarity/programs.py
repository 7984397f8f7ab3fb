"""Model-written programs for the tests to compare, and ways to hand them in."""

import random

from autograder.files.atomic import write_file

_LINES = [
    "shape = Circle(Point({}, {}), {})",
    "shape.move(size * {} - {}, {})",
    "size = max(size + {}, {}) // {}",
    "Line(Point({}, size), Point({}, {})).draw(win)",
]


def drawing(seed, functions=3):
    """A program whose numbers are its own."""
    chance, lines = random.Random(seed), ["from graphics import *", "win = GraphWin()"]
    for number in range(functions):
        lines.append(f"def part_{number}(shape, size):")
        for line in chance.choices(_LINES, k=6):
            lines.append("    " + line.format(*chance.sample(range(500), 3)))
    return "\n".join(lines) + "\n"


def write_class(folder, file, **programs):
    for student, code in programs.items():
        write_file(folder / student / file, code)
    return folder
