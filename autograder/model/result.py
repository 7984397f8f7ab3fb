"""The outcome of checking one submission: a Grade is computed from it."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from autograder.model.recording import Recording
from autograder.model.scene import Box

# "not graded" is for work in which no program could be found, and which a person must look at.
# "not marked" is for a step with a rubric, which a person scores.
Status = Literal["passed", "failed", "not started", "grader error", "not graded", "not marked"]
NOT_RUN = "Another program was not run."  # begins the note that names it


class Mark(Struct, frozen=True):
    """A note drawn over a picture: where something should be, or what is wrong."""

    role: Literal["expected", "wrong"]
    shape: Literal["line", "box"]
    coords: Box
    label: str = ""
    window: int | None = None  # None for the last one opened


class CodeLine(Struct, frozen=True, array_like=True):
    """A line of the student's, as a failure shows it."""

    number: int
    text: str
    note: str = ""  # what it did in the call that failed, such as "did not run" or "row = 4.5"


class Failure(Struct, kw_only=True, omit_defaults=True):
    kind: str  # a short heading, the same for every student who made this mistake
    message: str  # what was expected and what happened
    call: str = ""  # a sentence: "I called race(frog_list, 430)."
    hint: str = ""
    is_cause: bool = False  # there is evidence for the hint; otherwise it is general help
    general_help: str = ""  # the check's own hint, kept beside a cause that is not certain
    outranked_hint: str = ""  # the check's own, if a cause was found; only `verify` reads it
    file: str = ""
    line: int = 0  # where to look
    is_fault: bool = False  # that line is known to be wrong, so it may be shown in red
    source: str = ""  # the text of that line
    excerpt: list[CodeLine] = field(default_factory=list)  # the function, with its values
    stand_ins: list[str] = field(default_factory=list)  # the functions that the check replaced
    marks: list[Mark] = field(default_factory=list)
    recording: Recording | None = None  # the check's run
    moment: int | None = None  # where in the recording it first went wrong; None for the end
    expected: Recording | None = None  # the solution's picture at that point of the same check
    is_example: bool = False  # chance or timing may make a right program's picture differ from it
    case: str = ""  # the name of the check that failed, with the id of its parameters
    hidden: bool = False  # it is from a hidden check, and may give its inputs and answers

    def in_words(self) -> "Failure":
        """Without its pictures."""
        return replace(self, recording=None, expected=None, moment=None, marks=[])


class StepResult(Struct):
    name: str
    score: float
    max_score: float
    status: Status
    failures: list[Failure] = field(default_factory=list)
    rubric: dict[str, float] = field(default_factory=dict)  # the points for each thing to look for
    # Failed cases that the student is not told of, since `failures` has one of the same kind.
    repeats: list[Failure] = field(default_factory=list)

    @property
    def is_scored(self) -> bool:
        return self.status not in ("grader error", "not graded", "not marked")


class Result(Struct, kw_only=True):
    lab: str
    title: str
    steps: list[StepResult]
    problem: Failure | None = None  # why no step could run: no file, a syntax error
    crash: Failure | None = None  # the error that ended a run of the whole program, in words only
    notes: list[str] = field(default_factory=list)  # advice and remarks that cost nothing
    # For whoever looks at a run with made-up input: what was typed, and why it stopped.
    run_notes: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)  # the student's code, main file first
    replay: Recording | None = None  # the whole program
    expected: Recording | None = None  # the solution's last picture in that run

    @property
    def score(self) -> float:
        return round(sum(step.score for step in self.steps), 2)

    @property
    def max_score(self) -> float:
        return round(sum(step.max_score for step in self.steps), 2)

    @property
    def failures(self) -> list[Failure]:
        """Any problem, any crash, and then each step's."""
        own = [failure for failure in (self.problem, self.crash) if failure]
        return own + [failure for step in self.steps for failure in step.failures]

    @property
    def unmarked_points(self) -> float:
        """The part of max_score that waits for a person's mark."""
        return round(sum(step.max_score for step in self.steps if step.status == "not marked"), 2)

    @property
    def is_finished(self) -> bool:
        """Has every step passed, apart from those that wait for a person's mark?"""
        return not self.problem and all(
            step.status in ("passed", "not marked") for step in self.steps
        )

    @property
    def has_grader_error(self) -> bool:
        return any(step.status == "grader error" for step in self.steps)
