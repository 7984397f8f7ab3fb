"""`labkit hint`: a step's hints, one more each time that it is asked."""

from contextlib import suppress

import msgspec

from autograder.files.atomic import write_file
from autograder.model.errors import LabkitError
from autograder.model.lab import STYLE, Lab
from autograder.student.check import known_step, public_result

_STYLE_HINTS = ("Under each `def` line, write a docstring that says what the function does.",)


def next_hints(lab: Lab, step: str | None) -> str:
    """The hints seen so far and the next, for this step or the first unfinished one."""
    if step is None:
        result = public_result(lab, in_full=False)
        if result.problem:
            return f"First make your file run. {result.problem.message}\n{result.problem.hint}"
        unfinished = [found.name for found in result.steps if found.status != "passed"]
        if not unfinished:
            return "Every step passes. Try an extension from the handout!"
        # A person marks some steps, and those never pass here.
        step = min(unfinished, key=lambda name: name in lab.rubrics)
    known_step(lab, step)
    hints = {STYLE: _STYLE_HINTS, **{known.name: known.hints for known in lab.settings.steps}}[step]
    if not hints:
        return f"There is no hint for {step}. The handout, {lab.handout_name}, has a section on it."
    path, seen = lab.folder / ".hints", {}
    with suppress(OSError, msgspec.DecodeError):
        seen = msgspec.json.decode(path.read_bytes(), type=dict[str, int])
    seen[step] = count = min(max(seen.get(step, 0), 0) + 1, len(hints))
    try:
        write_file(path, msgspec.json.encode(seen))
    except LabkitError:
        count = len(hints)  # there is nowhere to keep the count
    lines = [f"Hint {at} of {len(hints)} for {step}: {hint}" for at, hint in enumerate(hints, 1)]
    more = "Ask again for another." if count < len(hints) else "That is the last one."
    return "\n\n".join([*lines[:count], more])
