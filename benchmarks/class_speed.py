"""Times `labkit grade` and `labkit check`. Run it on an idle machine; it takes a few minutes."""

import filecmp
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import LAB, LABKIT, empty_pytest_seconds, median_seconds, run, write_class

from autograder.authoring.answers import known_answers
from autograder.model.lab import Lab, find_lab, lab_folders

CLASS_SIZE = 500
OTHER_CLASS_SIZE = 150  # for each lab but frogs
WRONG_ANSWERS = 15  # about this many of each lab's are timed in `labkit check`


def grade(lab: Lab, submissions: Path, *options: object) -> tuple[float, float, Path]:
    """Seconds, peak megabytes and the results' folder, from an empty cache with confinement on."""
    out = Path(tempfile.mkdtemp(dir=submissions.parent))
    seconds, megabytes = run(
        *LABKIT, "grade", lab.name, submissions, "--out", out, *options, cwd=out
    )
    return seconds, megabytes, out


def opening_seconds(page: Path) -> float:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        tab.goto(page.as_uri())
        return time.perf_counter() - start


def time_class(lab: Lab, home: Path, size: int, bound: float) -> tuple[float, float, Path]:
    """Grade a class and print its time against the yardstick. Returns what `grade` does."""
    yardstick = empty_pytest_seconds(home)
    seconds, megabytes, report = grade(lab, write_class(lab, home / f"{lab.name}-class", size))
    per_student = seconds / size
    print(f"{size} {lab.name} submissions: {seconds:.1f} s, {per_student * 1000:.0f} ms each")
    print(f"  pytest on one empty test: {yardstick * 1000:.0f} ms")
    print(f"  ratio to pytest: {per_student / yardstick:.2f} (at most {bound})")
    return seconds, megabytes, report


def speed_and_scale(home: Path) -> None:
    small, _, first = grade(LAB, write_class(LAB, home / "small", CLASS_SIZE // 10))
    whole, megabytes, report = time_class(LAB, home, CLASS_SIZE, bound=0.4)
    print(f"  ratio to a tenth of the class: {whole / small:.1f} (at most 11)")
    print(f"  largest process: {megabytes:.0f} MB (under 200)")
    print(f"  its class page opens in {opening_seconds(report / 'index.html'):.2f} s")

    def scores_the_same(*options: object) -> bool:
        again = grade(LAB, home / "small", *options)[2]
        return filecmp.cmp(first / "results.json", again / "results.json", shallow=False)

    print(f"  same scores with one worker: {scores_the_same('--workers', 1)}")
    spin = [sys.executable, "-c", "while True: pass"]
    load = [subprocess.Popen(spin) for _ in range(2 * (os.cpu_count() or 1))]
    try:
        print(f"  same scores under load: {scores_the_same()}")
    finally:
        for process in load:
            process.kill()
            process.wait()


def other_labs(home: Path) -> None:
    for lab in map(find_lab, lab_folders()):
        if lab.name != LAB.name:
            time_class(lab, home, OTHER_CLASS_SIZE, bound=1.0)


def endless_loops(home: Path) -> None:
    seconds = []
    for number, statement in enumerate(["pass", "while True: pass", "sum(range(10**12))"]):
        student = home / f"loop{number}" / "s01"
        student.mkdir(parents=True)
        source = LAB.solution.read_text().replace(
            "finished = False", f"{statement}\n    finished = False"
        )
        (student / "frogs.py").write_text(source)
        seconds.append(grade(LAB, student.parent)[0])
    print(f"an endless loop in one function adds {seconds[1] - seconds[0]:.1f} s (about 3 at most)")
    print(f"one endless call into C adds {seconds[2] - seconds[0]:.1f} s")


def checks(home: Path) -> None:
    for lab in map(find_lab, lab_folders()):
        folder = shutil.copytree(lab.folder, home / lab.name)
        shutil.copyfile(lab.solution, folder / lab.file_name)
        seconds = median_seconds(*LABKIT, "check", cwd=folder, times=5)
        print(f"labkit check on a finished {lab.name}: {seconds:.2f} s (under 1)")
        wrong = [answer for answer in known_answers(lab) if answer.wrong_step]
        times = []
        for answer in wrong[:: len(wrong) // WRONG_ANSWERS]:
            (folder / lab.file_name).write_bytes(answer.program.files[lab.file_name])
            times.append(run(*LABKIT, "check", cwd=folder, exit_code=1)[0])
        middle, slowest = statistics.median(times), max(times)
        print(f"  on {len(times)} wrong answers: {middle:.2f} s, and {slowest:.2f} s at worst")


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as name:
        for part in (speed_and_scale, other_labs, endless_loops, checks):
            part(Path(name))
