"""How quick and how large is a lab's web page? Run `python benchmarks/web.py` on an idle machine.

It needs Linux, npm and Debian's chromium. With --firefox it uses firefox-esr.
"""

import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import psutil
from playwright.sync_api import BrowserContext, Playwright, expect, sync_playwright
from timing import ENVIRONMENT, LABKIT

from autograder.model.lab import Lab, find_lab
from tests.web.lab_page import CHROMEBOOK, LabPage, build, launch_options, serving

LABS = ["frogs", "frosty", "snake", "puggy"]
TIMES, CHECKS, MOVES = 5, 50, 200
WHEN_READY = """new MutationObserver(() => {
  if (document.querySelector("#run:enabled")) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["disabled"] })"""
# From a press to the end of its job. Stop's job is over when the worker has given the program up.
TIME_CHECK = """async () => {
  const [start, stop] = [performance.now(), document.getElementById("stop")];
  document.getElementById("check").click();
  await new Promise(done => new MutationObserver(done).observe(stop, { attributes: true }));
  return (performance.now() - start) / 1000;
}"""
TIME_STOP = """async () => {
  const start = performance.now();
  const { postMessage } = Worker.prototype;
  const hasEnded = new Promise(done => {
    Worker.prototype.postMessage = function (message) {
      if (message.job || message.role) done();  // it takes another job, or has been replaced
      postMessage.call(this, message);
    };
  });
  document.getElementById("stop").click();
  document.getElementById("check").click();
  await hasEnded;
  Worker.prototype.postMessage = postMessage;
  return (performance.now() - start) / 1000;
}"""
# The time of each change to the window, and the wait from each key to the frame after it shows.
WATCH = """() => {
  [window.drawnAt, window.waits] = [[], []];
  let pressedAt;
  addEventListener("keydown", event => { pressedAt = event.timeStamp; }, true);
  const isDrawing = change => change.target.closest?.(".items");
  const everything = { subtree: true, childList: true, attributes: true };
  new MutationObserver(changes => {
    if (!changes.some(isDrawing)) return;
    drawnAt.push(performance.now());
    const since = pressedAt;
    pressedAt = undefined;
    if (since) requestAnimationFrame(() => waits.push(performance.now() - since));
  }).observe(document.getElementById("stage"), everything);
}"""
# The lab's solution at its top pace and level. The snake steers itself round the board's edge.
TOP_PACE = f"""
window, theme = open_window()
game = new_game(40, 10)
game.update(snake=[(0, column) for column in range(30, 0, -1)], score=10)
display = make_display(window, theme, 40)
plain_advance, moves = advance, []

def advance(game):
    moves.append(plain_advance(game))
    turns = {{(0, 39): "Down", (39, 39): "Left", (39, 0): "Up", (0, 0): "Right"}}
    display["keys"].append(turns.get(game["snake"][0], game["direction"]))
    return moves[-1] if len(moves) < {MOVES} else "stopped"

print(play(display, game, 15))
"""
WINDOW = "from graphics import *\nwindow = GraphWin()\n"
KEYS = f"""{WINDOW}
label = Text(Point(100, 100), "ready")
label.draw(window)
while True:
    label.setText(window.getKey())
"""
LOOPS = {
    "a bare loop": "while True: pass",
    "printing": "while True: print('go')",
    "drawing": f"{WINDOW}dot = Point(0, 0).draw(window)\nwhile True: dot.move(0, 1)",
    "one endless call": "import time\ntime.sleep(0.1)\nsum(range(10**12))",
}


def show(what: str, figure: str, bound: str) -> None:
    print(f"{what:<44}{figure:<44}{bound}", flush=True)


def native_seconds(lab: Lab, folder: Path, code: str) -> float:
    """`labkit check` in the lab's folder, as unzipped from its pack."""
    with zipfile.ZipFile(folder / f"{lab.name}-pack.zip") as pack:
        pack.extractall(folder)
    own = folder / f"{lab.name}-pack" / lab.name
    (own / lab.file_name).write_text(code, encoding="utf-8")
    times = []
    for _ in range(TIMES + 1):
        start = time.perf_counter()
        done = subprocess.run([*LABKIT, "check"], cwd=own, env=ENVIRONMENT, capture_output=True)
        times.append(time.perf_counter() - start)
        assert b"check-report.html" in done.stdout, done.stderr
    return statistics.median(times[1:])


def new_profile(playwright: Playwright, folder: Path) -> BrowserContext:
    """A browser with a cache on the disk, as a student's has."""
    name = "firefox" if "--firefox" in sys.argv else "chromium"
    options = launch_options(shutil.which("firefox-esr" if name == "firefox" else name))
    profile = tempfile.mkdtemp(dir=folder)
    context = playwright[name].launch_persistent_context(profile, viewport=CHROMEBOOK, **options)
    context.add_init_script(WHEN_READY)
    time.sleep(2)  # its own start is not the page's
    return context


