"""Given code: the two files that Puggy Patterns saves. There is no need to read it."""

import itertools
import json
import os
import re
from contextlib import suppress
from pathlib import Path

FORMAT = 1
SCORES = Path(__file__).with_name("scores.txt")
SETTINGS = Path(__file__).with_name("settings.json")
HEADING = f"Puggy Patterns scores, format {FORMAT}"
# The first choice of each setting is its default.
CHOICES = {
    "difficulty": ["easy", "medium", "hard"],
    "mode": ["fresh", "classic"],
    "window": ["normal", "small", "large"],
}


def read_scores() -> list[str]:
    """Return every saved score, each as a string of digits, such as ["15", "3", "120"]."""
    return _read(SCORES) or []


def write_scores(scores: list) -> None:
    """Replace the saved scores with this list. Each is a whole number, or one as a string."""
    if not isinstance(scores, list | tuple):
        raise TypeError(f"write_scores needs a list of scores, not {scores!r}")
    lines = [HEADING] + [_score(str(score)) for score in scores]
    _write(SCORES, "\n".join(lines))


def read_settings() -> dict[str, str]:
    """Return the saved settings, such as {"difficulty": "easy", "mode": "fresh", ...}."""
    return _read(SETTINGS) or _settings({})


def write_settings(settings: dict[str, str]) -> None:
    """Replace the saved settings with this dict."""
    if not isinstance(settings, dict):
        raise TypeError(f"write_settings needs the dict of settings, not {settings!r}")
    _write(SETTINGS, json.dumps({"format": FORMAT, **_settings(settings)}, indent=2))


def damage() -> str:
    """Return a message about the saved files that cannot be read, or "" if all is well."""
    faults = [f"{path.name}: {fault}." for path in (SCORES, SETTINGS) if (fault := _fault(path))]
    return " ".join(["I cannot read", *faults, "Nothing in it will be lost."]) if faults else ""


def _score(text):
    """One score, without spaces or leading zeros."""
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()):
        raise ValueError(f"{text[:20]!r} is not a score")
    return str(int(text))


def _settings(given):
    """Every setting, with defaults for those that are missing."""
    settings = {name: choices[0] for name, choices in CHOICES.items()}
    for name, value in given.items():
        if name not in CHOICES:
            raise ValueError(f"there is no setting called {str(name)[:20]!r}")
        settings[name] = str(value).strip().lower()
        if settings[name] not in CHOICES[name]:
            raise ValueError(f"{name} cannot be {str(value)[:20]!r}")
    return settings


def _parse(path):
    """What a file holds, or None if there is none. Raises an error if it is damaged."""
    text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
    if not text.strip():
        return None
    if path == SCORES:
        lines = [" ".join(line.lower().split()) for line in text.splitlines() if line.strip()]
        if "format" in lines[0] and lines.pop(0) != HEADING.lower():
            raise ValueError(f"its first line should be {HEADING!r}")
        return [_score(line) for line in lines]
    saved = json.loads(text)
    if not isinstance(saved, dict) or saved.pop("format", FORMAT) != FORMAT:
        raise ValueError(f'it should begin with {{"format": {FORMAT}')
    return _settings(saved)


def _fault(path):
    """What is wrong with a file, or "" for nothing."""
    try:
        _parse(path)
    except UnicodeError:
        return "it is not saved as UTF-8 text"
    except json.JSONDecodeError as error:
        return f"line {error.lineno} is damaged"
    except OSError as error:
        return error.strerror
    except (ValueError, RecursionError) as error:
        return str(error)
    return ""


def _read(path):
    """What a file holds, or None if it is missing or damaged."""
    return None if _fault(path) else _parse(path)


def _write(path, text):
    """Replace a file all at once. A damaged one is first given another name, to keep it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text + "\n", encoding="utf-8")
        if _fault(path):
            names = (path.with_stem(f"{path.stem}-damaged-{n}") for n in itertools.count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            print(f"{path.name} was damaged. I have kept it as {kept.name}.")
        draft.replace(path)
    except OSError as error:
        print(f"I could not save {path}: {error.strerror}.")
        with suppress(OSError):
            draft.unlink()
