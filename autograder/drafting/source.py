"""Finds the instructor's program, and sorts its files into code to write and files to give."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from autograder.files.folders import list_folder
from autograder.model.errors import LabkitError
from autograder.model.program import Program
from autograder.model.settings import read_text
from autograder.record.main_file import pick_program
from autograder.record.program_files import program_at
from autograder.submissions import names
from autograder.submissions.work import read_work


class Source(NamedTuple):
    main: str  # the name that the main file has in the lab
    code: dict[str, str]  # the files that students write, the main one first
    given: dict[str, bytes]  # data, pictures, and modules that define no function or class
    notes: list[str]


def read_source(path: Path, lab: str, typed: Iterable[str]) -> Source:
    """Take only the files that the program uses. Others beside it may be private."""
    notes: list[str] = []
    if path.is_dir():
        path, notes = _main_file_in(path)
    files = program_at(path.resolve(), typed).files
    source = Source(f"{lab}.py", {f"{lab}.py": _read_code(path)}, {}, notes)
    pending = [source.code[source.main]]
    while pending:
        for module in _imports_of(pending.pop()):
            file = module.replace(".", "/") + ".py"
            if file not in files or names.is_library(file) or file == path.name:
                continue
            if "/" in file or file == source.main:
                remedy = (
                    "Move it beside the main file" if "/" in file else "Give the lab another name"
                )
                raise LabkitError(f"The program imports {file}, which a lab cannot have. {remedy}.")
            if file not in source.code and file not in source.given:
                text = _read_code(path.parent / file)
                pending.append(text)
                if re.search(r"(?m)^(def|class) ", text):
                    source.code[file] = text
                else:
                    source.given[file] = text.encode()
    for name, data in files.items():
        if not names.is_python(name) and name != path.name and not names.is_library(name):
            source.given[name] = data
    return source


def _main_file_in(folder: Path) -> tuple[Path, list[str]]:
    work = read_work(list_folder(folder))
    program, notes = pick_program(work)
    if isinstance(program, Program):
        for name, data in work.files.items():
            if data == program.files[program.main] and (folder / name).is_file():
                return folder / name, notes
    raise LabkitError(f"I found no Python program in {folder}.")


def _read_code(path: Path) -> str:
    text = read_text(path)
    if "\0" in text:
        raise LabkitError(f"{path} is not a Python program.")
    try:
        compile(text, str(path), "exec", dont_inherit=True)
    except SyntaxError as error:
        raise LabkitError(f"{path}, line {error.lineno}: {error.msg}.") from None
    return text


def _imports_of(text: str) -> list[str]:
    modules = []
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return modules
