"""Runs the student's `race`, and holds what happened in it."""

from checks.hops import Watcher
from checks.track import draw_frogs, frog_radius, make_frogs

TOLERANCE = 1  # pixels either side of the finish line
MOST_EVENTS = 24_000  # very slow frogs get fewer races, to stay inside the limits


class Track:
    """A window with four frogs, in which `race` can be called again and again."""

    def __init__(self, student, radii_wide, end, length=200):
        self.student, radius = student, frog_radius(student)
        self.length = round(length * max(1, 0.03 * radius))  # large frogs need more room
        self.end = max(end, self.length + round(4 * radius) + 10)
        self.window = student.window(round(radii_wide * radius), self.end + 70)
        self._watcher = Watcher(student)
        self._frogs = make_frogs(student, radius, self.window.width)
        draw_frogs(student, self._frogs, self.window)
        self._watcher.new_hops()
        self.foot_below_centre = self._watcher.feet[0][1]  # the centres are at y = 0
        self._lanes = [x for x, _ in self._watcher.feet]
        self.frog_list = list(self._frogs)
        student.loop_hint = "Each round must add to the y of the frogs, and test their feet again."

    def lengthen(self):
        """Move the finish further off, for frogs that get there in a hop or two."""
        if self.length < 20_000:
            self.end, self.length = self.end + 2 * self.length, 3 * self.length

    def can_afford_more(self):
        return self.student.moment < MOST_EVENTS

    def race(self, leader=None, gap=None):
        """Run one race. The leader starts `gap` from the finish, or with no leader they all do."""
        calls = [("time", "sleep", 7)]  # for programs that seed random from the clock
        for frog, (x, y) in enumerate(self._watcher.feet[:4]):
            to_go = gap or self.length
            if leader not in (None, frog):
                to_go += 80
            dx, dy = self._lanes[frog] - x, self.end - to_go - 0.5 - y
            calls.append((self._frogs[frog], "move", dx, dy))
        self.student.ask_each(calls)
        self._watcher.new_hops()
        self.frog_list[:] = self._frogs
        start = self._feet()
        try:
            self.student.start("race", self.frog_list, self.end, seconds=60).finish()
        finally:  # a crash or an endless loop also tells how far the frogs got
            moves = [hop for hop in self._watcher.new_hops() if hop.frog < 4]
            race = Race(self, self.student.last_run, moves)
            hoppers = [hop.frog for hop in race.hops]
            counts = ", ".join(str(hoppers.count(frog)) for frog in range(4))
            if race.run:
                race.run.note(f"Frogs 1 to 4 made {counts} moves.")
                race.run.note(f"Their left feet went from y = {start} to y = {self._feet()}.")
        return race

    def _feet(self):
        return ", ".join(f"{y:.0f}" for _, y in self._watcher.feet[:4])


class Race:
    """One call of `race`. A frog may nap, slip, or make one hop in several small moves."""

    def __init__(self, track, run, moves):
        self.track, self.end, self.run, self.moves = track, track.end, run, moves
        self.hops = merged(moves, across_draws=False)  # the moves made from one random choice
        self.turns = merged(moves, across_draws=True)  # all that a frog does before another moves

    def distances(self, frog):
        return [round(hop.distance, 5) for hop in self.hops if hop.frog == frog]

    def finishers(self):
        """The numbers, from 1, of the frogs that got to the line."""
        return {move.frog + 1 for move in self.moves if move.foot >= self.end - TOLERANCE}

    def crossing(self):
        """The index of the first turn that takes a frog clearly past the line, for good."""
        first, slid_back = None, set()
        for index, turn in reversed(list(enumerate(self.turns))):
            if turn.foot <= self.end + TOLERANCE:
                slid_back.add(turn.frog)
            elif turn.frog not in slid_back:
                first = index
        return first

    def extra_turns(self, is_regular):
        """Forward turns, from new random numbers, in a round after the one that was won."""
        crossing = self.crossing()
        if crossing is None:
            return []
        won, extra = self.turns[crossing], []
        round_began = crossing // 4 * 4 if is_regular else crossing
        had_turn = {turn.frog for turn in self.turns[round_began : crossing + 1]}
        for turn in self.turns[crossing + 1 :]:
            is_new = turn.draws > won.draws or not turn.draws
            if turn.frog in had_turn and turn.distance > 0 and is_new:
                extra.append(turn)
            had_turn.add(turn.frog)
        return extra

    def goes_on_after_crossing(self):
        past = [at for at, turn in enumerate(self.turns) if turn.foot > self.end]
        near = [at for at, turn in enumerate(self.turns) if turn.foot >= self.end - TOLERANCE]
        return (past or near)[0] < len(self.turns) - 1

    def has_naps(self):
        """Did one frog ever get two hops ahead of another in number?"""
        counts = [0] * 4
        for hop in self.hops:
            counts[hop.frog] += 1
            if max(counts) - min(counts) > 1:
                return True
        return False


def merged(moves, across_draws):
    """Join each frog's moves that follow one another."""
    hops = []
    for move in moves:
        last = hops[-1] if hops else None
        if last and last.frog == move.frog and (across_draws or last.draws == move.draws):
            hops[-1] = move._replace(distance=last.distance + move.distance)
        else:
            hops.append(move)
    return hops
