"""How Python values become Tcl text, and how Tk reads that text."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

FARTHEST = 1e100  # Tk takes infinite coordinates; a recording cannot
PIXELS_PER = {"": 1.0, "i": 96.0, "c": 96 / 2.54, "m": 96 / 25.4, "p": 96 / 72}
_SPACE = " \t\n\r\f\v"
_ESCAPES = {"\n": "n", "\t": "t", "\r": "r", "\f": "f", "\v": "v"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}


class TclError(Exception):
    __module__ = "_tkinter"


def text(value: object) -> str:
    """The text that Tcl sees when tkinter passes it this value."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, float):
        return _float_text(value)
    if isinstance(value, tuple | list):
        return " ".join([_element(text(part), at == 0) for at, part in enumerate(value)])
    if isinstance(value, bytes):
        return value.decode("latin-1")
    return str(value)


def option_text(value: object) -> str:
    """The same for an option's value, where tkinter joins simple lists by its own rules."""
    if type(value) is int or (type(value) is float and 1e-4 <= value < 1e16):
        return repr(value)
    if isinstance(value, tuple | list) and all(isinstance(part, int | str) for part in value):
        return " ".join([_word(part) if isinstance(part, str) else str(part) for part in value])
    if callable(value):
        return "command" + getattr(value, "__name__", type(value).__name__)
    return text(value)


def _float_text(value: float) -> str:
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    if 1e16 <= abs(value) < 1e17:
        digits = float.__repr__(abs(value)).partition("e")[0].replace(".", "")
        return "-" * (value < 0) + digits.ljust(17, "0") + ".0"
    return float.__repr__(value).replace("e-0", "e-")


def _word(word: str) -> str:
    if word.isalnum():
        return word
    if any(character in word for character in "{}\\"):
        escaped = "".join("\\" * (c in "{}\\" + _SPACE) + ("n" if c == "\n" else c) for c in word)
        return "\\" * (word[0] == '"') + escaped
    if not word or word[0] == '"' or any(space in word for space in _SPACE):
        return "{" + word + "}"
    return word


def _element(word: str, is_first: bool) -> str:
    """One element of a Tcl list, quoted as Tcl does it."""
    if word.isalnum():
        return word
    hash_first = is_first and word.startswith("#")
    if _can_brace(word):
        if word[:1] in '{"' or hash_first or any(c in "[$;\\" + _SPACE for c in word):
            return "{" + word + "}"
        special = ']"'
    else:
        special = '{}[]$;"\\' + _SPACE
    escaped = "".join("\\" + _ESCAPES.get(c, c) if c in special else c for c in word)
    return "\\" * hash_first + escaped


def _can_brace(word: str) -> bool:
    depth = 0
    for token in re.findall(r"(?s)\\.?|[{}]", word):
        depth += (token == "{") - (token == "}")
        if depth < 0 or token in ("\\", "\\\n"):
            return False
    return depth == 0


def split(source: str) -> list[str]:
    """The elements of a Tcl list."""
    if not any(special in source for special in '{"\\'):
        return source.split()
    words = []
    while source := source.lstrip(_SPACE):
        if source[0] == "{":
            end = _closing_brace(source)
            words.append(source[1 : end - 1])
        else:
            match = re.match(r'(?sa)"((?:\\.|[^"\\])*)"|(?!")((?:\\.?|[^\s\\])+)', source)
            if not match:
                raise TclError("unmatched open quote in list")
            end, word = match.end(), match[2] or match[1]
            words.append(re.sub(r"(?s)\\(.)", lambda m: _UNESCAPES.get(m[1], m[1]), word))
        if source[end : end + 1] not in _SPACE:
            inside = "braces" if source[0] == "{" else "quotes"
            follower = source[end:].split()[0]
            raise TclError(f'list element in {inside} followed by "{follower}" instead of space')
        source = source[end:]
    return words


def _closing_brace(source: str) -> int:
    depth = 0
    for token in re.finditer(r"(?s)\\.|[{}]", source):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return token.end()
    raise TclError("unmatched open brace in list")


def flatten(values: Iterable[Any]) -> list[Any]:
    flat = []
    for value in values:
        if isinstance(value, tuple | list):
            flat += flatten(value)
        elif value is not None:
            flat.append(value)
    return flat


def _number(source: str) -> float | None:
    try:
        value = float(source) if source.isascii() and "_" not in source else None
    except ValueError:
        return None
    if value is None:
        return None
    return 0.0 if math.isnan(value) else max(-FARTHEST, min(value, FARTHEST))


def real(value: object) -> float:
    if (number := _number(text(value))) is None:
        raise TclError(f'expected floating-point number but got "{text(value)}"')
    return number


def integer(value: object) -> int:
    if type(value) is not int:
        source = text(value)
        try:
            if "_" in source or not source.isascii():
                raise ValueError
            value = int(source, 16 if "x" in source.lower() else 10)
        except ValueError:
            raise TclError(f'expected integer but got "{source}"') from None
    if abs(value) >= 2**32:
        raise TclError("integer value too large to represent")
    return value


def distance(value: object) -> float:
    """A screen distance, such as 3, "2.5" or "1c", in pixels."""
    source = text(value)
    digits = source.rstrip()
    unit = digits[-1:] if digits[-1:] in PIXELS_PER else ""
    if (number := _number(digits.removesuffix(unit))) is None:
        raise TclError(f'bad screen distance "{source}"')
    return number * PIXELS_PER[unit]


def pixels(value: object) -> int:
    if type(value) is str and value.isascii() and value.isdigit() and len(value) < 10:
        return int(value)
    return nearest(distance(value))


def nearest(number: float) -> int:
    return int(number + 0.5) if number >= 0 else int(number - 0.5)


def boolean(value: object) -> bool:
    source = text(value)
    if (number := _number(source)) is not None:
        return number != 0
    words = ("true", "yes", "on", "false", "no", "off")
    meanings = [at < 3 for at, word in enumerate(words) if word.startswith(source.lower())]
    if len(meanings) != 1:
        raise TclError(f'expected boolean value but got "{source}"')
    return meanings[0]


def choice(what: str, source: str, words: Sequence[str]) -> str:
    """One of `words`, which may be cut short."""
    if source in words:
        return source
    matches = [word for word in words if word.startswith(source)]
    if len(matches) != 1:
        listed = ", ".join(words[:-1]) + "," * (len(words) > 2) + " or " + words[-1]
        raise TclError(f'bad {what} "{source}": must be {listed}')
    return matches[0]


def option_name(name: str, names: Collection[str]) -> str:
    """The full name of an option, which may be cut short or end in an underscore."""
    if name in names:
        return name
    name = str(name).removesuffix("_")
    matches = [name] if name in names else [full for full in names if full.startswith(name)]
    if len(matches) != 1:
        raise TclError(f'{"ambiguous" if matches else "unknown"} option "-{name}"')
    return matches[0]


def merged(cnf: Any, keywords: dict[str, Any]) -> dict[str, Any]:
    """The options of a call that takes both a dictionary and keywords."""
    if not cnf:
        return keywords
    return {**cnf, **keywords} if keywords or type(cnf) is not dict else cnf
