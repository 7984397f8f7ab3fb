"""What the names of students' files mean, and which files their code refers to."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

LIBRARIES = ("graphics", "graphics_ext")
# What browsers, file managers and Canvas add to a name that is already taken.
_REPEAT = re.compile(
    r"(?: ?\(\d+\)|-\d+|-[\da-f]{8}(?:-[\da-f]+){4}|(?: -)? copy(?: \d+)?)+$", re.I
)
_PYTHON = re.compile(r"(?:\.pyw?)+(?:\.txt)?$", re.I)
_IMPORT = re.compile(
    rb"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t(]*([\w., \t]*)", re.MULTILINE
)


def base(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    """With its final slash; empty at the top."""
    return path.removesuffix(base(path))


def is_python(path: str) -> bool:
    return bool(_PYTHON.search(path))


def module_of(path: str) -> str:
    """The name that it had before it was copied or saved as text, in lower case: `frogs`."""
    return _REPEAT.sub("", _PYTHON.sub("", base(path))).lower()


def without_repeat(path: str) -> str:
    """The name that a file had before a copy was numbered: frogs.py for frogs (1).py."""
    name = PurePosixPath(path)
    return folder_of(path) + _REPEAT.sub("", name.stem) + name.suffix


def imported_by(sources: Iterable[bytes]) -> set[str]:
    """In lower case. Read as text, so that a file with a syntax error counts too."""
    lines = (b"\n".join(source.removeprefix(b"\xef\xbb\xbf").splitlines()) for source in sources)
    found = (b" ".join(parts) for text in lines for parts in _IMPORT.findall(text))
    return {word.decode().lower() for line in found for word in re.findall(rb"\w+", line)}


def is_library(path: str) -> bool:
    """A copy of graphics.py or graphics_ext, or the plumbing of a package or of pytest."""
    plumbing = ("__init__", "conftest", "setup")
    return module_of(path) in (*LIBRARIES, *plumbing) or "graphics_ext" in path.split("/")


def helpers_among(sources: Mapping[str, bytes]) -> set[str]:
    """The files that another one imports."""
    importers: dict[str, set[str]] = {}
    for path, source in sources.items():
        for module in imported_by([source]):
            importers.setdefault(module, set()).add(module_of(path))
    return {path for path in sources if importers.get(module_of(path), set()) - {module_of(path)}}


def files_beside(main: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The folder of `main`. A file renamed on the way, as helper-1.py, also has its own name."""
    folder = folder_of(main)
    beside = {
        path.removeprefix(folder): data for path, data in files.items() if path.startswith(folder)
    }
    originals: dict[str, list[str]] = {}
    for name in beside.keys() - {base(main)}:
        original = without_repeat(name)
        if not any(f"{other}/".startswith(f"{original}/") for other in beside):
            originals.setdefault(original, []).append(name)
    if originals:
        sources = [data for name, data in beside.items() if is_python(name)]
        for original, (name, *rivals) in originals.items():
            if not rivals and is_mentioned(original, sources):
                beside[original] = beside.pop(name) if is_python(name) else beside[name]
    return dict(sorted(beside.items()))


def is_mentioned(name: str, sources: list[bytes]) -> bool:
    if is_python(name):
        return module_of(name) in imported_by(sources)
    return any(base(name).encode() in source for source in sources)
