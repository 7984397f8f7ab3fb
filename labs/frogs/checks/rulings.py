"""What races must be like.

A round cannot be seen directly, and luck can make a fair race look wrong. So a fault is called only
when it lasts through many races.
"""

from itertools import combinations

from autograder.checks import fail, should_be


def fail_race(race, kind, message, hint, moment=None):
    """Fail with the replay of this one race, and its finish line marked."""
    line = should_be((0, race.end, race.track.window.width, race.end), f"finish, y = {race.end}")
    fail(kind, message, hint=hint, marks=[line], moment=moment, during=race.run)


def expect_a_finisher(race):
    if not race.finishers():
        message = f"I expected a frog's left foot to pass y = {race.end} before it returned."
        hint = "Repeat the rounds until `frog.getLeftFoot().getY()` is past `end` for some frog."
        fail_race(race, "Stops too soon", message, hint)


def expect_chance(track):
    races = [track.race(), track.race()]
    while lack_of_chance(races) and len(races) < 16 and track.can_afford_more():
        if len(races[-1].moves) < 40:
            track.lengthen()
        races.append(track.race())
    fault = lack_of_chance(races)
    if fault:
        fail_race(races[0], *fault)


def lack_of_chance(races):
    """The kind, message and hint of what is not random in these races, or None."""
    where = "Pick a new random distance inside both loops, just before each frog moves."
    for frog in range(4):
        if not any(distance > 0 for race in races for distance in race.distances(frog)):
            message = f"I expected every frog to move down, but frog {frog + 1} never did."
            return "A frog never moves", message, "Each round must cover the whole of frog_list."
    if all(len(race.turns) == len({turn.frog for turn in race.turns}) for race in races):
        message = "I expected the frogs to move in rounds, but each one went all its way at once."
        return "No rounds", message, "The loop over the frogs goes inside the loop of rounds."
    for frog in range(4):
        if all(len(set(race.distances(frog))) < 2 and not race.has_naps() for race in races):
            message = f"I expected a new random move each round, but {tell_moves(races[0], frog)}"
            return "Moves are not random", message, where
    for one, other in combinations(range(4), 2):
        if all(in_step(race.distances(one), race.distances(other)) for race in races):
            both = f"{tell_moves(races[0], one)} and {tell_moves(races[0], other)}"
            message = f"I expected each frog to get its own random move in a round, but {both}"
            return "Frogs share one move", message, where
    if len({str([race.distances(frog) for frog in range(4)]) for race in races}) == 1:
        message = f"I ran {len(races)} races, and every move was the same each time."
        hint = "Take the moves from the `random` module, and do not call `random.seed` in `race`."
        return "Every race is the same", message, hint
    return None


def tell_moves(race, frog):
    return f"frog {frog + 1} moved {', '.join(f'{dy:g}' for dy in race.distances(frog)[:5])}..."


def in_step(one, other):
    """Could one list of moves be worked out from the other, by scaling and adding?"""
    if abs(len(one) - len(other)) > 1:
        return False
    points = sorted(set(zip(one, other, strict=False)))
    if len(points) < 3:
        return True
    (x0, y0), (x1, y1) = points[0], points[-1]
    return all(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) < 1e-2 for x, y in points)


def expect_a_timely_end(track):
    trials = [track.race(leader, gap) for gap in (30, 47) for leader in range(4)]
    trials.append(track.race(gap=2))  # several frogs cross in one round
    have_finished = all(race.finishers() for race in trials)
    if have_finished and not too_long(trials) and not cut_short(trials):
        return
    # Head starts find a fault quickly, but it counts only if it shows in level races too.
    races = [track.race()]
    for enough in range(12, 61, 12):
        while len(races) < enough and track.can_afford_more():
            races.append(track.race())
            if len(races) == 4 and is_regular(races) and len(too_long(races)) == 4:
                break  # with rounds that can be counted, that is no matter of luck
        for race in races:
            expect_a_finisher(race)
        if too_long(races):
            fail_as_too_long(races, trials)
        # Where frogs may nap, only many races can show that a round was cut short.
        if cut_short(races) and (is_regular(races) or enough == 60):
            race = cut_short(races)[0]
            message = "I expected every frog to get its move in the last round, but the race "
            message += f"stopped right after frog {race.turns[-1].frog + 1} moved."
            if not is_regular(races):
                message += " The frogs did not take turns, one move each, either."
            hint = "Each round moves all four frogs. Only after a whole round may the race stop."
            fail_race(race, "Stops in mid-round", message, hint)


