"""Reads a TOML file into a record, and points at the line of any mistake."""

import re
from pathlib import Path
from typing import TypeVar

import msgspec
import tomli

from autograder.model.errors import LabkitError

T = TypeVar("T")


def read_text(path: Path, error: type[LabkitError] = LabkitError) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as problem:
        raise error(f"I could not read {path}: {problem.strerror}.") from None
    except UnicodeDecodeError:
        raise error(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def read_settings(path: Path, record: type[T], error: type[LabkitError] = LabkitError) -> T:
    text = read_text(path, error)
    try:
        return msgspec.convert(tomli.loads(text), record)
    except tomli.TOMLDecodeError as problem:
        raise error(f"{path}, line {problem.lineno}: {problem.msg}.") from None
    except msgspec.ValidationError as problem:
        message = str(problem).replace("`$.", "`")
        raise error(f"{path}, line {_line_of(str(problem), text)}: {message}.") from None


def _line_of(complaint: str, text: str) -> int:
    """Follow a path such as `$.steps[2].hints` down the file, since parsed TOML has no lines."""
    place = re.search(r"at `\$(.*)`$", complaint)
    keys = re.findall(r"\.([\w-]+)(?:\[(\d+)\])?", place[1] if place else "")
    keys += [(key, "") for key in re.findall(r"unknown field `(.*?)`", complaint)]
    lines, at = text.split("\n"), 0
    for key, index in keys:
        mention = re.compile(rf"""^\s*[\[\w."-]*?(?<![\w-]){re.escape(key)}"?\s*[=\].]""")
        found = [number for number in range(at, len(lines)) if mention.match(lines[number])]
        if found:
            repeated = index and lines[found[0]].lstrip().startswith("[[")
            at = found[min(int(index), len(found) - 1) if repeated else 0]
    return at + 1
