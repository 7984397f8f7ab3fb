"""Turns a run of the whole program into steps: one for each input that changes what it shows."""

import re
from collections import Counter
from dataclasses import dataclass

from autograder.checks import CheckFailed
from autograder.checks.pictures.changes import (
    BACKGROUND,
    NO_WINDOW,
    Change,
    Rules,
    marked_clicks,
    names_for,
)
from autograder.checks.playing import act, read_actions, rest
from autograder.checks.whole_picture import last_window
from autograder.drafting import demands
from autograder.drafting.calls import Trace
from autograder.drafting.plan import Check, Example, Step
from autograder.drafting.trial import Trial
from autograder.model.recording import Event
from autograder.runner.session import Halt

WHOLE_PROGRAM = "whole program"
_MOST_STEPS, _MOST_KINDS, _MOST_LABELS, _MOST_VARIED = 10, 8, 6, 2
_NOUNS = {"type": "line", "fill": "text box"}


@dataclass
class _Stage:
    """What happened between one input and the next."""

    count: int  # of the inputs so far
    change: Change
    events: list[Event]


@dataclass
class ScriptPlan:
    steps: list[Step]
    input: list[str]  # as much as the checks give
    is_replayable: bool  # can a check give all of that input without meeting a limit?
    window: str  # as in a Trace
    unchecked: list[str]  # the inputs that have no step, but for a last one


def plan_script(trial: Trial, run: Trace, is_alone: bool) -> ScriptPlan:
    """`is_alone` says that the lab has no functions, so the picture carries all of its points."""
    actions = run.input
    stages, why_unsafe = _watch(trial, actions)
    windows = [stage.change.after for stage in stages]
    rules = Rules(texts=False, colours=demands.has_colours(windows))
    clicks = marked_clicks(read_actions(actions), windows[-1], rules) if windows else []
    changes = [stage.change.under(rules, clicks) for stage in stages]
    elsewhere = [] if why_unsafe else _other_clicks(trial, actions, changes, rules)
    steps: list[Step] = []
    unchecked = []
    for stage, change in zip(stages, changes, strict=True):
        step = _step_for(stage, change, rules, actions, trial, is_alone)
        for check in step.checks:
            if "answers" in check.cases[0]:
                check.hidden = _other_numbers(trial, actions, stage)
            elif elsewhere and stage.count:
                check.hidden = [{"actions": repr(elsewhere)}]
        if step.checks:
            steps.append(step)
        elif 0 < stage.count < len(actions) and not actions[stage.count - 1].startswith("fill"):
            unchecked.append(step.name.removeprefix("after "))
        if len(steps) == _MOST_STEPS:
            actions, why_unsafe = actions[: stage.count], ""
            break
    if why_unsafe:
        actions = actions[: len(stages)]
    has_checked_input = any(step.name.startswith("after") for step in steps)
    if why_unsafe or not steps or (unchecked and not has_checked_input):
        steps.append(_by_eye(why_unsafe or demands.ONLY_WORDS, actions, trial))
    return ScriptPlan(steps, actions, not why_unsafe, run.window, unchecked)


def _watch(trial: Trial, actions: list[str]) -> tuple[list[_Stage], str]:
    """The stages until the first that cannot be checked, and the reason for that."""
    stages: list[_Stage] = []
    with trial.student() as student:
        before, moment = NO_WINDOW, 0
        try:
            run = student.start_program()
            for count, action in enumerate([None, *read_actions(actions)]):
                has_rested = act(run, action) if action else rest(run)
                events = student.recording.events[moment:]
                if student.chances:
                    return stages, demands.RANDOM
                if not has_rested or student.crashed_run or demands.is_animation(events):
                    return stages, demands.MOVING
                if sum(not window.closed for window in student.windows) > 1:
                    return stages, "has several windows open at once"
                after = last_window(student.scene) if student.windows else NO_WINDOW
                stages.append(_Stage(count, Change(before, after), events))
                before, moment = after, student.moment
        except (CheckFailed, Halt):
            return stages, "depends on the timing of its input, or passes a limit"
    return stages, ""


def _other_clicks(
    trial: Trial, actions: list[str], changes: list[Change], rules: Rules
) -> list[str]:
    """The input with its clicks moved, so that a copy of the handout's picture does not pass.

    Empty if the program shows anything to click on, or then draws other kinds of shape.
    """
    window = changes[-1].after
    if changes[0].added:
        return []
    moved = []
    for action, words in zip(read_actions(actions), actions, strict=True):
        x, y = 0.8 * action.x + 0.14 * window.width, 0.8 * action.y + 0.06 * window.height
        moved.append(f"click {x:.0f},{y:.0f}" if action.kind == "click" else words)
    stages, why_unsafe = _watch(trial, moved)
    if why_unsafe or moved == actions:
        return []
    clicks = marked_clicks(read_actions(moved), stages[-1].change.after, rules)
    for stage, change in zip(stages, changes, strict=True):
        added = stage.change.under(rules, clicks).added
        if list(map(names_for, added)) != list(map(names_for, change.added)):
            return []
    return moved


