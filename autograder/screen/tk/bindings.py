"""Event patterns such as <Button-1>, and choosing the binding that an event sets off."""

import enum
from collections.abc import Callable
from typing import Any, NamedTuple

from autograder.screen.journal import unsupported
from autograder.screen.tk.table import TABLE
from autograder.screen.tk.tcl import TclError

Handler = Callable[..., object]
SHIFT, BUTTON_1 = 1, 256
_NUMBERS = {
    **{"KeyPress": 2, "KeyRelease": 3, "ButtonPress": 4, "ButtonRelease": 5, "Motion": 6},
    **{"Enter": 7, "Leave": 8, "FocusIn": 9, "FocusOut": 10, "Expose": 12, "Visibility": 15},
    **{"Destroy": 17, "Unmap": 18, "Map": 19, "Configure": 22, "Property": 28},
    **{"VirtualEvent": 35, "Activate": 36, "Deactivate": 37, "MouseWheel": 38},
}
_SHORT = {"Key": "KeyPress", "Button": "ButtonPress"}
_MODIFIERS = {
    **{"Any": 0, "Shift": SHIFT, "Lock": 2, "Control": 4, "Command": 8, "Option": 16},
    **dict.fromkeys(["Alt", "Meta", "M", "Extended"], 1 << 17),
    **{f"{word}{n}": 4 << n for word in ("M", "Mod") for n in range(1, 6)},
    **{f"{word}{n}": 128 << n for word in ("B", "Button") for n in range(1, 6)},
}
_REPEATS = {"Double": 2, "Triple": 3, "Quadruple": 4}
_KEY_NAMES = {code: name for name, code in reversed(TABLE.keysyms.items())}


class _EventType(str, enum.Enum):
    def __str__(self) -> str:
        return str(self.value)


EventType: Any = _EventType(  # type: ignore[call-overload]
    "EventType",
    {name: str(number) for name, number in _NUMBERS.items()}
    | {short: str(_NUMBERS[name]) for short, name in _SHORT.items()},
)


class Event:
    """Fields that do not apply to an event's type hold "??", as in tkinter."""

    __module__ = "tkinter"
    widget: Any = None
    type: Any = None
    x = y = x_root = y_root = state = delta = serial = time = 0
    num = char = keysym = keysym_num = keycode = width = height = "??"
    send_event = focus = False

    def __repr__(self) -> str:
        shown = ("keysym", "keycode", "char", "num", "x", "y", "width", "height")
        fields = "".join(f" {name}={vars(self)[name]}" for name in shown if name in vars(self))
        return f"<{self.type.name} event{fields}>"


class Pattern(NamedTuple):
    kind: str
    detail: str = ""  # a keysym, a button's number or a virtual event's name
    modifiers: int = 0
    repeats: int = 1
    after: str = ""  # the characters typed just before it

    def specificity(self) -> tuple[int, ...]:
        return bool(self.detail), self.repeats + len(self.after), self.modifiers.bit_count()


def keysym_of(key: str) -> str:
    """The name of a key that is given by its name or by the character that it types."""
    return _KEY_NAMES.get(ord(key), key) if len(key) == 1 else key


def character_of(keysym: str) -> str:
    code = TABLE.keysyms.get(keysym, 0)
    if 0 < code < 0x100:
        return chr(code)
    if code in (0xFF08, 0xFF09, 0xFF0D, 0xFF1B, 0xFFFF):  # their low bits are control characters
        return chr(code & 0x7F)
    return keysym if len(keysym) == 1 else ""


def parse(sequence: str) -> Pattern:
    sequence = str(sequence).strip()
    if not sequence:
        raise TclError("no events specified in binding")
    if sequence.startswith("<<") and sequence.endswith(">>"):
        return Pattern("VirtualEvent", sequence)
    if sequence[0] == "<" and ">" not in sequence:
        raise TclError('missing ">" in binding')
    if "<" not in sequence:
        typed = sequence.replace(" ", "")
        return Pattern("KeyPress", keysym_of(typed[-1]), after=typed[:-1])
    if sequence[0] != "<" or sequence.index(">") < len(sequence) - 1:
        unsupported(f"binding the sequence of events {sequence}")
    words = sequence[1:-1].replace("-", " ").split()
    modifiers, repeats = 0, 1
    while len(words) > 1 and (words[0] in _MODIFIERS or words[0] in _REPEATS):
        word = words.pop(0)
        modifiers |= _MODIFIERS.get(word, 0)
        repeats = _REPEATS.get(word, repeats)
    kind = ""
    if words and _SHORT.get(words[0], words[0]) in _NUMBERS:
        word = words.pop(0)
        kind = _SHORT.get(word, word)
    if not words and not kind:
        raise TclError("no event type or button # or keysym")
    detail = words[0] if words else ""
    if detail:
        kind = _kind_with(kind, detail)
    if len(words) > 1:
        raise TclError("extra characters after detail in binding")
    return Pattern(kind, detail, modifiers, repeats)


def _kind_with(kind: str, detail: str) -> str:
    if detail in tuple("12345") and (not kind or kind.startswith("Button")):
        return kind or "ButtonPress"
    if kind.startswith("Button"):
        raise TclError(f'bad button number "{detail}"')
    # The table leaves out other alphabets and special keyboards, whose names are like Greek_pi.
    if detail not in TABLE.keysyms and not (detail[0].isupper() and "_" in detail):
        raise TclError(f'bad event type or keysym "{detail}"')
    if kind and not kind.startswith("Key"):
        raise TclError(f'specified keysym "{detail}" for non-key event')
    return kind or "KeyPress"


class Bindings:
    """The bindings of one widget, widget class or canvas tag."""

    def __init__(self) -> None:
        self.handlers: dict[Pattern, dict[str, Handler]] = {}
        self._sequences: dict[Pattern, str] = {}
        self._made = 0

    def bind(self, sequence: str | None, handler: Any, add: object) -> Any:
        if sequence is None:
            return tuple(self._sequences[pattern] for pattern in self.handlers)
        pattern = parse(sequence)
        if handler == "":
            return self.unbind(sequence)
        if not handler:
            return "\n".join(self.handlers.get(pattern, ()))
        if isinstance(handler, str):
            return None if handler == "break" else unsupported("binding a Tcl script")
        self._made += 1
        name = f"{self._made}{getattr(handler, '__name__', '')}"
        self.handlers[pattern] = (self.handlers.get(pattern, {}) if add else {}) | {name: handler}
        self._sequences[pattern] = sequence
        return name

    def unbind(self, sequence: str, name: str | None = None) -> None:
        pattern = parse(sequence)
        others = self.handlers.pop(pattern, {})
        if name and others.pop(name, None) and others:
            self.handlers[pattern] = others

    def matching(self, event: Pattern) -> list[Handler]:
        """The handlers of the most specific pattern that fits."""
        fitting = [
            pattern
            for pattern in self.handlers
            if pattern.kind == event.kind
            and pattern.detail in ("", event.detail)
            and not pattern.modifiers & ~event.modifiers
            and pattern.repeats <= event.repeats
            and event.after.endswith(pattern.after)
        ]
        if not fitting:
            return []
        best = max(fitting, key=Pattern.specificity)
        return list(self.handlers[best].values())


# The letters and arrows have the same codes on every Windows machine, and programs use them.
_KEYCODES = {"Left": 37, "Up": 38, "Right": 39, "Down": 40, "Delete": 46}


def keycode_of(keysym: str) -> int:
    return _KEYCODES.get(keysym) or ord(character_of(keysym).upper()[:1] or "\0")
