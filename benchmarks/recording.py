"""Times `labkit record` on heavy programs, against one that draws a single circle."""

import tempfile
from pathlib import Path

from timing import LABKIT, run

START = "from graphics import *\nwindow = GraphWin('Heavy', 500, 500)\n"
EACH_PIXEL = "for x in range(500):\n  for y in range(500):\n    "
COLOUR = "color_rgb(x // 2, y // 2, 128)"
PROGRAMS = {
    "One circle": "Circle(Point(9, 9), 5).draw(window)",
    "10,000 frames of 20 moving circles": (
        "balls = [Circle(Point(25 * n, 9), 5).draw(window) for n in range(20)]\n"
        "for frame in range(10_000):\n"
        "  for ball in balls: ball.move(0, 1 if frame % 800 < 400 else -1)\n"
        "  update(30)"
    ),
    "250,000 calls of Image.setPixel": (
        f"image = Image(Point(250, 250), 500, 500).draw(window)\n"
        f"{EACH_PIXEL}image.setPixel(x, y, {COLOUR})"
    ),
    "250,000 calls of plot": f"{EACH_PIXEL}window.plot(x, y, {COLOUR})",
    "250,000 Points": f"{EACH_PIXEL}Point(x, y).draw(window).setFill({COLOUR})",
}

if __name__ == "__main__":
    least = 0.0
    for title, source in PROGRAMS.items():
        with tempfile.TemporaryDirectory() as name:
            home = Path(name)
            (home / "heavy.py").write_text(START + source)
            seconds, megabytes = run(*LABKIT, "record", "heavy.py", "--out", "out", cwd=home)
            assert b'"finished"' in (home / "out" / "scene.json").read_bytes()[:80]
            page, least = (home / "out" / "replay.html").stat().st_size, least or seconds
        cost = f"{seconds:.1f} s ({seconds / least:.0f}x), {megabytes:.0f} MB"
        print(f"{title}: {cost}, page {page >> 10} KB")
