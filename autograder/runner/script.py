"""Input in words: from the command line, timed in a file, or listed in a check."""

import re
from pathlib import Path
from typing import NamedTuple

from autograder.model.errors import LabkitError
from autograder.model.settings import read_text
from autograder.runner.protocol import Input
from autograder.runner.spelling import likely_name
from autograder.screen.tk.table import TABLE

MOST_SECONDS = 3600
_MOST_BYTES = 1 << 20
_NUMBER = r"([-+]?\d{1,6}(?:\.\d*)?)"
_POINT = re.compile(rf"\(?\s*{_NUMBER}(?:\s*,\s*|\s+){_NUMBER}\s*\)?")
_LINE = re.compile(r"\s*(\d+\.?\d*|\.\d+)s?\s+(\w+(?:\s.*)?)")
_ACTIONS = "click X,Y, hover X,Y, key KEYSYM, type LINE, fill BOX TEXT, close and stop"
_EVERYDAY_KEYS = {"enter": "Return", "esc": "Escape", "spacebar": "space", "del": "Delete"}


class Cue(NamedTuple):
    time: float
    action: Input | None  # None stops the recording


class Script(NamedTuple):
    queued: tuple[Input, ...] = ()  # each is given when the program waits for one of its kind
    cues: tuple[Cue, ...] = ()  # in order of time

    @property
    def inputs(self) -> list[Input]:
        return [*self.queued, *(cue.action for cue in self.cues if cue.action)]


def point(text: str) -> tuple[int, int]:
    found = _POINT.fullmatch(text.strip())
    if not found:
        raise LabkitError(f"{text!r} is not a position in pixels, such as 120,45.")
    return round(float(found[1])), round(float(found[2]))


def click_at(text: str) -> Input:
    x, y = point(text)
    return Input("click", x=x, y=y)


def key_called(name: str) -> Input:
    if len(name) != 1 and name not in TABLE.keysyms:
        likely = _EVERYDAY_KEYS.get(name.lower()) or likely_name(name, TABLE.keysyms)
        advice = f"Did you mean {likely}?" if likely else "Keys have names such as a, Left, Return."
        raise LabkitError(f"Tk has no key called {name!r}. {advice}")
    return Input("key", text=_encodable(name))


def typed(line: str) -> Input:
    return Input("line", text=_encodable(line))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def read_cues(path: Path) -> tuple[Cue, ...]:
    if path.stat().st_size > _MOST_BYTES:
        raise LabkitError(f"{path} is larger than 1 MB, the limit for a script.")
    text = read_text(path)
    cues = []
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                cues.append(_cue(line.rstrip()))
            except LabkitError as error:
                raise LabkitError(f"{path}, line {number}: {error}") from None
    return tuple(sorted(cues, key=lambda cue: cue.time))


def _cue(line: str) -> Cue:
    found = _LINE.fullmatch(line)
    if not found:
        raise LabkitError("Write the seconds and then an action, such as `1.5 key Left`.")
    time, action = float(found[1]), found[2]
    if time > MOST_SECONDS:
        raise LabkitError(f"The latest time is {MOST_SECONDS} seconds.")
    if re.fullmatch(r"stop(\s+#.+)?", action, re.IGNORECASE):
        return Cue(time, None)
    return Cue(time, read_action(action))


def read_action(action: str) -> Input:
    """Read words such as "click 120,45". The `item` of a fill counts boxes from 1."""
    verb, text = [*action.split(maxsplit=1), "", ""][:2]
    bare = re.sub(r"\s+#.*|^#.+", "", text)  # typed text keeps its #
    match verb.lower():
        case "click":
            return click_at(bare)
        case "hover":
            x, y = point(bare)
            return Input("hover", x=x, y=y)
        case "key":
            return key_called(bare)
        case "type":
            return typed(text)
        case "fill" if box := re.fullmatch(r"([1-9]\d{0,3})(?:\s+(.*))?", text):
            return Input("fill", text=box[2] or "", item=int(box[1]))
        case "close" if not bare:
            return Input("close")
    raise LabkitError(f"I cannot do `{action}`. The actions are {_ACTIONS}.")


def action_in_words(action: Input) -> str:
    """The reverse of `read_action`."""
    if action.kind in ("click", "hover"):
        return f"{action.kind} {action.x},{action.y}"
    if action.kind == "fill":
        return f"fill {action.item} {action.text}"
    verb = "type" if action.kind == "line" else action.kind
    return f"{verb} {action.text}".rstrip()
