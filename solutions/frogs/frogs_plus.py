"""Frog Races with all eight extensions: bet on a frog, then cheer it on with clicks."""

import math
import random

from graphics import GraphicsError, GraphWin, Line, Point, Text, update
from graphics_ext import Frog

LANE = 130
HEIGHT = 640
START = 160
END = 560
COLORS = ["gold", "tomato", "sky blue", "orchid", "orange", "turquoise", "pink", "tan"]
BOOST = 12
# A kind of frog: its longest hop, and what a win pays. Slower frogs pay more.
STEADY = {"name": "steady", "hop": 14, "pays": 4}
KINDS = [
    STEADY,
    {"name": "fast", "hop": 15, "pays": 2},
    STEADY,
    {"name": "slow", "hop": 13, "pays": 8},
]


def ask_how_many() -> int:
    """Ask in the terminal for a number of frogs until it is one that fits."""
    choices = [str(count) for count in range(2, len(COLORS) + 1)]
    answer = input(f"How many frogs (2 to {len(COLORS)})? ").strip()
    while answer not in choices:
        answer = input(f"Type a number from 2 to {len(COLORS)}: ").strip()
    return int(answer)


def lane_center(window: GraphWin, index: int, count: int) -> float:
    """Return the x of the middle of a lane."""
    return (index + 0.5) * window.getWidth() / count


def draw_track(window: GraphWin, kinds: list[dict]) -> None:
    """Draw the two lines, and a lane for each frog with its number and payout."""
    for y in [START, END]:
        line = Line(Point(0, y), Point(window.getWidth(), y))
        line.setWidth(4)
        line.setFill("steel blue")
        line.draw(window)
    for index, kind in enumerate(kinds):
        x = index * window.getWidth() / len(kinds)
        edge = Line(Point(x, START), Point(x, HEIGHT))
        edge.setFill("light steel blue")
        edge.draw(window)
        words = f"{index + 1}\n{kind['name']}, pays ${kind['pays']}"
        Text(Point(lane_center(window, index, len(kinds)), END + 50), words).draw(window)


def line_up(window: GraphWin, count: int) -> list[Frog]:
    """Draw frogs of different sizes, each with its foot on the line so that the start is fair."""
    frog_list = []
    for index in range(count):
        frog = Frog(Point(lane_center(window, index, count), 0), random.randint(20, 32))
        frog.setFill(COLORS[index])
        frog.move(0, START - frog.getLeftFoot().getY())
        frog.draw(window)
        frog_list.append(frog)
    return frog_list


def is_on_belly(frog: Frog, click: Point) -> bool:
    """Return whether the click is on this frog's belly."""
    center = frog.getCenter()
    distance = math.hypot(click.getX() - center.getX(), click.getY() - center.getY())
    return distance <= frog.getRadius()


def pick_frog(window: GraphWin, frog_list: list[Frog]) -> int:
    """Wait for a click on a frog's belly, and return that frog's index."""
    while True:
        click = window.getMouse()
        for index, frog in enumerate(frog_list):
            if is_on_belly(frog, click):
                return index


def next_move(kind: dict) -> float:
    """Return how far a frog goes this round: mostly a hop, sometimes a nap or a slip."""
    luck = random.random()
    if luck < 0.1:
        return 0
    if luck < 0.15:
        return -random.uniform(2, 10)
    return random.uniform(0, kind["hop"])


def race(window: GraphWin, frog_list: list[Frog], kinds: list[dict]) -> int:
    """Run the race, boosting any frog that is clicked. Return the winner's index."""
    while True:
        click = window.checkMouse()
        for frog, kind in zip(frog_list, kinds, strict=True):
            if click is not None and is_on_belly(frog, click):
                frog.move(0, BOOST)
            frog.move(0, next_move(kind))
        feet = [frog.getLeftFoot().getY() for frog in frog_list]
        if max(feet) > END:
            return feet.index(max(feet))
        update(15)


def bet_on_races(window: GraphWin, kinds: list[dict]) -> None:
    """Take a $1 bet on each race, until five races are run or the money is gone."""
    news = Text(Point(window.getWidth() / 2, 22), "")
    news.draw(window)
    money = 10
    races = 0
    while races < 5 and money > 0:
        races = races + 1
        frog_list = line_up(window, len(kinds))
        news.setText(f"Race {races} of 5. You have ${money}. Click a belly to bet $1.")
        pick = pick_frog(window, frog_list)
        money = money - 1
        frog_list[pick].setWidth(3)
        news.setText(f"Go, frog {pick + 1}! Click a belly for a boost.")
        first = race(window, frog_list, kinds)
        if first == pick:
            money = money + kinds[pick]["pays"]
            news.setText(f"Congratulations! You win ${kinds[pick]['pays']}. Click to go on.")
        else:
            news.setText(f"Frog {first + 1} won. Click to go on.")
        window.getMouse()
        for frog in frog_list:
            frog.undraw()
    news.setText(f"You leave with ${money}. Click to close.")
    window.getMouse()


def main() -> None:
    """Build a track for as many frogs as the player wants, and open the betting."""
    print("Welcome to the Frog Races!")
    kinds = [KINDS[index % len(KINDS)] for index in range(ask_how_many())]
    window = GraphWin("Frog Races Plus", max(4, len(kinds)) * LANE, HEIGHT)
    window.setBackground("light cyan")
    draw_track(window, kinds)
    try:
        bet_on_races(window, kinds)
    except GraphicsError:
        if window.isOpen():  # otherwise the player closed it, which is no error
            raise
    window.close()


if __name__ == "__main__":
    main()
