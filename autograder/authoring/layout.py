"""Works out from the solution which files a student writes, and what kind each step is."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from autograder.authoring.skeleton import skeletons_of
from autograder.model.errors import LabError
from autograder.model.lab import Lab
from autograder.model.layout import LAYOUT, Layout
from autograder.model.settings import read_text

Definition = ast.FunctionDef | ast.ClassDef


def layout_of(lab: Lab) -> Layout:
    """An empty one for a lab whose steps are all functions in one file."""
    if lab.needs_no_solution:
        return Layout()
    modules = skeletons_of(lab)
    definitions: dict[str, tuple[str, Definition]] = {}
    for file in reversed(modules):  # so the main file's names win
        for name, node in definitions_in(parse_file(lab.solution_folder / file)).items():
            definitions[name] = file, node
    del modules[lab.file_name]
    for file in modules:
        _require_usable(lab, file)
    checked = [name for name in lab.step_names if name not in lab.rubrics]
    homes, classes, parts = {}, [], []
    for step in checked:
        top = step.partition(".")[0]
        if step not in definitions:
            parts.append(step)
        elif step != "main":
            homes[top], node = definitions[top]
            if isinstance(node, ast.ClassDef) and top not in classes:
                classes.append(top)
    if not (modules or classes or parts or checked == ["main"]):
        return Layout()
    # Outside a lab of functions, a student need not start the program with a `def main`.
    parts = [step for step in checked if step in parts or step == "main"]
    return Layout(modules=modules, homes=homes, classes=classes, parts=parts)


def stale_files(lab: Lab) -> Iterator[str]:
    """The generated files in the lab's folder that `labkit build` would change."""
    skeletons = skeletons_of(lab)
    for name, text in (skeletons | {lab.skeleton_copy.name: skeletons[lab.file_name]}).items():
        path = lab.folder / name
        if not path.is_file() or read_text(path).splitlines() != text.splitlines():
            yield name
    # The function `main` works as a step with no layout too.
    layout = layout_of(lab)
    if layout != lab.layout and (layout, lab.layout) != (Layout(parts=["main"]), Layout()):
        yield LAYOUT


def parse_file(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise LabError(f"{path}, line {error.lineno}: {error.msg}.") from None


def definitions_in(tree: ast.Module) -> dict[str, Definition]:
    """The functions, classes and methods of a file, by names such as "Button.clicked"."""
    found: dict[str, Definition] = {}
    for node in tree.body:
        if isinstance(node, Definition):
            found[node.name] = node
        if isinstance(node, ast.ClassDef):
            for method in node.body:
                if isinstance(method, ast.FunctionDef):
                    found[f"{node.name}.{method.name}"] = method
    return found


def _require_usable(lab: Lab, file: str) -> None:
    path = lab.solution_folder / file
    if not re.fullmatch(r"\w+\.py", file):
        raise LabError(f"{path} has markers, so students write it. Name it with letters and _.")
    is_listed = file in (*lab.settings.given, *lab.settings.editable, *lab.settings.extras)
    if is_listed:
        raise LabError(f"{path} has markers, so students write it. Take it out of lab.toml.")
    if lab.role_of(file) not in ("program", "other"):
        raise LabError(f"{path} has markers, but every lab uses that name. Rename it.")
