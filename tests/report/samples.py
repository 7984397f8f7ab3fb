"""Recordings and results built by hand, for the reports to show."""

import io
import random

from PIL import Image

from autograder.model.recording import (
    Click,
    Close,
    Delete,
    Frame,
    Key,
    Move,
    Printed,
    Put,
    Recording,
    Restack,
    SetWindow,
    Typed,
)
from autograder.model.result import Failure, Mark, Result, StepResult
from autograder.model.scene import Font, Item

HOSTILE = (
    "</script></pre></svg>\"'><img src=x onerror=alert(1)><b id=pwned>&amp;{{7*7}}\x1b[2J\0\u202e"
)
SHOWN = HOSTILE.replace("\x1b", r"\x1b").replace("\0", r"\x00").replace("\u202e", r"\u202e")


def drawing(*items, width=200, height=150, title="Demo", background="#ffffff"):
    window = SetWindow(1, title, width, height, background)
    return Recording([window, *(Put(1, item) for item in items), Frame(0)])


def square(number=1, x=10, y=10, fill="#ff0000", side=20):
    return Item(number, "rectangle", (x, y, x + side, y + side), fill=fill)


def png_bytes(size=(8, 8), colour="#00ff00"):
    file = io.BytesIO()
    Image.new("RGBA", size, colour).save(file, "PNG")
    return file.getvalue()


def race(rounds=120, sleep=0.05):
    """Four racers of twenty parts, a question, a click, a key and a thousand events."""
    dice = random.Random(1)
    events = drawing(
        Item(101, "line", (0, 90, 700, 90), fill="#000000", line=2),
        Item(102, "line", (0, 430, 700, 430), fill="#000000", line=3),
        Item(103, "text", (350, 20), fill="#000000", text="Race day", font=Font(size=18)),
        width=700, height=500, title="Race", background="#d7f0c8",
    ).events  # fmt: skip
    racers = [tuple(range(lane * 20 + 1, lane * 20 + 21)) for lane in range(4)]
    for lane, ids in enumerate(racers):
        for part, number in enumerate(ids):
            x, reach = 140 * (lane + 1), 30 - part
            box = x - reach, 60 - reach, x + reach, 60 + reach
            fill = ("#69b647", "#f7a1a1", "#5599ee", "#ffd866")[(lane + part // 7) % 4]
            events.append(Put(1, Item(number, "oval", box, fill=fill, outline=fill)))
    events += [Frame(0), Printed(0, "Which frog? "), Typed(1, "3"), Click(2, 1, 300, 200)]
    for turn in range(rounds):
        for ids in racers:
            events += [Move(1, ids, 0, dice.uniform(0, 6), 5), Frame(2 + turn * sleep)]
    end = 2 + rounds * sleep
    return Recording([*events, Printed(end, "Congratulations!\n"), Key(end, 1, "q"), Close(1)])


SOURCE = '''def lines(window, start, end):
    """Draw "both" lines.
    # not a comment
    """
    frog.move(0, 3)  # hop
'''


def failure(**changes):
    fields = {
        "kind": "line in the wrong place",
        "call": "I called lines(window, 90, 400).",
        "message": "I expected a line at y = 400. The nearest one is at y = 430.",
        "hint": "use the parameter `end`.",
        "file": "demo.py",
        "line": 5,
        "source": "    frog.move(0, 3)  # hop",
    }
    return Failure(**fields | changes)


def pictured_failure():
    marks = [
        Mark("expected", "line", (0, 400, 700, 400), "expected y = 400"),
        Mark("wrong", "line", (0, 430, 700, 430), "yours: y = 430"),
    ]
    return failure(recording=race(), moment=400, marks=marks, expected=race(3))


def result(*steps, **changes):
    steps = steps or [
        StepResult("create", 4.0, 4.0, "passed"),
        StepResult("lines", 0.5, 2.0, "failed", [failure()]),
        StepResult("winner", 0.0, 4.0, "not started"),
    ]
    fields = {"lab": "demo", "title": "Demo Races", "sources": {"demo.py": SOURCE}}
    return Result(steps=list(steps), **fields | changes)


def plot(side):
    """A square of plotted pixels, red on the left and blue on the right."""
    events = [SetWindow(1, "Plot", side, side, "#ffffff")]
    for x in range(side):
        colour = "#ff0000" if x < side // 2 else "#0000ff"
        for y in range(side):
            events += [Put(1, Item(x * side + y, "line", (x, y, x + 1, y), colour)), Frame(0)]
    return Recording(events)


def shuffle(seed, length=150):
    """Every kind of change to two windows in a random order, some to items that are not there."""
    dice = random.Random(seed)
    events = [SetWindow(1, "One", 200, 200, "#ffffff")]
    for _ in range(length):
        window, ids = dice.choice([1, 1, 2]), tuple(dice.sample(range(8), dice.randint(1, 3)))
        item = square(ids[0], dice.randrange(99), dice.randrange(99), f"#00000{ids[0]}")
        choices = [
            *[Put(window, item), Move(window, ids, dice.randint(-9, 9), dice.randint(-9, 9))] * 4,
            Delete(window, ids),
            Restack(window, ids, dice.choice([None, *range(8)])),
            SetWindow(window, f"Title {ids[0]}", 200, 200, "#eeeeee"),
            Frame(len(events) / 50),
        ]
        events.append(dice.choice(choices))
    return Recording(events)
