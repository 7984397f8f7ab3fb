"""The lab's own files, read once for a whole class."""

import ast
from contextlib import suppress

from autograder.checks.drawings import Drawings
from autograder.model.errors import LabError
from autograder.model.lab import Lab
from autograder.runner import protocol as wire
from autograder.runner.outline import PLACEHOLDER, outline_of


def named_functions(outline: wire.Outline) -> dict[str, wire.Function]:
    """Those that a check can call, by names such as "race" and "Button.clicked"."""
    return {found.full_name: found for found in outline.functions if found.top_level or found.owner}


class Template:
    def __init__(self, lab: Lab) -> None:
        self.lab, self.drawings = lab, Drawings(lab)
        try:
            self.sources = _skeletons(lab)
            self.outlines = {
                file: outline_of(ast.parse(source, file), source)
                for file, source in self.sources.items()
            }
            self.given = {name: (lab.folder / name).read_bytes() for name in lab.settings.given}
            self.editable = {
                name: (lab.folder / name).read_bytes() for name in lab.settings.editable
            }
        except (OSError, SyntaxError) as error:
            raise LabError(f"A file of the lab in {lab.folder} is damaged: {error}") from None
        self.skeleton: dict[str, wire.Function] = {}
        self.classes = set(lab.layout.classes)
        self.homes: dict[str, str] = {}  # the file of each function and class that checks may call
        for file, outline in reversed(self.outlines.items()):  # so the main file's names win
            self.skeleton |= named_functions(outline)
            self.classes |= {found.name for found in outline.classes}
            self.homes |= {found.name: file for found in outline.classes}
            self.homes |= {found.name: file for found in outline.functions if found.top_level}
        self.homes |= {step.partition(".")[0]: lab.home_of(step) for step in lab.defined_steps}
        if lab.solutions:
            self._refuse_finished_steps()

    @property
    def is_main_given(self) -> bool:
        """Does the student write only modules, for a main file that is finished?"""
        has_gap = PLACEHOLDER.encode() in self.sources[self.lab.file_name]
        return bool(self.lab.layout.modules) and not has_gap

    def has_work(self, outline: wire.Outline) -> bool:
        """Does a file do anything that no skeleton does?"""
        return outline.code not in ["", *(skeleton.code for skeleton in self.outlines.values())]

    def _refuse_finished_steps(self) -> None:
        """Such a step would be released with its answer, and earn its points for everyone."""
        steps = {name.partition(".")[0] for name in self.lab.step_names}
        for file, source in (self.given | self.editable).items():
            finished: set[str] = set()
            if file.endswith(".py"):
                with suppress(SyntaxError, ValueError):
                    outline = outline_of(ast.parse(source), source)
                    finished = {found.name for found in outline.classes}
                    finished |= named_functions(outline).keys() - {"main", *self.skeleton}
            for name in sorted(finished & steps):
                raise LabError(
                    f"{self.lab.folder / file} gives students `{name}`, which is a step. Move the "
                    f"file to {self.lab.solutions}, put markers in it, take it out of `given` and "
                    f"`editable` in lab.toml, and run `labkit build {self.lab.name}`."
                )


def _skeletons(lab: Lab) -> dict[str, bytes]:
    """By file name, the main one first."""
    unbuilt = lab.folder / lab.file_name
    if lab.skeleton_copy.exists():
        main = lab.skeleton_copy.read_bytes()
    elif not lab.settings.has_checks:
        main = b""
    else:
        main = (unbuilt if lab.solutions else lab.skeleton_copy).read_bytes()
    return {lab.file_name: main} | {
        file: text.encode() for file, text in lab.layout.modules.items()
    }
