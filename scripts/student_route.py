"""Does what a student does with a pack, on this machine, and stops at the first thing to go wrong.

    python scripts/student_route.py release DIR   # as the instructor, with labkit installed
    python scripts/student_route.py follow DIR    # as the student, with nothing installed

`follow` installs into a new virtual environment in a temporary folder, and downloads libraries.
"""

import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

SOLUTION = Path(__file__).resolve().parents[1] / "solutions/frogs/frogs.py"
FIRST, CORRECTED = "first.zip", "corrected.zip"
ADDED = "autograder/model/added.py"  # only in the corrected pack's edition
OWN_PROGRAM = """
from graphics import GraphWin
window = GraphWin(input("Title? "))
window.getMouse().draw(window)
"""


def release(out: Path) -> None:
    """Write a pack, and a corrected one whose labkit differs."""
    from autograder.model.lab import find_lab
    from autograder.release import edition, pack

    lab = find_lab("frogs")
    pack.release(lab, None, out).replace(out / FIRST)
    files = edition.package_files() | {ADDED: b""}
    edition.package_files = lambda: files
    pack.release(lab, None, out).replace(out / CORRECTED)


def run(folder: Path, *command: object, says: str, code: int = 0) -> None:
    """Run the command in the folder, and stop unless it says this and ends with this code."""
    words = [str(word) for word in command]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, timeout=900)
    said = (done.stdout + done.stderr).decode("ascii", "backslashreplace")
    print(f"$ {words!a}\n{said}", flush=True)
    if done.returncode != code or says not in said or "Traceback" in said:
        sys.exit(f"FAILED: expected {says!r} and exit code {code}, and got {done.returncode}.")


def follow(packs: Path, home: Path) -> None:
    venv.create(home / "venv", with_pip=True)
    commands = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python, labkit = commands / "python", commands / "labkit"
    with zipfile.ZipFile(packs / FIRST) as archive:
        archive.extractall(home / "My Café")
    pack = home / "My Café/frogs-pack"
    lab = pack / "frogs"
    for folder in (pack, lab):
        for name in ("select.py", "token.py", "json.py"):
            (folder / name).write_text("raise SystemExit('a practice file was run')")

    run(pack, python, "install.py", says="labkit is installed.")
    run(lab, python, "check.py", says=" 0/40 points")

    solution = SOLUTION.read_text("utf-8")
    (lab / "frogs.py").write_text(solution.replace("leader = 0", "while True: pass"), "utf-8")
    run(lab, labkit, "check", says="seconds of CPU time", code=1)
    (lab / "frogs.py").write_text(solution, "utf-8")
    (lab / "random.py").write_text("print('practice')")
    run(lab, python, "-m", "autograder", "check", says="Rename your file `random.py`")
    (lab / "random.py").unlink()

    (lab / "dot.py").write_text(OWN_PROGRAM)
    given = ["--type", "Dot", "--click", "20,30"]
    run(lab, labkit, "record", "dot.py", "--out", "dot", *given, says="window-1.png")

    run(lab, labkit, "update", packs / CORRECTED, says="labkit is installed.")
    run(home, python, "-c", "import autograder.model.added; print('new')", says="new")
    run(lab, labkit, "check", says="40/40 points")
    run(lab, python, "handin.py", says="40/40 points")
    with zipfile.ZipFile(lab / "frogs-handin.zip") as handin:
        if handin.read("frogs.py") != (lab / "frogs.py").read_bytes():
            sys.exit("FAILED: the handin does not hold the work.")
    print("The student's route works on this machine.")


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] not in ("release", "follow"):
        sys.exit(__doc__)
    packs = Path(sys.argv[2]).resolve()
    if sys.argv[1] == "release":
        release(packs)
    else:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            follow(packs, Path(home))


if __name__ == "__main__":
    main()
