"""What the gradebook holds for one student's lab, and how that reads on their page."""

from msgspec import Struct
from msgspec.structs import replace

from autograder.model.result import Adjustment, Result, StepResult
from autograder.report.text import points

WHOLE_LAB = "whole-lab"  # a cell for comments and extra credit; no function can have this name


class StepMarks(Struct, frozen=True):
    automatic: float | None  # None after a grader error
    manual: float | None = None
    extra: float = 0
    comment: str = ""
    needs_attention: bool = False

    @property
    def score(self) -> float | None:
        earned = self.automatic if self.manual is None else self.manual
        return None if earned is None else earned + self.extra

    @property
    def is_manual(self) -> bool:
        return self.manual is not None or bool(self.extra or self.comment)


class Marks(Struct, frozen=True):
    steps: dict[str, StepMarks]
    penalty: float = 0

    @property
    def earned(self) -> float | None:
        """Before the penalty. None until each step with a grader error has a manual mark."""
        scores = [step.score for step in self.steps.values()]
        return None if None in scores else round(sum(filter(None, scores)), 2)

    @property
    def total(self) -> float | None:
        return None if self.earned is None else max(0.0, round(self.earned - self.penalty, 2))

    def adjustments(self, order: list[str]) -> list[Adjustment]:
        found = []
        for name in (*order, WHOLE_LAB):
            step = self.steps[name]
            if step.is_manual:
                change = step.extra if step.score is None else step.score - (step.automatic or 0)
                found.append(Adjustment(_label(name, step), round(change, 2), step.comment))
        return found

    def settle(self, result: Result) -> Result:
        """Where a manual mark stands in for a grader error, the adjustment is the whole score."""

        def settled(step: StepResult) -> StepResult:
            mark = self.steps[step.name].manual
            if step.status != "grader error" or mark is None:
                return step
            return StepResult(
                step.name, 0, step.max_score, "passed" if mark >= step.max_score else "failed"
            )

        return replace(result, steps=list(map(settled, result.steps)), problem=None)


def _label(name: str, step: StepMarks) -> str:
    facts = []
    if step.manual is not None and name != WHOLE_LAB:
        facts.append(f"your instructor's mark is {points(step.manual)}")
    if step.extra:
        facts.append("extra credit")
    subject = "The whole lab" if name == WHOLE_LAB else name
    return f"{subject}: {', with '.join(facts) or 'a comment from your instructor'}"
