"""Proves a lab: right answers pass, wrong ones fail in one step, and its files agree."""

from collections.abc import Iterator
from itertools import chain

from autograder.authoring.answers import Answer, known_answers
from autograder.authoring.handout import handout_problems
from autograder.authoring.idle import idle_answer
from autograder.authoring.layout import stale_files
from autograder.authoring.sharing import share
from autograder.authoring.skeleton import skeletons_of
from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.model.lab import Lab
from autograder.model.program import Program
from autograder.model.result import Failure, Result


def verify(lab: Lab, seeds: int) -> tuple[list[str], list[Answer]]:
    """The problems found, and the answers that were tried."""
    problems = with_grader(lab, lambda it: list(_file_problems(it)), hidden=True, secrets=None)
    answers = known_answers(lab)
    if not lab.needs_no_solution:
        answers.insert(0, Answer("the solution", solution_program(lab)))
    trials = [(answer, seed) for seed in range(seeds) for answer in answers]
    return [*chain(problems, *share(lab, _try_answer, trials))], answers


def _try_answer(grader: Grader, trial: tuple[Answer, int]) -> list[str]:
    answer, seed = trial
    result = grader.grade(answer.program, seed, replay=answer.wrong_step is None and not seed)
    return [
        f"{answer.name} (seed {seed}) {problem}" for problem in _answer_problems(answer, result)
    ]


def _answer_problems(answer: Answer, result: Result) -> Iterator[str]:
    if result.problem:
        yield f"cannot run: {_words(result.problem)}"
        return
    for step in result.steps:
        if step.status == "not marked":
            continue
        said = " ".join(map(_words, step.failures))
        outranked = " ".join(failure.outranked_hint for failure in step.failures)
        if step.name != answer.wrong_step or step.status == "grader error":
            if step.score < step.max_score:
                yield f"loses points on {step.name}: {said or step.status}"
        elif step.score == step.max_score:
            yield f"is not noticed: it earns every point of {step.name}."
        elif answer.says.casefold() not in f"{said} {outranked}".casefold():
            yield f"should be told {answer.says!r}, but is told: {said or step.status}"
    if answer.name == "the solution":
        yield from (f"gets a note: {note}" for note in result.notes if "whole program" in note)


def _words(failure: Failure) -> str:
    parts = [f"[{failure.kind}]", failure.call, failure.message, failure.hint]
    return " ".join(filter(None, parts))


def _file_problems(grader: Grader) -> Iterator[str]:
    lab = grader.lab
    for name in stale_files(lab):
        yield f"{lab.folder / name} does not match the solution. Run `labkit build {lab.name}`."
    grader.learn(solution_program(lab))  # if it fails, every answer would repeat the complaint
    skeletons = {name: text.encode() for name, text in skeletons_of(lab).items()}
    untouched = grader.grade(Program(lab.file_name, skeletons))
    if untouched.problem:
        yield f"The skeleton cannot run: {_words(untouched.problem)}"
    for step in untouched.steps:
        if step.status != "not started" and not untouched.problem:
            yield f"The skeleton's {step.name} is {step.status}, and should be not started."
    for name in grader.plan.checks:
        [idle] = grader.grade(idle_answer(lab, name), only=[name], replay=False).steps
        if idle.score:
            example = ', as with `return "x"`' if name in lab.defined_steps else ""
            yield (
                f"The step {name} earns {idle.score:g} of {idle.max_score:g} points for doing "
                f"nothing{example}. Make each of its checks demand something that only work gives."
            )
    yield from handout_problems(lab, grader.points)
