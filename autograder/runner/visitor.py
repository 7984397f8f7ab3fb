"""Answers a waiting program when no check drives it: with given input, or with made-up input."""

import re
from collections import Counter, deque
from collections.abc import Iterable
from itertools import cycle

from autograder.model.recording import Printed, Typed
from autograder.model.scene import Item, Scene, Window
from autograder.runner.protocol import Input
from autograder.runner.session import Session

MOST_DEFAULTS = 30
# As shares of the window. No two are in line, so that any few make a visible shape.
_SPOTS = [(0.3, 0.3), (0.7, 0.65), (0.25, 0.75), (0.75, 0.25), (0.5, 0.5), (0.55, 0.85)]
_KEYS = ("space", "Right", "Down", "Left", "Up", "Return", "a", "1")
_ANSWERS = [  # by the words of the question
    (r"again|another|more\?", "n"),
    (r"y/n|y or n", "y"),
    (r"yes/no|yes or no", "yes"),
    (r"how many|number", "3"),
    (r"colou?r", "red"),
    (r"size|radius|width|height|length|angle|speed|velocity|\b[xy]\b", "50"),
    (r"name|word|text|message", "hello"),
    (r"", "3"),
]
_FILLING = "3"  # for an empty text box
_WHEN_ASKED_AGAIN = ("1", "y", "50", "a", "2", "n", "", "q")


def open_window(scene: Scene) -> Window | None:
    return next((window for window in reversed(scene.windows.values()) if not window.closed), None)


def text_boxes(window: Window | None) -> list[Item]:
    return [item for item in window.items.values() if item.widget == "entry"] if window else []


def _quoted(texts: list[str]) -> str:
    return ", ".join(f'"{text}"' for text in texts)


class Follower:
    """Gives the input that was asked for, each kind in its order."""

    def __init__(self, queued: Iterable[Input]) -> None:
        self.left: dict[str, deque[Input]] = {"click": deque(), "key": deque(), "line": deque()}
        for given in queued:
            self.left[given.kind].append(given)

    def answer(self, kinds: Iterable[str], session: Session) -> list[Input]:
        queue = next(filter(None, map(self.left.get, kinds)), None)
        return [queue.popleft()] if queue else []


class Improviser:
    """Makes input up, so that a program which nobody has read shows what it draws."""

    def __init__(self) -> None:
        self.given: Counter[str] = Counter()
        self.typed: list[str] = []
        self.filled: list[str] = []
        self.pressed: list[str] = []
        self._spots, self._keys = cycle(_SPOTS), cycle(_KEYS)
        self._asked: Counter[str] = Counter()

    @property
    def answers(self) -> list[str]:
        return self.typed + self.filled + self.pressed

    def in_words(self) -> str:
        """What it has made up, or "" if the program asked for nothing."""
        if not self.given:
            return ""
        counts = [f"{n} {kind}" if n == 1 else f"{n} {kind}s" for kind, n in self.given.items()]
        sentences = [f"I made up {', '.join(counts)}."]
        if self.typed:
            sentences.append(f"I typed {_quoted(self.typed)}.")
        if self.filled:
            boxes = "a text box" if len(self.filled) == 1 else "text boxes"
            sentences.append(f'I filled {boxes} with "{_FILLING}".')
        if self.pressed:
            sentences.append(f"I pressed {_quoted(list(dict.fromkeys(self.pressed)))}.")
        return " ".join(sentences)

    def answer(self, kinds: Iterable[str], session: Session) -> list[Input]:
        if self.given.total() >= MOST_DEFAULTS:
            return []
        kind = min(kinds, key=self.given.__getitem__)
        self.given[kind] += 1
        if kind == "line":
            self.typed.append(self._line(session))
            return [Input("line", text=self.typed[-1])]
        window = open_window(session.scene)
        if not window:
            return []
        empty = [box for box in text_boxes(window) if not box.text]
        fills = [Input("fill", window.id, _FILLING, item=box.id) for box in empty]
        self.filled += [fill.text for fill in fills]
        if kind == "click":
            return [*fills, self._click(window)]
        self.pressed.append(next(self._keys))
        return [*fills, Input("key", text=self.pressed[-1])]

    def _click(self, window: Window) -> Input:
        across, down = next(self._spots)
        x, y = across * window.width, down * window.height
        # A program that is still waiting after all the spots probably wants a button.
        labels = [item for item in window.items.values() if item.text and item.widget != "entry"]
        turn = self.given["click"] - len(_SPOTS) - 1
        if labels and turn >= 0 and turn % 2 == 0:
            x, y = labels[turn // 2 % len(labels)].center
        return Input(
            "click", x=round(max(0, min(x, window.width))), y=round(max(0, min(y, window.height)))
        )

    def _line(self, session: Session) -> str:
        said = (e for e in reversed(session.recording.events) if isinstance(e, Printed | Typed))
        last = next(said, None)
        question = last.text.strip().rpartition("\n")[2] if isinstance(last, Printed) else ""
        self._asked[question] += 1
        answer = next(line for words, line in _ANSWERS if re.search(words, question, re.I))
        # A question may be repeated in a `for` loop, so at first the answer stays the same.
        refusals = self._asked[question] - 4
        if refusals >= 0:
            # The question often names the choices, as in "Day or night?"
            others = [*_WHEN_ASKED_AGAIN, *re.findall(r"[a-z]+", question.lower())[::-1]]
            return others[refusals % len(others)]
        return answer
