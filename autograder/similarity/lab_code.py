"""Tells the code that a lab gives out from the code that a student wrote."""

import re
from collections.abc import Mapping

from autograder.checks.template import Template
from autograder.files.folders import own_files
from autograder.model.lab import Lab
from autograder.model.program import Program, as_shown
from autograder.similarity.entry import Entry
from autograder.similarity.libraries import GRAPHICS_SOURCE
from autograder.submissions import names
from autograder.submissions.program import Chooser, reasons_unread
from autograder.submissions.work import Work

MOST_BYTES = 100_000  # of one student's code
_CODE_IN_MARKDOWN = re.compile(rb"(?ms)^[ \t]*```[^\n]*\n(.*?)^[ \t]*```")
_GRAPHICS_PY = re.compile(rb"(?ms)^class GraphWin\b.*^class GraphicsObject\b")


def given_code(lab: Lab) -> dict[str, str]:
    """The skeleton, the lab's other files, the code in its handout, and graphics.py."""
    given = {}
    for path, data in own_files(lab.folder).items():
        if names.is_python(path) and lab.role_of(path) not in ("program", "extra"):
            given[path] = data
        elif path.endswith(".md"):
            given[path] = b"\n".join(_CODE_IN_MARKDOWN.findall(data))
    given |= Template(lab).sources
    given["graphics.py"] = GRAPHICS_SOURCE.encode()
    return {path: as_shown(data) for path, data in given.items()}


def solution_of(lab: Lab) -> Entry | None:
    if not lab.solutions or not lab.solution.is_file():
        return None
    paths = {name: lab.solutions / name for name in (*lab.program_files, *lab.settings.extras)}
    files = {name: as_shown(path.read_bytes()) for name, path in paths.items() if path.is_file()}
    return Entry("reference solution", kind="solution", files=files)


def students_code(chooser: Chooser, work: Work) -> tuple[dict[str, str], list[str]]:
    """The files to compare, and a sentence for each thing that had to be left out."""
    other_lab = chooser.other_lab(work)
    if other_lab:
        return {}, [f"It is work for the lab {other_lab}."]
    code, problems, room = {}, reasons_unread(work), MOST_BYTES
    for path, data in _own_files(chooser, work).items():
        if len(data) > room:
            problems.append(f"`{path}` was cut at the limit of {MOST_BYTES:,} bytes of code.")
        code[path] = as_shown(data[:room])
        room = max(room - len(data), 0)
    if not code and not problems:
        problems.append("It has no Python file of the student's own.")
    return code, problems


def _own_files(chooser: Chooser, work: Work) -> dict[str, bytes]:
    """The program's files or, if nobody can say which is the program, every Python file."""
    lab = chooser.lab
    own = {
        path: data
        for path, data in work.files.items()
        if names.is_python(path) and not _is_given(lab, path, data)
    }
    if [names.base(path) for path in own] == [lab.file_name]:
        return own  # there is nothing to choose, and choosing is slow
    program = chooser.choose(work).program
    if not isinstance(program, Program):
        return own
    used = _used_by(lab, program)
    return {path: data for path, data in used.items() if not _is_given(lab, path, data)}


def _used_by(lab: Lab, program: Program) -> Mapping[str, bytes]:
    """The files that the lab asks for and all that they import, but no other exercise."""
    wanted = [program.main, *lab.layout.modules, *lab.settings.extras, *lab.settings.editable]
    used = {path: program.files[path] for path in wanted if path in program.files}
    while True:
        imported = names.imported_by(used.values())
        more = {
            path: data
            for path, data in program.files.items()
            if names.is_python(path) and names.module_of(path) in imported and path not in used
        }
        if not more:
            return used
        used |= more


def _is_given(lab: Lab, path: str, data: bytes) -> bool:
    """By name, because a student's copy may be of another version than the lab's."""
    if lab.role_of(names.base(path)) in ("given", "checking", "script"):
        return True
    if names.base(path) in lab.program_files:
        return False
    return names.is_library(path) or bool(_GRAPHICS_PY.search(data))
