"""Decides which of a student's files is their answer to a lab, or says why a person must."""

import ast
import re
import warnings
from collections.abc import Collection, Sequence
from typing import NamedTuple

from autograder.checks.template import Template
from autograder.files.archives import is_archive
from autograder.files.folders import walk
from autograder.model.grade import NOTHING
from autograder.model.lab import GENERATED, SCRIPTS, Lab
from autograder.model.program import Program
from autograder.model.result import NOT_RUN, Failure
from autograder.report.text import some
from autograder.runner.outline import outline_of
from autograder.submissions import names
from autograder.submissions.work import Work

_MOST_PARSED = 200_000
_MOST_REASONS = 8
_OPENS_WINDOW = re.compile(rb"GraphWin[ \t]*\(")


class Choice(NamedTuple):
    program: Program | Failure
    notes: list[str]


def listed(paths: Sequence[str]) -> str:
    return some([f"`{path}`" for path in paths])


def reasons_unread(work: Work) -> list[str]:
    return list(work.unread.values())[:_MOST_REASONS]


def nothing_to_run(work: Work, wanted: str) -> Choice:
    if work.unread:
        kind, message = "Not read", " ".join(reasons_unread(work))
    elif work.files:
        kind = "File missing"
        message = f"I looked for {wanted}, and found only {listed(sorted(work.files))}."
    else:
        kind, message = NOTHING, "There is no file."
    return Choice(Failure(kind=kind, message=message, hint=f"Hand in {wanted}."), [])


