"""Gives a run its input one action at a time, each once the program has come to rest."""

from autograder.checks.failure import CheckFailed
from autograder.checks.run import Run
from autograder.model.errors import LabError, LabkitError
from autograder.model.recording import Drawing
from autograder.runner.protocol import Input

_MOST_SECONDS = 30
_MOST_EVENTS = 20_000


def read_actions(actions: list[str]) -> list[Input]:
    """Read a check's list such as ["click 40,160", "type 3"]."""
    from autograder.runner.script import read_action  # late, as in pictures/colours.py

    if isinstance(actions, str):
        raise LabError(f"input is a list of actions, as in [{actions!r}]")
    try:
        return [read_action(action) for action in actions]
    except LabkitError as error:
        raise LabError(str(error)) from None


def rest(run: Run) -> bool:
    """Go on until it ends, or waits for input with a still picture. False if it never does."""
    for _ in range(_MOST_SECONDS):
        run.settle(1)
        if run.finished or run.waiting_for in ("click", "key", "line"):
            return True
        if run.waiting_for or run.polls:
            seen = len(run.recording.events)
            run.wait(1)
            if not any(isinstance(event, Drawing) for event in run.recording.events[seen:]):
                return True
        if len(run.recording.events) > _MOST_EVENTS:
            break
    return False


def act(run: Run, action: Input) -> bool:
    """Give one input to a run that is at rest, and say whether it came to rest again."""
    if run.finished:
        return True
    if action.kind == "line":
        if not run.reach_question():
            message = f"I was going to type {action.text!r}, but it did not ask in the terminal."
            raise CheckFailed("Does not ask", message, "Ask with `input`.")
        run.type(action.text)
    elif run.waiting_for == "line":
        message = "I was going to use the window, but it asked for input in the terminal."
        raise CheckFailed("Asks too much", message, "Ask only for what the handout lists.")
    elif action.kind == "fill":
        boxes = run.window.text_boxes
        if len(boxes) < action.item:
            message = f"I was going to fill in text box {action.item}, but I found {len(boxes)}."
            raise CheckFailed("Text box missing", message, "Make an `Entry`, and draw it.")
        run.note(f"I put {action.text!r} in text box {action.item}.")
        run.fill(boxes[action.item - 1], action.text)
    elif action.kind == "click":
        run.click((action.x, action.y))
    elif action.kind == "hover":
        run.hover((action.x, action.y))
    elif action.kind == "key":
        run.note(f"I pressed {action.text}.")
        run.press(action.text)
    else:
        run.close()
    return rest(run)
