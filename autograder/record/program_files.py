"""Puts together a program for which there is no lab: its main file, and what that needs."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from string import digits

from autograder.files.folders import (
    MOST_FILE_MB,
    MOST_FILES,
    MOST_TOTAL_MB,
    file_entry,
    read_entries,
)
from autograder.files.names import as_text, is_clutter
from autograder.model.errors import LabkitError
from autograder.model.program import Program
from autograder.submissions import names

_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
PICTURES = (".gif", ".png", ".ppm", ".pgm", ".jpg", ".jpeg")
_MOST_SEEN = 100_000


def program_at(path: Path, typed: Iterable[str] = (), barred: Collection[str] = ()) -> Program:
    """A file in a folder that may hold anything. It gets only what its code refers to.

    `barred` names the files and folders beside it that are other people's.
    """
    main = as_text(path.name)
    files = read_entries([file_entry(path, main)])[0]
    if not files:
        raise LabkitError(f"{path} is not an ordinary file of at most {MOST_FILE_MB} MB.")
    room = MOST_TOTAL_MB << 20
    while room > 0:
        known = len(files)
        for name, place in _wanted(path.parent, _sources(main, files), typed, barred):
            if name not in files and len(files) < MOST_FILES:
                with suppress(OSError):
                    entry = file_entry(place, name)
                    if entry.size <= room:
                        files |= read_entries([entry])[0]
                        room -= len(files.get(name, b""))
        if len(files) == known:
            break
    return as_program(main, files)


def _wanted(
    folder: Path, sources: list[bytes], typed: Iterable[str], barred: Collection[str]
) -> Iterator[tuple[str, Path]]:
    """Each file's name in the program's copy of its folder, and where it is."""
    is_course = _is_course(folder)
    for name in _referred_to(folder, sources, typed, barred):
        if not is_course or ("/" not in name and name.lower().endswith((".py", *PICTURES))):
            yield name, folder / name
    climbs = any(re.search(rb"""["']\.\.["'/\\]|sys\.path""", source) for source in sources)
    if climbs and not (barred or is_course or _is_course(folder.parent)):
        modules = _imported(sources)
        for name in _referred_to(folder.parent, sources, (), [folder.name]):
            if name.lower().endswith(PICTURES):
                yield f"../{name}", folder.parent / name
            elif name.endswith(".py") and name[:-3].lower() in modules:
                yield name, folder.parent / name


def _is_course(folder: Path) -> bool:
    return (folder / "course.toml").exists() or (folder / "solutions").exists()


def _referred_to(
    folder: Path, sources: list[bytes], typed: Iterable[str], barred: Collection[str]
) -> list[str]:
    """Modules, then files named in full, then those whose names the program may put together."""
    strings = {text.lower() for text in [*_strings(sources), *typed]}
    parts = {part for text in strings for part in re.split(r"[/\\]", text)}
    named = parts | _imported(sources) | {re.split(r"[{%]", part)[0] for part in parts}
    built = tuple(
        "." + text.rpartition(".")[2]
        for text in parts
        if re.search(r"(^\w?|[}*]|%\w+)\.\w+$", text)
    )
    shows_pictures = any(b"Image" in source for source in sources)

    def is_named(name: str) -> bool:
        """Also if the program adds the digits, as in f"level{n}"."""
        return not named.isdisjoint({name.lower(), name.lower().rstrip(digits)} - {""})

    def priority(name: str) -> int:
        *folders, file = name.lower().split("/")
        if file.endswith(".py"):
            return int(bool(folders) or file in parts or is_named(file[:-3]))
        if file in parts:
            return 2
        if folders or file.endswith(built):
            return 3
        return 4 if shows_pictures and file.endswith(PICTURES) else 0

    seen = islice(_files_in(folder, "", is_named, barred), _MOST_SEEN)
    return [name for rank, name in sorted((priority(name), name) for name in seen) if rank]


def _files_in(
    folder: Path, prefix: str, is_named: Callable[[str], bool], barred: Collection[str]
) -> Iterator[str]:
    with suppress(OSError):
        for entry in list(os.scandir(folder)):
            if is_clutter(entry.name) or entry.name in barred or not entry.name.isprintable():
                continue
            if not entry.is_dir(follow_symlinks=False):
                yield prefix + entry.name
            elif (prefix or is_named(entry.name)) and prefix.count("/") < 4:
                yield from _files_in(Path(entry), f"{prefix}{entry.name}/", is_named, ())


def _imported(sources: list[bytes]) -> set[str]:
    """Every word on a line that imports, in lower case."""
    lines = (line for source in sources for line in source.splitlines() if b"import" in line)
    return set(re.findall(r"\w+", b" ".join(lines).decode(errors="replace").lower()))


def _sources(main: str, files: Mapping[str, bytes]) -> list[bytes]:
    theirs = [n for n in files if n.endswith(".py") and names.module_of(n) not in names.LIBRARIES]
    return [files[name] for name in {main, *theirs}]


def _strings(sources: list[bytes]) -> set[str]:
    texts = (source.decode(errors="replace") for source in sources)
    return {"".join(found) for text in texts for found in _STRING.findall(text)}


def as_program(main: str, files: dict[str, bytes]) -> Program:
    """On Windows, "Images\\Cat.GIF" opens images/cat.gif. Give it that name too."""
    by_lower = {name.lower(): data for name, data in files.items()}
    room = MOST_TOTAL_MB << 20
    for text in sorted(_strings(_sources(main, files))):
        name = text.replace("\\\\", "\\")
        data = by_lower.get(name.replace("\\", "/").lower())
        if data is not None and name not in files and len(data) < room and len(name) < 100:
            files[name], room = data, room - len(data) - 4096
    return Program(main, files)
