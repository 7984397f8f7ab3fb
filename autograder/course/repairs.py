"""Tells a student what their instructor changed in their work before grading it."""

from difflib import unified_diff

from autograder.course.placement import Placement
from autograder.course.record import Record, stored_work
from autograder.model.errors import LabkitError
from autograder.model.program import as_shown
from autograder.submissions.names import is_python


def repair_of(record: Record, placement: Placement) -> str:
    """The changed lines, with - or + before each. Empty if the files are as handed in."""
    if not placement.counts or placement.digest == placement.counts.digest:
        return ""
    try:
        old = stored_work(record.folder / placement.counts.digest).files
        new = stored_work(record.folder / placement.digest).files
    except LabkitError:
        return "Your files were changed, but I cannot show how."
    lines, gone = [], sorted(old.keys() - new.keys())
    for name in sorted(new.keys() - old.keys()):
        source = next((other for other in gone if old[other] == new[name]), None)
        if source is None and len(gone) == 1 and is_python(name) and is_python(gone[0]):
            source = gone[0]
        if source:
            gone.remove(source)
            lines += [f"{source} was renamed to {name}.", *_changes(name, old[source], new[name])]
        elif is_python(name):  # anything else may be the instructor's own notes
            lines.append(f"{name} was added.")
    lines += [f"{name} was left out." for name in gone]
    for name in sorted(old.keys() & new.keys()):
        lines += _changes(name, old[name], new[name])
    return "\n".join(lines)


def _changes(name: str, old: bytes, new: bytes) -> list[str]:
    if old == new:
        return []
    if not is_python(name):
        return [f"{name} was changed."]
    lines = []
    for line in list(unified_diff(as_shown(old).split("\n"), as_shown(new).split("\n"), n=2))[2:]:
        if line.startswith("@@"):
            line = f"{name}, from line {line.split()[1][1:].partition(',')[0]}:"
        lines.append(line)
    return lines
