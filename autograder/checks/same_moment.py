"""Finds the moment of the solution's run that matches a moment of the student's.

The two draw differently, so they are matched by progress through the check: first by the calls
and inputs so far, then by the calls of each stand-in, and only then by the clock.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from autograder.checks.trail import Milestone, Trail
from autograder.model.recording import SLEEP, Drawing, Frame, Timed

_ACTIONS = ("call", "input")
_PAUSES = ("running", "waiting", "finished")
_SAME_TIME = 0.02  # seconds


class Progress(NamedTuple):
    """How far a check had got with the student's program."""

    milestones: list[Milestone]
    time: float
    loads_before: int  # how many times the check had restarted the program
    is_unforeseen: bool  # chance had a part in the picture, or the check drew after the call


class Match(NamedTuple):
    moment: int
    is_example: bool  # a right program need not look like this at the student's moment


def progress_at(trails: list[Trail], moment: int | None) -> Progress:
    """At a moment of the last load, or with None at its end."""
    trail = trails[-1]
    events, milestones = trail.recording.events, trail.milestones
    if moment is None or moment >= len(events):
        moment, count = len(events), _count_to_the_end(trail)
    else:
        count = _count_before(milestones, moment)
    passed = milestones[:count]
    earlier = (event for event in reversed(events[: max(0, moment)]) if isinstance(event, Timed))
    time = max(next((event.time for event in earlier), 0), passed[-1].time if passed else 0)
    is_drawn_over = bool(passed) and passed[-1].kind == "finished" and passed[-1].moment < moment
    is_unforeseen = is_drawn_over or _has_used_chance(trails, moment)
    return Progress(passed, time, len(trails) - 1, is_unforeseen)


def match(progress: Progress, trails: list[Trail]) -> Match | None:
    """A moment in the last of the solution's trails. None if the check made other calls there."""
    trail = trails[-1]
    theirs = _actions(progress.milestones)
    calls = _called(theirs)
    if not calls or calls != _called(trail.milestones)[: len(calls)]:
        return None
    first, last = _stretch(trail.milestones, theirs)
    stretch = trail.milestones[first:last]
    end = stretch[-1].moment  # after this, the check may draw for its next call
    state = progress.milestones[-1].kind
    rounds = _rounds(stretch)
    if len(rounds) > 1:
        found = _by_stand_ins(progress, trail.milestones[:first], rounds, end)
    elif state in ("waiting", "finished"):
        found = Match(end, is_example=state == "finished" and stretch[-1].kind != state)
    else:
        found = _by_the_clock(trail, stretch[0], progress.time - theirs[-1].time, end)
    is_same_play = _as_given(theirs) == _as_given(_actions(trail.milestones[:last]))
    is_unforeseen = progress.is_unforeseen or _has_used_chance(trails, found.moment)
    is_same_load = progress.loads_before == len(trails) - 1
    if is_unforeseen or not is_same_play or not is_same_load:
        return Match(found.moment, is_example=True)
    return found


def _count_to_the_end(trail: Trail) -> int:
    """All the milestones but the last calls of stand-ins, if nothing has been drawn since them."""
    count, end = len(trail.milestones), len(trail.recording.events)
    for milestone in reversed(trail.milestones):
        if milestone.kind != "stand-in" or milestone.moment < end:
            break
        count -= 1
    return count


def _count_before(milestones: list[Milestone], moment: int) -> int:
    """The milestones before a moment, and any pauses in which the screen stayed as it was then."""
    count = 0
    for number, milestone in enumerate(milestones, start=1):
        if milestone.moment < moment or (milestone.moment == moment and milestone.kind in _PAUSES):
            count = number
        elif milestone.moment > moment or milestone.kind in _ACTIONS:
            break
    return count


def _has_used_chance(trails: list[Trail], moment: int) -> bool:
    *earlier, last = trails
    return any(trail.chances for trail in earlier) or any(at < moment for at in last.chances)


def _actions(milestones: list[Milestone]) -> list[Milestone]:
    return [milestone for milestone in milestones if milestone.kind in _ACTIONS]


def _called(milestones: list[Milestone]) -> list[str]:
    return [milestone.name for milestone in milestones if milestone.kind == "call"]


def _as_given(actions: list[Milestone]) -> list[tuple[str, int]]:
    return [(action.name, action.details) for action in actions]


def _stretch(milestones: list[Milestone], actions: list[Milestone]) -> tuple[int, int]:
    """The indexes from the same call and input as the last of `actions`, up to the next action."""
    calls = [at for at, action in enumerate(actions) if action.kind == "call"]
    inputs_since = len(actions) - 1 - calls[-1]
    own_calls = [at for at, milestone in enumerate(milestones) if milestone.kind == "call"]
    first = own_calls[len(calls) - 1]
    for at in range(first + 1, len(milestones)):
        if milestones[at].kind == "input" and inputs_since:
            first, inputs_since = at, inputs_since - 1
        elif milestones[at].kind in _ACTIONS:
            return first, at
    return first, len(milestones)


def _rounds(stretch: list[Milestone]) -> list[list[Milestone]]:
    """Split it wherever the program slept and then called a stand-in, as a game's loop does."""
    calls = [stretch[0], *(milestone for milestone in stretch if milestone.kind == "stand-in")]
    rounds = [[stretch[0]]]
    for before, call in pairwise(calls):
        if call.time - before.time > _SAME_TIME:
            rounds.append([])
        rounds[-1].append(call)
    return rounds


def _by_stand_ins(
    progress: Progress, earlier: list[Milestone], rounds: list[list[Milestone]], end: int
) -> Match:
    """The end of the round in which the solution had called the stand-ins as often.

    Each stand-in votes for a round. The latest wins, since the student's mistake may be to leave
    out a call, unless it is far past the others, since it may be to make too many.
    """
    wanted, made = _stand_in_calls(progress.milestones), _stand_in_calls(earlier)
    votes: dict[str, int] = {}
    for number, calls in enumerate(rounds):
        made += _stand_in_calls(calls)
        for name in wanted:
            if made[name] >= wanted[name]:
                votes.setdefault(name, number)
    middle = sorted(votes.values())[len(votes) // 2] if votes else 0
    near = [vote for vote in votes.values() if abs(vote - middle) <= 1]
    chosen = max(near, default=0)
    moment = rounds[chosen + 1][0].moment if chosen + 1 < len(rounds) else end
    return Match(moment, is_example=len(near) * 2 <= len(wanted))


def _stand_in_calls(milestones: list[Milestone]) -> Counter[str]:
    return Counter(milestone.name for milestone in milestones if milestone.kind == "stand-in")


def _by_the_clock(trail: Trail, start: Milestone, seconds: float, end: int) -> Match:
    """As long after `start`. If the picture is still changing then, another pace may be right."""
    events = trail.recording.events
    moment, shown_at = start.moment, start.time + seconds + _SAME_TIME
    for at in range(start.moment, end):
        event = events[at]
        if isinstance(event, Frame):
            if event.time > shown_at + SLEEP:
                break
            moment, shown_at = at + 1, max(shown_at, event.time)  # never half of a drawing
    else:
        moment = end
    return Match(moment, is_example=any(isinstance(event, Drawing) for event in events[moment:end]))