class Chooser:
    def __init__(self, lab: Lab) -> None:
        self.lab, self._template = lab, Template(lab)
        self._handed_out = {path.relative_to(lab.folder).as_posix() for path, _ in walk(lab.folder)}
        self._handed_out |= {*SCRIPTS, *GENERATED, *lab.settings.extras, *lab.settings.saved}
        # The files and folders at the top of a student's copy of the lab.
        self.own_names = {path.partition("/")[0] for path in self._handed_out} | {"graphics.py"}
        own_modules = {names.module_of(name) for name in self.own_names if names.is_python(name)}
        self._own_modules = own_modules - {lab.name.lower()}
        steps = {name.partition(".")[0] for name in lab.defined_steps}
        steps = steps - {"main"} or steps
        in_main = {name for name in steps if lab.home_of(name) == lab.file_name}
        self._definition, self._step_count = _definer(in_main), len(in_main)
        self._module_definition = _definer(steps - in_main)
        self._modules = {names.module_of(file): file for file in lab.layout.modules}
        labs = {path.parent.name.lower() for path in lab.folder.parent.glob("*/lab.toml")}
        self._other_labs = labs - {lab.name.lower(), lab.folder.name.lower()}

    def choose(self, work: Work) -> Choice:
        files, wanted = work.files, self.lab.file_name
        candidates = self._candidates(files)
        other_lab = self.other_lab(work)
        if other_lab:
            message = f"This is your work for the lab {other_lab}, and not for {self.lab.name}."
            return _refusal("Wrong lab", message, f"Hand in `{wanted}`.")
        written = [path for path in sorted(files) if self._is_written_module(path, files[path])]
        started = candidates
        if written or len(candidates) > 1:  # reading code is slow, and one file is no choice
            started = [path for path in candidates if self._has_work(files[path])]
        if written and not started:
            return self._choose_modules(work, written, candidates)
        if not candidates:
            return nothing_to_run(work, f"`{wanted}`")
        started = started or candidates[:1]
        # Copies of one file are one answer. The best named of them comes first, and stays.
        copies = {tuple(files[path].splitlines()): path for path in reversed(started)}
        main, *rivals = [path for path in started if path in copies.values()]
        is_on_top = all(path.startswith(names.folder_of(main)) for path in rivals)
        if rivals and not (names.base(main) == wanted and is_on_top):
            message = f"I cannot tell which of these is your work: {listed([main, *rivals])}."
            return _refusal("Ambiguous files", message, f"Hand in just one, called `{wanted}`.")
        program = self._program(main, files, set(candidates) - {main})
        doubt = self._doubt(main, program, work) or self._doubt_of_modules(program, work)
        if doubt:
            return _refusal(*doubt, f"Hand in your work as `{wanted}`, with the files it needs.")
        notes = reasons_unread(work)
        rivals = rivals or self._other_drawings(main, files)
        if rivals:
            notes.append(f"{NOT_RUN} I graded `{main}`, and not {listed(rivals)}.")
        elif candidates[0] not in started:
            notes.append(f"I graded `{main}`, because `{candidates[0]}` has no work in it.")
        elif names.base(main) != wanted or not _is_at_top(main):
            notes.append(f"I found no `{wanted}` at the top of your work, so I graded `{main}`.")
        return Choice(program, notes)

    def other_lab(self, work: Work) -> str:
        """The lab that this work answers instead of ours, if it is plainly another's."""
        found = [path for path, data in work.files.items() if self._is_another_labs(path, data)]
        return names.module_of(found[0]) if found and not self._candidates(work.files) else ""

    def is_answer(self, path: str, data: bytes) -> bool:
        """Is it a student's main file, by its name, by its steps or as a script with a window?"""
        is_named = names.module_of(path) == self.lab.name.lower()
        return self._is_theirs(path, data) and (is_named or self._reads_like_answer(data))

    def _reads_like_answer(self, data: bytes) -> bool:
        is_script = self.lab.is_judged_whole and _OPENS_WINDOW.search(data)
        return bool(is_script or self._definition.search(data))

    def _is_module(self, path: str, data: bytes) -> bool:
        """Is it one of the other files that the lab asks for, by its name or by its steps?"""
        if not names.is_python(path) or names.module_of(path) == self.lab.name.lower():
            return False
        if names.module_of(path) in self._modules:
            return True
        return self._is_theirs(path, data) and bool(self._module_definition.search(data))

    def _is_written_module(self, path: str, data: bytes) -> bool:
        return self._is_module(path, data) and self._has_work(data)

    def _choose_modules(self, work: Work, written: list[str], unwritten: list[str]) -> Choice:
        """There is no main file with work in it, but the student's classes still count."""
        files, wanted = work.files, self.lab.file_name
        helpers = names.helpers_among({path: files[path] for path in written})
        whole = [path for path in written if _OPENS_WINDOW.search(files[path])]
        whole = [path for path in whole if path not in helpers]
        notes = reasons_unread(work)
        if len(whole) == 1 and not self._template.is_main_given:
            program = self._program(whole[0], files, set(unwritten))
            notes.append(f"I found no work in a `{wanted}`, so I ran `{whole[0]}` in its place.")
        else:
            program = self._program(names.folder_of(written[0]) + wanted, files, set())
        doubt = self._doubt_of_modules(program, work)
        for path, reason in work.unread.items():
            if names.is_python(path) or is_archive(path):
                doubt = "Not read", reason
        if doubt:
            return _refusal(*doubt, f"Hand in {listed(self.lab.program_files)}, once each.")
        return Choice(program, notes)

    def _doubt_of_modules(self, program: Program, work: Work) -> tuple[str, str] | None:
        """A heading and a reason, if a module has work that this program does not use."""
        for module, file in self._modules.items():
            for path, reason in work.unread.items():
                if names.is_python(path) and names.module_of(path) == module:
                    return "Not read", reason
            copies = self._copies_of(module, work.files)
            if len(copies) > 1 and not self._has_work(program.files.get(file, b"")):
                return "Ambiguous files", f"I cannot tell which is your {file}: {listed(copies)}."
        return None

    def _copies_of(self, module: str, files: dict[str, bytes]) -> list[str]:
        """The files with work whose names are like this module's. Equal ones count once."""
        copies: dict[tuple[bytes, ...], str] = {}
        for path, data in sorted(files.items()):
            if names.module_of(path) == module and self._is_written_module(path, data):
                copies.setdefault(tuple(data.splitlines()), path)
        return list(copies.values())

    def _place_modules(self, main: str, beside: dict[str, bytes], files: dict[str, bytes]) -> None:
        """Give a module such as `Button.py` or `button (1).py` the name that the lab asks for."""
        sources = [data for path, data in beside.items() if names.is_python(path)]
        for module, file in self._modules.items():
            copies = self._copies_of(module, beside) or self._copies_of(module, files)
            if len(copies) != 1 or self._has_work(beside.get(file, b"")) or copies == [main]:
                continue
            [copy] = copies
            stem = re.escape(copy.removesuffix(".py"))
            own_import = re.compile(rf"(?m)^[ \t]*(from|import)[ \t]+{stem}\b".encode())
            if copy not in beside or not any(map(own_import.search, sources)):
                beside[file] = beside.pop(copy) if copy in beside else files[copy]

    def _doubt(self, main: str, program: Program, work: Work) -> tuple[str, str] | None:
        """A heading and a reason, if the work may lie in a file that this program leaves out."""
        source = work.files[main]
        left_out = [path for path in work.files if path.endswith(".ipynb") or self._is_extra(path)]
        is_sure = True
        if work.unread or left_out:
            is_sure = self.is_answer(main, source) and self._has_work(source)
        sources = [data for path, data in program.files.items() if names.is_python(path)]
        for path, reason in work.unread.items():
            is_better = names.base(path) == self.lab.file_name and (
                names.base(main) != self.lab.file_name or path.count("/") <= main.count("/")
            )
            may_be_work = not is_sure and (names.is_python(path) or is_archive(path))
            if is_better or may_be_work or names.is_mentioned(path, sources):
                return "Not read", reason
        if not is_sure:
            for path in left_out:
                if self._reads_like_answer(work.files[path]) and self._has_work(work.files[path]):
                    return "File missing", f"Your work seems to be in `{path}`, not in `{main}`."
        if self._step_count and not self.lab.is_judged_whole and not self._is_ours(main, sources):
            return "File missing", f"I looked for `{self.lab.file_name}`, and found only `{main}`."
        return None

    def _is_ours(self, main: str, sources: list[bytes]) -> bool:
        """Does its name, or any step in it or beside it, tie a program to this lab?"""
        has_steps = any(
            self._definition.search(data) or self._module_definition.search(data)
            for data in sources
        )
        return has_steps or self.lab.name.lower() in names.module_of(main)

    def _is_extra(self, path: str) -> bool:
        extras = {names.module_of(name) for name in self.lab.settings.extras}
        return names.is_python(path) and names.module_of(path) in extras

    def _is_another_labs(self, path: str, data: bytes) -> bool:
        # Two labs may share a step's name, and a student may save under last week's file name.
        is_named = names.is_python(path) and names.module_of(path) in self._other_labs
        return is_named and not self._has_most_steps(data)

    def _has_most_steps(self, data: bytes) -> bool:
        found = len(set(self._definition.findall(data)))
        return found > 0 and 2 * found >= self._step_count

    def _candidates(self, files: dict[str, bytes]) -> list[str]:
        """The files that may be the answer, the likeliest first."""
        others = [path for path, data in files.items() if self._is_another_labs(path, data)]
        sources, named = {}, set()
        for path, data in files.items():
            if names.module_of(path) == self.lab.name.lower():
                named.add(path)
            # What lies with another lab's answer is that lab's, unless it is plainly ours.
            is_beside_another = path.startswith(tuple(map(names.folder_of, others)))
            is_plainly_ours = path in named or self._has_most_steps(data)
            if self._is_theirs(path, data) and (is_plainly_ours or not is_beside_another):
                sources[path] = data
        likely = {path: data for path, data in sources.items() if self.is_answer(path, data)}
        if self.lab.is_judged_whole or self._modules:
            likely = self._likely_scripts(sources, likely, named)
        else:
            likely = likely or sources
        programs = likely.keys() - (names.helpers_among(likely) - named)
        return sorted(
            programs or likely,
            key=lambda path: (names.base(path) != self.lab.file_name, path.count("/"), path),
        )

    def _other_drawings(self, main: str, files: dict[str, bytes]) -> list[str]:
        """Where the whole program is judged: their other programs that open a window."""
        if not self.lab.is_judged_whole:
            return []
        sources = {path: data for path, data in files.items() if self._is_theirs(path, data)}
        helpers = names.helpers_among(sources)
        return [
            path
            for path, data in sorted(sources.items())
            if b"GraphWin(" in data and data != files[main] and path not in helpers
            if not self._is_module(path, data) and self._has_work(data)
        ]

    def _likely_scripts(
        self, sources: dict[str, bytes], answers: dict[str, bytes], named: set[str]
    ) -> dict[str, bytes]:
        """The first of these kinds of file that has work: named for the lab, or a likely main."""
        mains = [path for path in sources if not self._is_module(path, sources[path])]
        helpers = names.helpers_among(sources)
        users = [
            path for path in mains if names.imported_by([sources[path]]) & self._modules.keys()
        ]
        like_name = [path for path in mains if self.lab.name.lower() in names.module_of(path)]
        kinds = [
            list(named & sources.keys()),
            [path for path in like_name if path in answers or path in users],
            [path for path in users if path not in helpers],
            [path for path in mains if path in answers and path not in helpers],
            mains,
        ]
        if self._template.is_main_given:
            kinds = kinds[:1]
        for paths in kinds:
            if any(self._has_work(sources[path]) for path in paths):
                return {path: sources[path] for path in [*paths, *kinds[0]]}
        return {path: sources[path] for path in kinds[0] or kinds[-1]}

    def _is_theirs(self, path: str, data: bytes) -> bool:
        """Is it code that the student wrote, rather than the lab's or a library's?"""
        module = names.module_of(path)
        if not names.is_python(path):  # IDLE and Notepad can both save it without its .py
            is_named = names.module_of(path.lower().removesuffix(".txt")) == self.lab.name.lower()
            return is_named and self._reads_like_answer(data)
        in_folder = "/".join(path.split("/")[-2:])
        is_ours = module in self._own_modules or ("/" in path and in_folder in self._handed_out)
        is_test = module.startswith("test_") and not self._definition.search(data)
        return not (is_ours or is_test or names.is_library(path))

    def _has_work(self, source: bytes) -> bool:
        """False for an empty file, or the skeleton with at most its comments changed."""
        if len(source) > _MOST_PARSED:
            return True
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(source)
            outline = outline_of(tree, source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return True
        if self.lab.is_judged_whole or self.lab.layout.homes:
            return self._template.has_work(outline)
        bodies = {(function.name, function.body) for function in outline.functions}
        untouched = {
            (function.name, function.body) for function in self._template.skeleton.values()
        }
        steps = {(name, body) for name, body in bodies if name in self.lab.step_names}
        return bool(tree.body) and not (steps and steps <= untouched)

    def _program(self, main: str, files: dict[str, bytes], unwanted: set[str]) -> Program:
        kept = {path: data for path, data in files.items() if path not in unwanted}
        beside, name = names.files_beside(main, kept), names.base(main)
        self._place_modules(name, beside, kept)
        source = beside.pop(name, None)
        # Every check copies the folder, so the lab's own files stay behind unless they are used.
        theirs = [
            source or b"",
            *(data for path, data in beside.items() if path not in self._handed_out),
        ]
        for path in self._handed_out & beside.keys():
            is_students = path in self.lab.layout.modules or self.lab.role_of(path) in (
                "editable",
                "extra",
            )
            if not is_students and not names.is_mentioned(path, theirs):
                del beside[path]
        name = name if name.endswith(".py") else self.lab.file_name
        return Program(name, beside if source is None else beside | {name: source})


def _definer(steps: Collection[str]) -> re.Pattern[bytes]:
    """Finds where these functions or classes are defined."""
    choices = "|".join(map(re.escape, sorted(steps))) or "(?!)"  # with no steps, nowhere
    return re.compile(rf"(?:def|class)[ \t]+({choices})\b".encode())


def _refusal(kind: str, message: str, hint: str) -> Choice:
    return Choice(Failure(kind=kind, message=message, hint=hint), [])


def _is_at_top(path: str) -> bool:
    """Of the work, or of the one archive that it came in."""
    folders = path.split("/")[:-1]
    return not folders or (len(folders) == 1 and is_archive(folders[0]))
