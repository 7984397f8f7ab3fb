"""What can be wrong with a set of races. Each ruling is a failure ready to raise, or None."""

from itertools import combinations

from autograder.checks import CheckFailed, should_be

UNSURE = "One frog ends the race"  # only many races can show this one, if frogs may nap


def ruling(race, kind, message, hint, turn=None):
    finish = should_be((0, race.end, 10_000, race.end), f"the finish, y = {race.end}")
    line, moment = (turn.line, turn.moment) if turn else (0, None)
    return CheckFailed(kind, message, hint, [finish], line, moment, during=race.run)


def stops_early(race):
    if not race.falls_short():
        return None
    seen = "No frog moved at all."
    if race.moves:
        seen = f"The lowest foot got to y = {max(move.foot for move in race.moves):.0f}."
    message = f"I expected a frog's left foot to pass y = {race.end} before it returned. {seen}"
    hint = "Keep going until `frog.getLeftFoot().getY()` is past `end` for one of the frogs."
    return ruling(race, "Stops too soon", message, hint)


def stops_wrongly(races):
    early = next(filter(None, map(stops_early, races)), None)
    order = [turn.frog for turn in races[0].turns[:4]]
    # Regular: every frog moves once a round, in one order. Then rounds can simply be counted.
    regular = len(set(order)) == 4 and all(
        turn.frog == order[at % 4] for race in races for at, turn in enumerate(race.turns)
    )
    return early or stops_late(races, regular) or stops_mid_round(races, regular)


def stops_late(races, regular):
    extras = [(race, race.extra_turns(regular)) for race in races]
    late = [(race, extra) for race, extra in extras if len({turn.frog for turn in extra}) > 1]
    # In an irregular race, two frogs' extra turns could now and then be bonus hops.
    is_rare = len(late) < len(races) / 3 and all(len(extra) < 8 for _, extra in late)
    if not late or (is_rare and not regular):
        return None
    race, extra = max(late, key=lambda pair: len(pair[1]))
    won = race.turns[race.crossing()]
    message = (
        f"Frog {won.frog + 1}'s left foot passed y = {race.end}, so I expected that round to be "
        f"the last. The frogs made {len(extra)} more moves in later rounds."
    )
    hint = "After the frogs have moved, test the left foot of every one of them against `end`."
    return ruling(race, "Stops too late", message, hint, extra[0])


def stops_mid_round(races, regular):
    if regular:
        cut = [race for race in races if len(race.turns) % 4]
        if len(cut) < max(3, len(races) / 3):
            return None
    elif any(race.goes_on_after_crossing() for race in races):
        return None
    race = cut[0] if regular else races[0]
    message = (
        f"I expected every frog to get its move in the last round, but the race stopped right "
        f"after frog {race.turns[-1].frog + 1} moved."
    )
    hint = (
        "When a frog passes the line, only make a note of it. Stop after the loop over the frogs."
    )
    return ruling(race, "Stops in mid-round" if regular else UNSURE, message, hint, race.turns[-1])


def lacks_chance(races):
    last = races[-1]
    for frog in range(4):
        if not any(distance > 0 for race in races for distance in race.distances(frog)):
            message = f"I expected every frog to move down, but frog {frog + 1} never did."
            return ruling(last, "A frog never moves", message, "Loop over the whole of frog_list.")
    if all(len(race.turns) == len({turn.frog for turn in race.turns}) for race in races):
        message = "I expected the frogs to move in rounds, but each one went all its way at once."
        hint = "Put the loop over the frogs inside the loop that repeats until the finish."
        return ruling(last, "No rounds", message, hint)
    for frog in range(4):
        if all(len(set(race.distances(frog))) < 2 and not race.has_naps() for race in races):
            steps = ", ".join(f"{distance:g}" for distance in last.distances(frog)[:5])
            message = (
                f"I expected a new random move each round, but frog {frog + 1} moved {steps}..."
            )
            hint = "Pick the random distance inside both loops, just before the frog moves."
            return ruling(last, "Moves are not random", message, hint, last.hops[-1])
    for one, other in combinations(range(4), 2):
        if all(in_step(race.distances(one), race.distances(other)) for race in races):
            message = (
                f"I expected each frog to get its own random move, but the moves of frog "
                f"{other + 1} always follow those of frog {one + 1}."
            )
            hint = "Pick the random distance inside the loop over the frogs, not before it."
            return ruling(last, "Frogs share one move", message, hint, last.hops[-1])
    if len({tuple(tuple(race.distances(frog)) for frog in range(4)) for race in races}) == 1:
        message = f"I ran {len(races)} races, and every move was the same each time."
        hint = "Take the moves from the `random` module, and do not call `random.seed` in `race`."
        return ruling(last, "Every race is the same", message, hint)
    return None


def in_step(one, other):
    """Could one list of moves be worked out from the other, by scaling and adding?"""
    if abs(len(one) - len(other)) > 1:
        return False
    points = sorted(set(zip(one, other, strict=False)))
    if len(points) < 3:
        return True
    (x0, y0), (x1, y1) = points[0], points[-1]
    return all(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) < 1e-3 for x, y in points)
