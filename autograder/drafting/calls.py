"""Runs the solution once, and learns its input and the calls that it made."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from autograder.drafting import tracer
from autograder.model.errors import LabkitError
from autograder.model.program import Program
from autograder.model.recording import Printed
from autograder.record.recorder import record_with_input
from autograder.report.terminal import describe
from autograder.runner.runner import Runner
from autograder.runner.script import Script

_TRACER = "labkit_tracer.py"
_TOLD = re.compile(re.escape(tracer.PREFIX) + "(.*)\n")


@dataclass
class Call:
    """One call of a function or a method. Values are the code that a check would write."""

    number: int
    step: str
    method: str  # empty for a function
    trouble: str = ""  # why a check cannot make this call
    arguments: dict[str, str] = field(default_factory=dict)
    story: list[str] = field(default_factory=list)  # what made its object, then the calls on that
    window: str = ""
    input: list[str] = field(default_factory=list)
    result: str = ""  # empty if it never returned
    result_class: str = ""
    is_undrawn: bool = False  # whether the result is a shape that nobody has drawn
    changed: dict[str, str] = field(default_factory=dict)  # the arguments that it changed


@dataclass
class Trace:
    input: list[str]
    calls: list[Call]
    window: str  # the code for a window like the last that it opened
    outputs: list[str]  # the files that it wrote without reading them first
    notes: list[str]


def trace(runner: Runner, original: Program, script: Script | None, seed: int) -> Trace:
    """Raises LabkitError if the program crashes."""
    code = [name for name in original.files if name.endswith(".py")]
    starter = (
        Path(tracer.__file__).read_text("utf-8") + f"\nTracer({code}).run({original.main!r})\n"
    )
    program = Program(_TRACER, original.files | {_TRACER: starter.encode()})
    plain, _ = record_with_input(runner, original, script, seed)
    if plain.status == "error" and plain.error:
        advice = (
            "" if script else "\nAny input was made up. Give yours with --click, --key or --type."
        )
        raise LabkitError(
            f"The program crashed, so I wrote no lab.\n{describe(plain.error)}{advice}"
        )
    run, given = record_with_input(runner, program, script, seed)
    calls: dict[int, Call] = {}
    began: dict[int, int] = {}
    window = ""
    is_output: dict[str, bool] = {}
    for moment, event in enumerate(run.recording.events):
        for told in _TOLD.findall(event.text) if isinstance(event, Printed) else []:
            facts = json.loads(told)
            number = facts.get("number")
            if "file" in facts:
                is_output.setdefault(facts["file"], facts["is_written"])
            elif number is None:
                window = facts["window"]
            elif number not in calls:
                calls[number], began[number] = Call(**facts), moment
            else:
                vars(calls[number]).update(facts)
                calls[number].input = [words for at, words in given if began[number] < at <= moment]
    if plain.status == "waiting":
        plain.notes.append("It still wanted input at the end, so nothing that follows is checked.")
    outputs = [name for name in is_output if is_output[name]]
    return Trace([words for _, words in given], list(calls.values()), window, outputs, plain.notes)
