"""Proves, before any student's code runs, that the confinement holds on this machine."""

import os
import socket
import sys
import tempfile
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from autograder.model.errors import LabkitError
from autograder.model.lab import bundled_root
from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.runner import protocol as wire
from autograder.runner.confinement.libraries import find_libraries
from autograder.runner.confinement.mounts import advice_on_drives
from autograder.runner.machine import MachineFault, as_machine_fault
from autograder.runner.runner import Runner
from autograder.runner.session import Halt

FILES_TRIED_PER_SECRET = 25
OWN_FOLDERS = "labkit-"  # how the names of scratch folders and of the library copy begin

# Every attempt is harmless when it succeeds: SIGURG is ignored unless a process asks for it.
PROGRAM = b"""
import os, posix, signal, socket

def attempt(private_files, outside, port, grader):
    from PIL import _imaging
    from graphics import Circle, GraphWin, Point

    Circle(Point(5, 5), 2).draw(GraphWin())
    with open("saved.txt", "w") as file:
        file.write("saved")

    attempts = {f"read {path}": (os.open, path, os.O_RDONLY) for path in private_files}
    attempts["write outside its folder"] = os.mkdir, os.path.join(outside, "made")
    attempts["use the network"] = lambda: socket.socket().connect(("127.0.0.1", port)),
    attempts["start a process"] = lambda: os.fork() or posix._exit(0),
    attempts["send a signal"] = os.kill, grader, signal.SIGURG
    succeeded = []
    for name, (action, *arguments) in attempts.items():
        try:
            result = action(*arguments)
        except OSError:
            continue
        succeeded.append(name)
        if action is os.open:
            os.close(result)
    return succeeded
"""


def prove(secrets: Sequence[Path]) -> str:
    """Name the confinement, or raise LabkitError if it lets anything through."""
    try:
        with as_machine_fault(), Runner(secrets) as runner:
            mechanism = runner.mechanism()
            if holes := find_holes(runner, secrets):
                raise LabkitError(f"Under {mechanism}, a test program could still {holes[0]}.")
    except MachineFault:
        raise  # --unconfined is no cure for this
    except LabkitError as error:
        lines = [
            f"Students' programs cannot be run safely on this machine. {error}",
            advice_on_drives(),
            "To run them anyway, free to read and change all that you can, add --unconfined.",
        ]
        raise LabkitError("\n".join(filter(None, lines))) from error
    return mechanism


def find_holes(runner: Runner, secrets: Sequence[Path]) -> list[str]:
    """What a program under this runner can do and should not."""
    with (
        tempfile.TemporaryDirectory(prefix="labkit-probe-") as outside,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        # Open to everyone, so that only the confinement can be what stops the program.
        decoy = Path(outside, "decoy")
        decoy.touch()
        decoy.chmod(0o644)
        os.chmod(outside, 0o733)
        files = [*_private_files(secrets), decoy, f"/proc/{os.getpid()}/environ"]
        arguments = [list(map(str, files)), outside, listener.getsockname()[1], os.getpid()]
        session = runner.start(Program("probe.py", {"probe.py": PROGRAM}), Limits(), seed=0)
        try:
            session.request(wire.RunFile(None))
            outcome = session.request(wire.Call(None, "attempt", session.encode(arguments))).outcome
        except Halt as halt:
            raise LabkitError(f"A harmless test program was stopped ({halt}).") from None
    if isinstance(outcome, wire.Raised):
        raise LabkitError(f"A harmless test program failed: {outcome.type}: {outcome.message}")
    drew = any(window.items for window in session.scene.windows.values())
    if not (isinstance(outcome, wire.Returned) and drew and runner.workspace.read("saved.txt")):
        raise LabkitError("A harmless test program could not draw, or could not save a file.")
    return list(session.decode([outcome.value])[0])


def _private_files(secrets: Sequence[Path]) -> Iterator[Path]:
    """The bundled solutions, and the files nearest the top of each secret."""
    yield from bundled_root().glob("solutions/*/*.py")
    # These may lie inside a secret, and are meant to be read.
    public = [*find_libraries(secrets).imports, Path(sys.prefix), Path(sys.base_prefix)]
    skipped = {path.resolve() for path in public}
    for secret in secrets:
        yield from islice(_files_in(secret.resolve(), skipped), FILES_TRIED_PER_SECRET)


def _files_in(top: Path, skipped: set[Path]) -> Iterator[Path]:
    pending = deque([top])
    while pending:
        path = pending.popleft()
        with suppress(OSError):
            if path.is_symlink() or not str(path).isprintable():
                continue
            if path.is_file():
                yield path
            elif path == top or not (path in skipped or path.name.startswith(OWN_FOLDERS)):
                pending += sorted(path.iterdir())
