"""Run this file once, from the editor that you write your programs in.

It installs labkit into the Python that runs it.
"""

# Only the standard library, and syntax that an old Python can read far enough to say so.
# Annotations are quoted, since `idle -r` puts a line of its own above a __future__ import.
import os
import sys

# So that a student's file, such as random.py, is not taken for a part of Python.
OWN_FOLDERS = {os.path.dirname(os.path.realpath(__file__)), os.path.realpath(os.curdir)}
EDITORS_PATH = list(sys.path)
sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) not in OWN_FOLDERS]

import importlib.util
import re
import shutil
import site
import subprocess
import sysconfig
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

HERE = Path(__file__).resolve().parent
EDITION = "graphics-labkit-student"
ENTRIES = "entry_points.txt"  # where a package names its commands
COMMAND_ROW = rb"[/\\]labkit(\.exe)?\"?,"  # in RECORD, the list of its files
OLDEST_PYTHON = (3, 10)
NO_NETWORK = "NewConnectionError|ProxyError|SSLError|[Tt]imed out|from versions: none"


class Stop(Exception):
    """Why labkit cannot be installed, and what to do."""


def python(*arguments: str) -> "tuple[bool, str]":
    """Run this Python afresh, away from the student's files. Did it succeed, and what it said."""
    folders = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    others = [folder for folder in folders if os.path.realpath(folder) not in OWN_FOLDERS]
    with tempfile.TemporaryDirectory() as empty:
        done = subprocess.run(
            [sys.executable, "-X", "utf8", *arguments],
            cwd=empty,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(others)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    return done.returncode == 0, done.stdout.strip()


def last_lines(text: str, count: int) -> str:
    return "\n".join("    " + line for line in text.splitlines()[-count:])


def version_of(distribution: str) -> str:
    from importlib import metadata

    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return ""


def numbers(version: str) -> "list[int]":
    return [int(part) for part in re.findall(r"\d+", version.partition("+")[0])]


def find_wheel() -> Path:
    wheels = sorted(HERE.glob("kit/graphics_labkit_student-*.whl"), key=os.path.getmtime)
    if not wheels:
        raise Stop(
            "The folder `kit` is not beside this file. Unzip the whole pack first (on Windows, "
            "right-click it and choose Extract All), and run the install.py in there."
        )
    return wheels[-1]


def reason_to_leave(wheel: Path) -> str:
    """Why what is installed should stay as it is, if it should."""
    present, offered = version_of(EDITION), wheel.name.split("-")[1]
    package = importlib.util.find_spec("autograder")
    home = Path(package.origin).parent if package and package.origin else None
    if version_of("graphics-labkit") or (home and (home / "course").is_dir()):
        return "This Python has the instructor's labkit, which does all that yours would. It stays."
    if home and not present:
        raise Stop(
            f"This Python has another package called autograder, in {home}, which labkit would "
            "damage. Remove that one, or run this file with another Python."
        )
    if present and numbers(present) > numbers(offered):
        return "A newer labkit is installed already."
    return "labkit is installed already." if present == offered and works()[0] else ""


def works() -> "tuple[bool, str]":
    modules = "autograder.student.handin, autograder.student.watch, markdown_it, PIL"
    return python("-c", f"import importlib.metadata as m, {modules}; m.version('graphics.py')")


def place_options() -> "list[str]":
    """Install into this Python itself or, if that is not ours to change, into the user's folder."""
    packages = Path(sysconfig.get_path("purelib"))
    marker = Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")
    is_managed = sys.prefix == sys.base_prefix and marker.exists()
    if not is_managed and can_write(packages):
        return []
    if not site.ENABLE_USER_SITE or not can_write(Path(site.getusersitepackages())):
        raise Stop(
            f"You are not allowed to add anything to this Python ({packages}). Ask whoever looks "
            "after it to run this file, or run it with a Python of your own, such as Thonny's."
        )
    print(f"This Python belongs to the system, so labkit goes in {site.getusersitepackages()}")
    # pip wants this even for the user's own folder. An older pip would refuse it as an option.
    os.environ["PIP_BREAK_SYSTEM_PACKAGES"] = "1"
    return ["--user"]


def can_write(folder: Path) -> bool:
    """Tries it, because on Windows os.access says yes to every folder."""
    trial = folder / f"labkit-trial-{os.getpid()}"
    try:
        trial.mkdir(parents=True)
        trial.rmdir()
    except OSError:
        return False
    return True


def require_pip(options: "list[str]") -> None:
    if not python("-m", "pip", "--version")[0] and not python("-m", "ensurepip", *options)[0]:
        raise Stop(
            "This Python has no pip, which installs things. On Debian or Ubuntu, type this in a "
            "terminal: sudo apt install python3-pip python3-venv\n"
            "Elsewhere, install Python from python.org. Then run this file again."
        )


def installed_files() -> "dict[Path, bytes]":
    """Those of the student edition that this Python has now."""
    from importlib import metadata

    if not version_of(EDITION):
        return {}
    paths = [Path(os.path.normpath(file.locate())) for file in metadata.files(EDITION) or ()]
    return {path: path.read_bytes() for path in paths if path.suffix != ".pyc" and path.is_file()}


def replace_edition(pip_command: "list[str]", wheel: Path) -> "tuple[bool, str]":
    """Run pip on the wheel. If that fails, the edition that was there is still there."""
    before, succeeded = installed_files(), False
    try:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copy(wheel, folder))
            spared = spare_the_command(before, copy)
            succeeded, said = python(*pip_command, str(copy))
    finally:
        if not succeeded:  # pip does not undo a removal that it could not finish
            put_back(before)
    if succeeded and spared:
        claim_the_command(spared, wheel)
    return succeeded, said


