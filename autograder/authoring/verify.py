"""Proves a lab: right answers pass, wrong ones fail in one step, and its files agree."""

import re
from collections.abc import Iterator
from itertools import chain

from autograder.authoring.answers import Answer, known_answers
from autograder.authoring.sharing import share
from autograder.authoring.skeleton import skeleton_of
from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.model.lab import STYLE, Lab
from autograder.model.program import Program
from autograder.model.result import Failure, Result
from autograder.model.settings import read_text


def verify(lab: Lab, seeds: int) -> tuple[list[str], list[Answer]]:
    """The problems found, and the answers that were tried."""
    problems = with_grader(lab, lambda it: list(_file_problems(it)), hidden=True, secrets=None)
    answers = [Answer("the solution", solution_program(lab)), *known_answers(lab)]
    trials = [(answer, seed) for seed in range(seeds) for answer in answers]
    return [*chain(problems, *share(lab, _try_answer, trials))], answers


def _try_answer(grader: Grader, trial: tuple[Answer, int]) -> list[str]:
    answer, seed = trial
    result = grader.grade(answer.program, seed, replay=answer.wrong_step is None and not seed)
    return [f"{answer.name} (seed {seed}) {each}" for each in _answer_problems(answer, result)]


def _answer_problems(answer: Answer, result: Result) -> Iterator[str]:
    if result.problem:
        yield f"cannot run: {_words(result.problem)}"
        return
    for step in result.steps:
        said = " ".join(map(_words, step.failures))
        if step.name != answer.wrong_step or step.status == "grader error":
            if step.score < step.max_score:
                yield f"loses points on {step.name}: {said or step.status}"
        elif step.score == step.max_score:
            yield f"is not noticed: it earns every point of {step.name}."
        elif answer.says.casefold() not in said.casefold():
            yield f"should be told {answer.says!r}, but is told: {said or step.status}"
    if answer.name == "the solution":
        yield from (f"gets a note: {note}" for note in result.notes if "whole program" in note)


def _words(failure: Failure) -> str:
    parts = [f"[{failure.kind}]", failure.call, failure.message, failure.hint]
    return " ".join(filter(None, parts))


def _file_problems(grader: Grader) -> Iterator[str]:
    lab = grader.lab
    skeleton = skeleton_of(lab)
    grader.learn(solution_program(lab))  # if it fails, every answer would repeat the complaint
    for path in (lab.folder / lab.file_name, lab.skeleton_copy):
        if not path.is_file() or read_text(path) != skeleton:
            yield f"{path} does not match the solution. Run `labkit build {lab.name}`."
    untouched = grader.grade(Program(lab.file_name, {lab.file_name: skeleton.encode()}))
    if untouched.problem:
        yield f"The skeleton cannot run: {_words(untouched.problem)}"
    for step in untouched.steps:
        if step.status != "not started" and not untouched.problem:
            yield f"The skeleton's {step.name} is {step.status}, and should be not started."
    for each in lab.settings.steps:
        if not any(hint.strip() for hint in each.hints):
            yield f"{lab.folder / 'lab.toml'}: the step {each.name} has no hint."
    yield from _handout_problems(lab, {step.name: step.max_score for step in untouched.steps})


def _handout_problems(lab: Lab, points: dict[str, float]) -> Iterator[str]:
    path = lab.folder / "README.md"
    handout = read_text(path) if path.is_file() else ""
    prose = re.sub(r"(?ms)^```.*?^```", "", handout)
    sections = re.split(r"(?m)^(?=#{1,3} )", prose)
    for name, worth in points.items():
        heading = re.compile(rf"#.*\b{re.escape(name)}\b", re.I if name == STYLE else 0)
        found = [section for section in sections if heading.match(section)]
        if not found:
            yield f"{path} has no heading for the step {name}."
        elif not any(re.search(rf"(?<![\d.]){worth:g} points?\b", section) for section in found):
            yield f'{path}: the section on {name} should say "{worth:g} points", as its checks do.'
    for picture in re.findall(r"!\[[^\]]*\]\(([^):]+)\)", prose):
        if not (lab.folder / picture).is_file():
            yield f"{path} shows {picture}, which is missing. Run `labkit build {lab.name}`."
