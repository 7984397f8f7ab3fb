"""Does Snake hold its pace in real Tk? Run `xvfb-run -a python benchmarks/snake_pace.py`.

It plays the lab's solution on the largest board, at the highest pace and level, with a snake that
covers most of the board, and compares the real time between moves with the intended time.
"""

import runpy
import statistics
import sys
import time
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SIZE, PACE, FOOD, LENGTH, MOVES = 40, 15, 10, 1400, 600


def heading(cell: tuple[int, int]) -> str:
    """A tour of every cell: to and fro up the rows, then down column 0."""
    row, column = cell
    if column == 0:
        return "Down" if row < SIZE - 1 else "Right"
    if row % 2:
        return "Right" if column < SIZE - 1 else "Up"
    return "Left" if column > 1 or row == 0 else "Up"


def main() -> None:
    sys.path.insert(0, str(ROOT / "labs" / "snake"))
    snake = runpy.run_path(str(ROOT / "solutions" / "snake" / "snake.py"))["play"].__globals__
    cells = [(SIZE - 1, 0)]
    while len(cells) < LENGTH:
        cells.append(snake["next_cell"](cells[-1], heading(cells[-1])))
    game = snake["new_game"](SIZE, 0)
    game.update(snake=cells[::-1], direction=heading(cells[-2]), score=LENGTH - 3)
    for _ in range(FOOD):
        snake["add_food"](game["food"], game["snake"], SIZE)
    window, theme = snake["open_window"]()
    display = snake["make_display"](window, theme, SIZE)
    snake["draw_board"](display["grid"], game, display["looks"])
    snake["get_ready"](display, theme)

    times, advance = [], snake["advance"]

    def timed_advance(game: dict) -> str:
        times.append(time.perf_counter())
        outcome = advance(game)
        display["keys"].append(heading(game["snake"][0]))
        return outcome if len(times) <= MOVES else "stopped"

    snake["advance"] = timed_advance
    cpu = time.process_time()
    outcome = snake["play"](display, game, PACE)
    cpu = time.process_time() - cpu
    if outcome != "stopped":
        raise SystemExit(f"The game was {outcome} after only {len(times)} moves.")

    intended = snake["seconds_per_move"](PACE, 3)
    ratios = [(later - earlier) / intended for earlier, later in pairwise(times)]
    print(f"{SIZE} x {SIZE} board, {LENGTH} to {len(game['snake'])} segments, {MOVES} moves")
    print(f"intended tick     {intended * 1000:.1f} ms")
    print(f"real / intended   {statistics.mean(ratios):.3f} on average")
    print(f"                  {statistics.quantiles(ratios, n=100)[-1]:.3f} at the 99th percentile")
    print(f"CPU time a move   {cpu / MOVES * 1000:.1f} ms, without the X server's")


if __name__ == "__main__":
    main()