def spare_the_command(installed: "dict[Path, bytes]", wheel: Path) -> "Path | None":
    """Hide the `labkit` command from pip, in the old edition and in this copy of the new one.

    On Windows a running labkit.exe can be neither moved nor replaced, and it need not be: all
    that it does is to import labkit. Returns the command, if it was hidden.
    """
    by_name = {path.name: path for path in installed}
    command = by_name.get("labkit.exe") or by_name.get("labkit")
    record, entries = by_name.get("RECORD"), by_name.get(ENTRIES)
    with zipfile.ZipFile(wheel) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    offered = next(name for name in contents if name.endswith(ENTRIES))
    if not (command and record and entries and can_write(record.parent)):
        return None
    if installed[entries] != contents[offered]:
        return None  # the new command differs
    rows = installed[record].splitlines(keepends=True)
    record.write_bytes(b"".join(row for row in rows if not re.search(COMMAND_ROW, row)))
    entries.write_bytes(b"")
    contents[offered] = b""
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return command


def claim_the_command(command: Path, wheel: Path) -> None:
    """Make the command that was spared a part of the new edition."""
    by_name = {path.name: path for path in installed_files()}
    with zipfile.ZipFile(wheel) as archive:
        offered = next(name for name in archive.namelist() if name.endswith(ENTRIES))
        by_name[ENTRIES].write_bytes(archive.read(offered))
    name = Path(os.path.relpath(command, by_name["RECORD"].parents[1])).as_posix()
    with by_name["RECORD"].open("a", encoding="utf-8") as record:
        record.write(f"{name},,\n")


def put_back(files: "dict[Path, bytes]") -> None:
    for path, data in files.items():
        with suppress(OSError):
            if not path.is_file() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)


def install(wheel: Path) -> None:
    options = place_options()
    require_pip(options)
    print("Installing labkit and the libraries that it needs. This can take a few minutes.")
    sys.stdout.flush()
    options += ["--disable-pip-version-check", "--no-input", "--prefer-binary", "--retries=2"]
    if version_of(EDITION) == wheel.name.split("-")[1]:
        options.append("--force-reinstall")  # it is there, and does not work
    # Libraries in `kit` are used too, which lets an instructor supply a room with no network.
    command = ["-m", "pip", "install", *options, "--find-links", wheel.parent.as_uri()]
    for source in (["--no-index"], []):
        succeeded, said = replace_edition([*command, *source], wheel)
        if succeeded:
            break
    if not succeeded and re.search(NO_NETWORK, said):
        raise Stop(
            "I could not download the libraries that labkit needs. Connect to the internet and "
            f"run this file again. pip said:\n{last_lines(said, 2)}"
        )
    if succeeded:
        succeeded, said = works()
    if not succeeded:
        raise Stop(f"Something went wrong. Show this to your instructor:\n{last_lines(said, 12)}")
    print("labkit is installed.")


def window_advice() -> str:
    opened, said = python("-c", "import tkinter; tkinter.Tk().destroy()")
    if opened:
        return "Tk works, so your programs can open windows."
    if "display" in said.lower():
        fix = "There is no screen here. Use this computer's desktop, or connect with `ssh -X`."
    elif sys.platform == "win32":
        fix = 'Run Python\'s installer again, choose Modify, and tick "tcl/tk and IDLE".'
    elif sys.platform == "darwin":
        fix = "Install Python from python.org, or with Homebrew type: brew install python-tk"
    else:
        fix = "Type this in a terminal: sudo apt install python3-tk (Fedora: python3-tkinter)"
    return (
        f"Tk does not work, so your programs cannot open windows yet:\n{last_lines(said, 1)}\n"
        f"{fix}\nChecking and handing in work without it, and `labkit record` runs your program "
        "with input that you give and saves pictures of it."
    )


def next_step() -> str:
    if (HERE / "outbound").is_dir():
        command = f'"{sys.executable}" -m autograder update "{HERE}"'
        return f"Next, go to the folder for your work and fetch the labs:\n    {command}"
    labs = " and ".join(path.parent.name for path in sorted(HERE.glob("*/lab.toml")))
    handout = "handout.html" if list(HERE.glob("*/handout.html")) else "README.md"
    return (
        f"Next, open {handout} in the folder {labs}.\nRun check.py there to check your work.\n"
        "Already started in another folder? Work on there, and run its update.py."
    )


def main() -> int:
    only_updating = "--update" in sys.argv
    try:
        if sys.version_info < OLDEST_PYTHON:
            raise Stop(
                f"This is Python {sys.version.split()[0]}, and labkit needs 3.10 or later. "
                "Install a newer one from python.org or thonny.org, and run this file with it."
            )
        wheel = find_wheel()
        reason = reason_to_leave(wheel)
        if not reason:
            install(wheel)
    except Stop as stop:
        print(f"labkit was NOT {'updated' if only_updating else 'installed'}. {stop}")
        return 1
    if not only_updating:
        print("\n".join(filter(None, [reason, window_advice(), next_step()])))
    return 0


if __name__ == "__main__":
    try:
        if main():
            sys.exit(1)
    finally:
        sys.path[:] = EDITORS_PATH  # its shell goes on using this Python