def is_regular(races):
    """Does every frog move once a round, in one order? Then rounds can simply be counted."""
    order = [turn.frog for turn in races[0].turns[:4]]
    return len(set(order)) == 4 and all(
        turn.frog == order[at % 4] for race in races for at, turn in enumerate(race.turns)
    )


def cut_short(races):
    """The races that ended in the middle of a round, if there are too many for luck."""
    if is_regular(races):
        cut = [race for race in races if len(race.turns) % 4]
        return cut if len(cut) >= max(3, len(races) / 3) else []
    return [] if any(race.goes_on_after_crossing() for race in races) else races


def too_long(races):
    """The races that went on after the round that was won, each with its extra turns."""
    regular = is_regular(races)
    extras = [(race, race.extra_turns(regular)) for race in races]
    late = [(race, extra) for race, extra in extras if len({turn.frog for turn in extra}) > 1]
    # In an irregular race, two frogs' extra turns could now and then be bonus hops.
    is_rare = len(late) < len(races) / 3 and all(len(extra) < 8 for _, extra in late)
    return [] if is_rare and not regular else late


def fail_as_too_long(races, trials):
    race, extra = max(too_long(races), key=lambda pair: len(pair[1]))
    message = (
        f"Frog {race.turns[race.crossing()].frog + 1}'s left foot passed y = {race.end}, so I "
        f"expected that round to be the last. The frogs made {len(extra)} more moves after it."
    )
    hint = "After all four frogs have moved, test the left foot of each one against `end`."
    message = f"{message} {pattern_of_ends(races, trials)}".strip()
    fail_race(race, "Stops too late", message, hint, moment=extra[0].moment)


def pattern_of_ends(races, trials):
    """What the races that went on too long had in common, as a sentence."""
    every = races + trials
    leads = [max(move.foot for move in race.moves) - race.end for race in every if race.moves]
    longest_turn = max(turn.distance for race in every for turn in race.turns)
    always = set.intersection(*(race.finishers() for race in every))
    fewest = min(len(race.finishers()) for race in every)
    unnoticed = {race.turns[race.crossing()].frog + 1 for race, _ in too_long(races)}
    if len({len(race.turns) for race in every}) == 1:
        return "Every race had the same number of moves, however near the line the frogs began."
    if [len(extra) for _, extra in too_long(races)] == [4] * len(races):
        return "Every race had just one round too many, as if the test saw the round before."
    if max(leads) - min(leads) <= longest_turn:
        if abs(min(leads) - races[0].track.foot_below_centre) <= longest_turn:
            return "Every race went on until a frog's centre, not its foot, had passed the line."
        return f"Every race went on until a foot was {min(leads):.0f} or more past the line."
    hopped = [max(sum(race.distances(frog)) for frog in range(4)) for race in every]
    if max(hopped) - min(hopped) <= longest_turn:
        return f"Wherever they began, the race ended once one had hopped {min(hopped):.0f} in all."
    if len(always) == 1:
        return f"Every race that I ran went on until frog {min(always)} had passed the line."
    if fewest > 1:
        frogs = "all four frogs" if fewest == 4 else f"{fewest} frogs"
        return f"Every race that I ran went on until {frogs} had passed the line."
    if len(unnoticed) == 1:
        return f"That happened only in the races in which frog {min(unnoticed)} crossed first."
    return ""
