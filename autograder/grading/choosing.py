"""Decides which of a student's files is their answer to a lab."""

import ast
import re
import warnings

from autograder.checks.submission import Template
from autograder.grading import names
from autograder.grading.handin import Work
from autograder.grading.picking import Choice, listed, nothing_to_run, refusals
from autograder.model.lab import Lab
from autograder.model.program import Program
from autograder.model.result import Failure
from autograder.runner.folders import is_clutter
from autograder.runner.outline import functions_of

_MOST_PARSED = 200_000


def own_names(lab: Lab) -> set[str]:
    """The files and folders at the top of a student's copy of the lab."""
    settings = lab.settings
    listed = [*settings.given, *settings.editable, *settings.extras, *settings.saved]
    present = [path.name for path in lab.folder.iterdir() if not is_clutter(path.name)]
    return {*listed, *present, lab.file_name, "graphics.py", "check.py", "handin.py"}


class Chooser:
    def __init__(self, lab: Lab) -> None:
        self._lab, self._skeleton = lab, Template(lab).skeleton
        everything = [path.relative_to(lab.folder).as_posix() for path in lab.folder.rglob("*")]
        settings = lab.settings
        self._unused = {*everything, "check-report.html"} - {*settings.editable, *settings.extras}
        self._own_modules = {
            names.module_of(name) for name in own_names(lab) if names.is_python(name)
        } - {lab.name.lower()}
        steps = [re.escape(name) for name in lab.step_names if name != "main"] or ["main"]
        definition = re.compile(rf"def[ \t]+({'|'.join(steps)})\b".encode())
        self._defines_step, self._steps_in = definition.search, definition.findall
        self._step_count = len(steps)
        labs = {path.parent.name.lower() for path in lab.folder.parent.glob("*/lab.toml")}
        self._other_labs = labs - {lab.name.lower()}

    def other_lab(self, work: Work) -> str:
        """The lab that this work answers instead of ours, if it is plainly another's."""
        found = [path for path, data in work.files.items() if self._is_another_labs(path, data)]
        return names.module_of(found[0]) if found and not self._candidates(work.files) else ""

    def _is_another_labs(self, path: str, data: bytes) -> bool:
        # Two labs may share a step's name, and a student may save under last week's file name.
        is_named = names.is_python(path) and names.module_of(path) in self._other_labs
        return is_named and not self._has_most_steps(data)

    def _has_most_steps(self, data: bytes) -> bool:
        return 2 * len(set(self._steps_in(data))) >= self._step_count

    def choose(self, work: Work) -> Choice:
        files, wanted = work.files, self._lab.file_name
        candidates = self._candidates(files)
        if not candidates and (other := self.other_lab(work)):
            message = f"This is your work for the lab {other}, and not for {self._lab.name}."
            return Choice(
                Failure(kind="Wrong lab", message=message, hint=f"Hand in `{wanted}`."), []
            )
        if not candidates:
            return nothing_to_run(work, f"`{wanted}`")
        started = candidates
        if len(candidates) > 1:
            started = [path for path in candidates if self._has_work(files[path])] or candidates[:1]
        # Copies of one file are one answer. The best named of them comes first, and stays.
        copies = {tuple(files[path].splitlines()): path for path in reversed(started)}
        main, *rivals = [path for path in started if path in copies.values()]
        rules = names.base(main) == wanted and all(
            path.startswith(names.folder_of(main)) for path in rivals
        )
        notes = refusals(work)
        if rivals and not rules:
            message = f"I cannot tell which of these is your work: {listed([main, *rivals])}."
            hint = f"Hand in just one, called `{wanted}`."
            return Choice(Failure(kind="Ambiguous files", message=message, hint=hint), notes)
        if rivals:
            notes.append(f"I graded `{main}`, and not {listed(rivals)}.")
        elif candidates[0] not in started:
            notes.append(f"I graded `{main}`, because `{candidates[0]}` has no work in it.")
        elif re.sub(r"(?i)^[^/]*\.zip/", "", main) != wanted:
            notes.append(f"I found no `{wanted}` at the top of your work, so I graded `{main}`.")
        notes += self._work_in_extras(main, files)
        unwanted = set(candidates) - {main}
        return Choice(self._program(main, files, unwanted), notes)

    def _work_in_extras(self, main: str, files: dict[str, bytes]) -> list[str]:
        extras = {names.module_of(name) for name in self._lab.settings.extras}
        found = [
            path for path in files if names.is_python(path) and names.module_of(path) in extras
        ]
        if found and not self._has_work(files[main]) and self._has_work(files[found[0]]):
            return [f"`{main}` has no work in it. `{found[0]}` has, but that file is not scored."]
        return []

    def _candidates(self, files: dict[str, bytes]) -> list[str]:
        """The likeliest first."""
        sources = {path: data for path, data in files.items() if self._is_theirs(path, data)}
        lab = self._lab.name.lower()
        if others := [path for path, data in files.items() if self._is_another_labs(path, data)]:
            # What lies with another lab's answer is that lab's, unless it is plainly ours.
            folders = tuple(map(names.folder_of, others))
            sources = {
                path: data
                for path, data in sources.items()
                if not path.startswith(folders)
                or names.module_of(path) == lab
                or self._has_most_steps(data)
            }
        if len(sources) <= 1:
            return list(sources)
        named = {path for path in sources if names.module_of(path) == lab}
        # Where some files have the lab's name or its functions, the rest are of no interest.
        likely = {
            path: data
            for path, data in sources.items()
            if path in named or self._defines_step(data)
        } or sources
        programs = likely.keys() - (names.helpers_among(likely) - named)
        return sorted(
            programs or likely,
            key=lambda path: (names.base(path) != self._lab.file_name, path.count("/"), path),
        )

    def _is_theirs(self, path: str, data: bytes) -> bool:
        module = names.module_of(path)
        if not names.is_python(path):  # IDLE and Notepad can both save it without its .py
            is_named = names.module_of(path.lower().removesuffix(".txt")) == self._lab.name.lower()
            return is_named and bool(self._defines_step(data))
        is_ours = module in self._own_modules or (
            "/".join(path.split("/")[-2:]) in self._unused and "/" in path
        )
        is_test = module.startswith("test_") and not self._defines_step(data)
        return not (is_ours or is_test or names.is_library(path))

    def _has_work(self, source: bytes) -> bool:
        """False for an empty file, or the skeleton with at most its comments changed."""
        if len(source) > _MOST_PARSED:
            return True
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(source)
            bodies = {(each.name, each.body) for each in functions_of(tree, source)}
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return True
        untouched = {(each.name, each.body) for each in self._skeleton.values()}
        steps = {body for body in bodies if body[0] in self._lab.step_names}
        return bool(tree.body) and not (steps and steps <= untouched)

    def _program(self, main: str, files: dict[str, bytes], unwanted: set[str]) -> Program:
        kept = {path: data for path, data in files.items() if path not in unwanted}
        beside = names.files_beside(main, kept)
        source = beside.pop(name := names.base(main))
        # Every check copies the folder, so the handout and the checks stay behind.
        if ours := self._unused & beside.keys():
            theirs = [data for path, data in beside.items() if path not in ours]
            for path in ours:
                if not names.is_mentioned(path, [source, *theirs]):
                    del beside[path]
        name = name if name.endswith(".py") else self._lab.file_name
        return Program(name, beside | {name: source})
