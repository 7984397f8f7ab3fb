"""Runs races, and reads from the screen who hopped when and how far.

A round cannot be seen directly: a frog may nap, slip, or hop in several small moves. So a fault
is called only on evidence that no such race could give.
"""

from bisect import bisect_right
from dataclasses import dataclass, replace

from autograder.checks import Run
from autograder.model.recording import Delete, Move, Put
from checks.track import frog_radius, lanes, make_frogs, move_frogs

TOLERANCE = 1  # pixels either side of the finish line
MOST_EVENTS = 24_000  # very slow frogs get fewer races, to stay inside the limits


@dataclass
class Hop:
    frog: int
    distance: float
    foot: float  # where its left foot is afterwards
    draws: int  # grows whenever the program has drawn new random numbers
    moment: int
    line: int


@dataclass
class Race:
    run: Run
    end: int
    moves: list[Hop]

    def merged(self, across_draws):
        hops = []
        for move in self.moves:
            last = hops[-1] if hops else None
            if last and last.frog == move.frog and (across_draws or last.draws == move.draws):
                hops[-1] = replace(move, distance=last.distance + move.distance)
            else:
                hops.append(move)
        return hops

    def __post_init__(self):
        self.hops = self.merged(across_draws=False)  # the moves made from one random choice
        self.turns = self.merged(across_draws=True)  # all that a frog does before another moves

    def distances(self, frog):
        return [round(hop.distance, 6) for hop in self.hops if hop.frog == frog]

    def falls_short(self):
        return all(move.foot < self.end - TOLERANCE for move in self.moves)

    def crossing(self):
        """The index of the first turn that takes a frog clearly past the line, for good."""
        first, slid_back = None, set()
        for index in reversed(range(len(self.turns))):
            turn = self.turns[index]
            if turn.foot <= self.end + TOLERANCE:
                slid_back.add(turn.frog)
            elif turn.frog not in slid_back:
                first = index
        return first

    def extra_turns(self, regular):
        """Forward turns, from new random numbers, in a round after the one that was won."""
        crossing = self.crossing()
        if crossing is None:
            return []
        won = self.turns[crossing]
        had_turn = {turn.frog for turn in self.turns[crossing // 4 * 4 : crossing] if regular}
        had_turn.add(won.frog)
        extra = []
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


class Track:
    def __init__(self, student, radii_wide, end):
        self.student, radius = student, frog_radius(student)
        self.length = round(max(200, 6 * radius))
        self.end = max(end, self.length + round(4 * radius) + 10)
        self.window = student.window(round(radii_wide * radius), self.end + 70)
        self.lanes = lanes(self.window.width)
        self.frogs = make_frogs(student, self.window, radius, [(x, 0) for x in self.lanes])
        self.frog_list = []
        student.loop_hint = (
            "Do the frogs move down, with a positive dy? Does the loop look at their feet again "
            "after each round?"
        )
        shapes = self.window.shapes("Frog")
        self._drop = shapes[0].box[3]  # from a frog's centre to its foot
        self._centers = [(x, 0) for x in self.lanes]
        self._bellies = {shape.parts["belly"].id: frog for frog, shape in enumerate(shapes)}
        self._tags = [shape.tag for shape in shapes]

    def lengthen(self):
        """Move the finish further off, for frogs that get there in a hop or two."""
        if self.length < 20_000:
            self.end, self.length = self.end + 2 * self.length, 3 * self.length

    def can_afford_more(self):
        return self.student.moment < MOST_EVENTS

    def race(self, leader=None, gap=None):
        """Run one race. A leader starts `gap` from the finish; without one they start level."""
        moves = []
        for frog, (x, y) in enumerate(self._centers):
            to_go = self.length if leader is None else gap if frog == leader else gap + 80
            self._centers[frog] = self.lanes[frog], self.end - to_go - 0.5 - self._drop
            moves.append((self._centers[frog][0] - x, self._centers[frog][1] - y))
        move_frogs(self.student, self.frogs, moves)
        self.student.pass_time(7)  # for programs that seed random from the clock
        self.frog_list = list(self.frogs)
        run = self.student.start("race", self.frog_list, self.end, seconds=60)
        run.finish()
        return Race(run, self.end, list(self._moves(run)))

    def _moves(self, run):
        chances = [at for at in self.student.chances if run.first_moment <= at < run.last_moment]
        for moment, event in enumerate(run.recording.events, run.first_moment):
            frog, dx, dy, line = self._movement(event)
            if frog is not None:
                x, y = self._centers[frog]
                self._centers[frog] = x + dx, y + dy
                draws = bisect_right(chances, moment)
                yield Hop(frog, dy, y + dy + self._drop, draws, moment + 2, line)

    def _movement(self, event):
        """Which frog an event moves, how far across and down, and from which line of code."""
        bellies = self._bellies
        if isinstance(event, Move) and event.window == self.window.id:
            for belly, frog in bellies.items():
                if belly in event.ids:
                    return frog, event.dx, event.dy, event.line
        elif isinstance(event, Delete):
            self._bellies = {belly: bellies[belly] for belly in bellies if belly not in event.ids}
        elif isinstance(event, Put) and event.item.tags[2:] == ("part:belly",):
            # It was given a new colour, or it was undrawn, moved and drawn again.
            (x, y), tag = event.item.center, event.item.tags[1]
            known = [frog for frog in range(4) if self._tags[frog] == tag]
            absent = [frog for frog in range(4) if frog not in bellies.values()]
            if known or absent:
                frog = min(known or absent, key=lambda each: abs(self._centers[each][0] - x))
                bellies[event.item.id], self._tags[frog] = frog, tag
                dx, dy = x - self._centers[frog][0], y - self._centers[frog][1]
                if abs(dx) + abs(dy) > 1e-6:
                    return frog, dx, dy, event.item.line
        return None, 0, 0, 0
