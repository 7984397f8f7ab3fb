"""Guesses which of a student's files is their program, when there is no lab to say."""

import re

from autograder.model.result import NOT_RUN
from autograder.record.program_files import as_program
from autograder.submissions import names
from autograder.submissions.program import Choice, listed, nothing_to_run, reasons_unread
from autograder.submissions.work import Work

_RUNS = re.compile(rb"^(?!def |class |import |from |[#@\s\"'])(?:.*\(|if |try|while )", re.M)
_DRAWS = re.compile(rb"GraphWin|tkinter")
_ASIDE = re.compile(r"(?<![a-z])(old|backup|copy|draft|test|sample|example|check|handin)(?![a-z])")
_CHOSEN = re.compile(r"(?<![a-z])(main|final)(?![a-z])")


def pick_program(work: Work) -> Choice:
    """The likeliest of a student's files. A gallery shows its best guess, and says so."""
    sources = {
        path: data
        for path, data in work.files.items()
        if names.is_python(path) and not names.is_library(path)
    }
    if not sources:
        return nothing_to_run(work, "a Python file")
    helpers = names.helpers_among(sources)
    drawing = {names.module_of(path) for path, data in sources.items() if _DRAWS.search(data)}

    def rank(path: str) -> tuple[int, ...]:
        source, words = sources[path], path.lower()
        draws = names.module_of(path) in drawing or bool(names.imported_by([source]) & drawing)
        runs = bool(_RUNS.search(source.replace(b"\r", b"\n")))
        marks = not _ASIDE.search(words), path not in helpers, bool(_CHOSEN.search(words))
        return draws, runs, *marks, -path.count("/"), len(source)

    main, *others = sorted(sorted(sources), key=rank, reverse=True)
    notes = reasons_unread(work)
    rivals = [path for path in others if path not in helpers]
    if rivals:
        notes.append(f"{NOT_RUN} I ran `{main}`, and not {listed(rivals)}.")
    return Choice(as_program(names.base(main), names.files_beside(main, work.files)), notes)