def seconds_to_ready(context: BrowserContext, link: str) -> float:
    tab = LabPage(context, link).wait_until_ready()
    seconds = tab.page.evaluate("readyAt") / 1000
    time.sleep(3)  # a browser writes its caches a little later
    tab.page.close()
    return seconds


def measure_loading(playwright: Playwright, folder: Path, link: str) -> None:
    cold, warm = [], []
    for _ in range(3):
        with new_profile(playwright, folder) as context:
            cold.append(seconds_to_ready(context, link))
            warm += [seconds_to_ready(context, link) for _ in range(2)]
    show("Link to Run, cold", f"{statistics.median(cold):.2f} s", "4 s")
    show("Link to Run, warm", f"{statistics.median(warm):.2f} s", "2 s")


def measure_check(tab: LabPage, lab: Lab, folder: Path) -> None:
    time.sleep(3)  # nobody presses Check sooner
    for name, code in [("solution", lab.solution.read_text()), ("skeleton", tab.code)]:
        native = native_seconds(lab, folder, code)
        tab.write(code)
        times = [tab.page.evaluate(TIME_CHECK) for _ in range(TIMES)]
        usual = statistics.median(times)
        figure = f"{usual:.2f} s (first {times[0]:.2f}), native {native:.2f}: {usual / native:.1f}x"
        show(f"Check, {lab.name}'s {name}", figure, "2x")


def measure_playing(tab: LabPage, lab: Lab) -> None:
    tab.page.evaluate(WATCH)
    assert tab.run(lab.solution.read_text().split("if __name__")[0] + TOP_PACE) == "stopped\n"
    frames = tab.page.evaluate("drawnAt")[5:]
    rate = 1000 * (len(frames) - 1) / (frames[-1] - frames[0])
    longest = max(later - earlier for earlier, later in pairwise(frames))
    show("Snake's top pace", f"{rate:.1f} frames a second, longest {longest:.0f} ms", "22.5")
    tab.write(KEYS)
    tab.page.click("#run")
    expect(tab.window).to_contain_text("ready")
    for number, key in enumerate("abcdefghijklmnopqrstuvwxyz"):
        tab.page.keyboard.press(key)
        time.sleep(0.2 + number * 0.007)
    waits = tab.page.evaluate("waits")
    show("A key shows", f"{statistics.median(waits):.0f} ms, at worst {max(waits):.0f}", "100 ms")
    for name, loop in LOOPS.items():
        tab.write(f"print('go')\n{loop}")
        tab.page.click("#run")
        expect(tab.terminal).to_contain_text("go")
        time.sleep(0.7)
        show(f"Stop, in {name}", f"{tab.page.evaluate(TIME_STOP):.2f} s", "1 s")
        tab.page.wait_for_selector("#stop:disabled")


def browser_megabytes() -> float:
    """Of all its processes. A page of memory that several share is counted once."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "playwright" not in process.exe():
                total += process.memory_full_info().pss
    return total / 1e6


def measure_memory(context: BrowserContext, lab: Lab, link: str) -> None:
    empty = browser_megabytes()
    tab = LabPage(context, link).wait_until_ready()
    tab.write(lab.solution.read_text())
    peak = 0.0
    for _ in range(CHECKS):
        tab.score()
        peak = max(peak, browser_megabytes())
    figure = f"{peak - empty:.0f} MB, over the empty browser's {empty:.0f}"
    show(f"Most memory in {CHECKS} checks of {lab.name}", figure, "600 MB")


def main() -> None:
    labs = {name: find_lab(name) for name in LABS}
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as host:
        folder = Path(scratch)
        links = {name: f"{host}/{name}-web/" for name in LABS}
        show("", "Measured", "Bound")
        for lab in labs.values():
            files = [path for path in build(lab, folder).rglob("*") if path.is_file()]
            size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
            show(f"All of {lab.name}-web/, with gzip", f"{size / 1e6:.1f} MB", "15 MB")
        with sync_playwright() as playwright:
            measure_loading(playwright, folder, links["snake"])
            for name, lab in labs.items():
                with new_profile(playwright, folder) as context:
                    tab = LabPage(context, links[name]).wait_until_ready()
                    measure_check(tab, lab, folder)
                    if name == "snake":
                        measure_playing(tab, lab)
            with new_profile(playwright, folder) as context:
                measure_memory(context, labs["snake"], links["snake"])


if __name__ == "__main__":
    main()