def _other_numbers(trial: Trial, actions: list[str], stage: _Stage) -> list[dict[str, str]]:
    """Cases in which one typed number is another, so that no fixed or lucky answer passes."""
    answers = _answers_of(stage, actions, trial)
    cases: list[dict[str, str]] = []
    for at, action in enumerate(actions[: stage.count]):
        found = re.fullmatch(r"(type |fill \d+ )(\d{1,6})(\.\d+)?", action)
        if not found or len(cases) == _MOST_VARIED:
            continue
        varied = actions[: stage.count]
        varied[at] = f"{found[1]}{int(found[2]) + 4 + at}{found[3] or ''}"
        stages, why_unsafe = _watch(trial, varied)
        others = [] if why_unsafe else _answers_of(stages[-1], varied, trial)
        if len(others) >= len(answers) and others != answers:
            cases.append({"actions": repr(varied), "answers": repr(others)})
    return cases


def _answers_of(stage: _Stage, actions: list[str], trial: Trial) -> list[float | str]:
    typed = [action.text for action in read_actions(actions) if action.kind in ("line", "fill")]
    return demands.answers_in(stage.events, trial.strings, typed)


def _step_for(
    stage: _Stage, change: Change, rules: Rules, actions: list[str], trial: Trial, is_alone: bool
) -> Step:
    is_still = len(actions) <= 1  # it has no input but the click that ends it
    has_window = stage.change.after is not NO_WINDOW
    step = Step(_name_of(actions[: stage.count]))
    if is_still and not stage.count:
        step.name = "the picture" if has_window else "the output"
    title = step.name.replace(" ", "_")
    giving = f"student.give(INPUT[:{stage.count}])" if stage.count else "student.give([])"
    words = [f"The input is {demands.tell_input(actions[stage.count - 1])}."] if stage.count else []
    if not change.is_empty:
        options = f"input=actions, after={stage.count}, texts=False"
        options += "" if rules.colours else ", colours=False"
        kinds = _kinds_in(change, rules) if is_alone else []
        for kind in kinds:
            line = f"student.draws_like_solution({options}, only={kind!r})"
            step.checks.append(Check(f"{title} {kind}", [line], [{"actions": "INPUT"}]))
        if not kinds:
            line = f"student.draws_like_solution({options})"
            step.checks.append(Check(title, [line], [{"actions": "INPUT"}]))
        words.append(demands.tell_change(change, rules.colours))
    answers = _answers_of(stage, actions, trial)
    if is_still:  # then a text is part of the picture
        texts = [figure.text.strip() for figure in stage.change.added if figure.kind == "text"]
        answers += [text for text in texts if not demands.is_prompt(text)][:_MOST_LABELS]
    if answers:
        body = [
            "run = student.start_program()",
            "student.give(actions)",
            *demands.reporting("answers"),
        ]
        case = {
            "actions": f"INPUT[:{stage.count}]" if stage.count else "[]",
            "answers": repr(answers),
        }
        step.checks.append(Check(f"{title} answers", body, [case]))
        words.append(demands.tell_answers(answers))
    for check in step.checks:
        check.points = 2 if is_alone and len(step.checks) == 1 else 1
    picture = ["run = student.start_program()", giving, "return run.window"] if has_window else []
    step.examples.append(Example("\n\n".join(words), picture))
    return step


def _name_of(actions: list[str]) -> str:
    if not actions:
        return "at the start"
    verbs = [action.split()[0] for action in actions]
    return f"after {_NOUNS.get(verbs[-1], verbs[-1])} {Counter(verbs)[verbs[-1]]}"


def _kinds_in(change: Change, rules: Rules) -> list[str]:
    """Parts of a picture that can each earn a point, such as "red circle". None if it is one."""
    if change.removed:
        return []
    nouns = list(dict.fromkeys(names_for(figure)[0] for figure in change.added))
    kinds = list(dict.fromkeys(names_for(figure)[1] for figure in change.added))
    if len(kinds) > _MOST_KINDS or not rules.colours:
        kinds = nouns
    if change.has_new_background:
        kinds.insert(0, BACKGROUND)
    return kinds if len(kinds) > 1 else []


def _by_eye(reason: str, actions: list[str], trial: Trial) -> Step:
    picture = ["run = student.start_program(3)"]
    if actions:
        picture.append("student.give(INPUT)")
    with trial.student() as student:
        try:
            student.start_program(3)
            student.give(actions)
            has_window = bool(student.windows)
        except (CheckFailed, Halt):
            has_window = False
    is_moving = reason == demands.MOVING
    picture.append("return run" if is_moving else "return run.window")
    example = Example("One run may look like this.", picture, is_moving)
    return Step(WHOLE_PROGRAM, examples=[example] if has_window else [], why_by_eye=reason)
