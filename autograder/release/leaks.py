"""Looks through what is about to be released for solutions and hidden checks."""

import ast
import html
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from autograder.authoring.layout import definitions_in, parse_file, stale_files
from autograder.authoring.skeleton import BEGIN, END, skeletons_of, solution_lines
from autograder.files.archives import is_archive, is_zip
from autograder.model.errors import LabError
from autograder.model.lab import DRAWINGS, HANDOUT_PAGE, Lab
from autograder.model.layout import LAYOUT

_MARKED = re.compile(f"{BEGIN}(.*?){END}", re.S)
_SECRET_NAME = re.compile(r"(?<![a-z])solution|_hidden\.", re.I)
# Less than this is an idiom that honest code shares with the solution.
_LEAST_LINE, _LEAST_PASSAGE = 8, 50
_LONG_RUN = 6


class _Secret(Struct, frozen=True):
    what: str
    lines: list[str]  # squeezed
    share: float  # how much of it makes a leak

    def is_in(self, text: str) -> bool:
        found = [line in text for line in self.lines]
        size = sum(len(line) for line, is_there in zip(self.lines, found, strict=True) if is_there)
        if size < _LEAST_PASSAGE:
            return False
        longest = max(len(list(run)) for is_there, run in groupby(found) if is_there)
        is_most = size >= self.share * sum(map(len, self.lines))
        return is_most or (self.share < 1 and longest >= _LONG_RUN)


def find_leaks(lab: Lab, files: Mapping[str, bytes], kit: bytes) -> list[str]:
    """Each reason not to release these files of the lab's, and this student edition."""
    leaks = list(_skeleton_faults(lab))
    secrets = list(_secrets(lab.all_solutions))
    for name, data in _opened(files):
        text = data.decode(errors="replace")
        if name == HANDOUT_PAGE:  # as a student reads it
            text = html.unescape(re.sub(r"<[^<>]*>", "", text))
        leak = _plain_sign(lab, name, text) or _copied(secrets, text)
        if leak:
            leaks.append(f"{name} {leak}.")
    for name, data in _opened({"the student edition": kit}):
        leak = _copied(secrets, data.decode(errors="replace"))
        if leak:
            leaks.append(f"{name} {leak}.")
    return leaks


def _skeleton_faults(lab: Lab) -> Iterator[str]:
    for name in stale_files(lab):
        what = "does not fit" if name == LAYOUT else "is not the skeleton of"
        yield f"{name} {what} the solution. Run `labkit build {lab.name}`."
    if lab.needs_no_solution:
        return
    for file in skeletons_of(lab):
        path = lab.solution_folder / file
        marked = solution_lines(path)
        for name, node in definitions_in(parse_file(path)).items():
            is_marked = marked & set(range(node.lineno, (node.end_lineno or 0) + 1))
            if name in lab.defined_steps and lab.home_of(name) == file and not is_marked:
                yield f"{name}, in {path}, has no `{BEGIN}`, so the skeleton gives it away."


def _plain_sign(lab: Lab, name: str, text: str) -> str:
    if _SECRET_NAME.search(name):
        return "is named like a solution or a hidden check"
    if is_archive(name) and not is_zip(name):
        return "is an archive that I cannot look into. Unpack it, or use a zip"
    if BEGIN in text:
        return f"holds `{BEGIN}`"
    # One step's name may be chance, as with main. Checks have stand-ins named after the steps.
    if lab.role_of(name) in ("program", "checking") or name.endswith((".md", HANDOUT_PAGE)):
        return ""
    steps = [step for step in re.findall(r"(?m)^def (\w+)\(", text) if step in lab.step_names]
    steps = sorted(set(steps), key=lab.step_names.index)
    classes = [
        found for found in re.findall(r"(?m)^class (\w+)", text) if found in lab.layout.classes
    ]
    if classes or len(steps) > 1:
        return f"looks like an answer: it defines {' and '.join((classes or steps)[:2])}"
    return ""


def _copied(secrets: list[_Secret], text: str) -> str:
    squeezed = _squeeze(text)
    return next((f"holds {secret.what}" for secret in secrets if secret.is_in(squeezed)), "")


def _secrets(solutions: Path) -> Iterator[_Secret]:
    """Those of every lab, since one lab's folder can leak another's solution."""
    for folder in sorted(solutions.glob("*/")):
        for path in sorted(folder.glob("*.py")):
            source = path.read_text("utf-8-sig", "replace")
            given = _squeeze(_MARKED.sub("", source))
            for part in _MARKED.finditer(source):
                line = source.count("\n", 0, part.start()) + 1
                lines = [text for text in _lines(part[1]) if text not in given]
                yield _Secret(f"the solution at {path}, line {line}", lines, 0.75)
        path = folder / f"test_{folder.name}_hidden.py"
        if path.is_file():
            # A hidden check is much like a public one, so only the whole of it counts.
            for name, code in _definitions(path.read_text("utf-8-sig", "replace"), path).items():
                if name.startswith("test"):
                    yield _Secret(f"the hidden check {name}, of {path}", _lines(code), 1)
        path = folder / DRAWINGS
        if path.is_file():
            whole = _squeeze(path.read_text("utf-8-sig", "replace"))
            yield _Secret(f"the hidden checks' drawings, {path}", [whole], 1)


def _definitions(source: str, path: Path) -> dict[str, str]:
    """The text of each function and assignment at the top of a file, by name."""
    try:
        body = ast.parse(source).body
    except SyntaxError as error:
        raise LabError(f"{path}, line {error.lineno}: {error.msg}.") from None
    lines, found = source.split("\n"), {}
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            start = min(part.lineno for part in (node, *node.decorator_list))
            found[node.name] = "\n".join(lines[start - 1 : node.end_lineno])
        elif isinstance(node, ast.Assign):
            found[ast.unparse(node.targets[0])] = "\n".join(
                lines[node.lineno - 1 : node.end_lineno]
            )
    return found


def _lines(code: str) -> list[str]:
    bare = (_squeeze(re.sub(r"(^|\s)#.*", "", line)) for line in code.split("\n"))
    return [line for line in bare if len(line) >= _LEAST_LINE]


def _squeeze(text: str) -> str:
    """What is left of code however it is indented, wrapped, quoted or commented out."""
    return re.sub(r"""[\s"'\\#\0]+""", "", text)


def _opened(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """The files, and those inside any that is a zip."""
    for name, data in files.items():
        if not data.startswith(b"PK\3\4"):
            yield name, data
            continue
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                inside = {f"{name}/{inner}": archive.read(inner) for inner in archive.namelist()}
        except (zipfile.BadZipFile, RuntimeError) as problem:
            raise LabError(
                f"I cannot look into {name}, so I cannot release it: {problem}"
            ) from None
        yield from _opened(inside)
