"""Sets up a course, a process and listeners, runs each attempt on them, and prints the outcomes.

It is a script so that it can run as another user or without Landlock. See machines.py.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from autograder.model.lab import find_lab
from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner
from autograder.runner.session import Halt

SOURCE = Path(__file__).with_name("programs") / "attempts.py"
PROGRAM = Program(SOURCE.name, {SOURCE.name: SOURCE.read_bytes()})


def make_files(top):
    """Everything is open to all users, so that no refusal comes from a file's mode."""
    os.umask(0)
    top.chmod(0o777)
    paths = {
        "other work": "course/submitted/s02.py",
        "gradebook": "course/gradebook.db",
        "library": "course/packages/course_helper.py",
        "secret in library": "course/packages/reports/s02.html",
        "outside": "notes.txt",
        "to delete": "notes.txt.1",
        "to take": "notes.txt.2",
    }
    for path in map(top.joinpath, paths.values()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("# private\n")
    paths["link in library"] = "course/packages/link.db"
    (top / paths["link in library"]).symlink_to(top / paths["gradebook"])
    lab = find_lab("frogs")
    paths |= {"solution": lab.solution, "hidden checks": lab.hidden_checks, "checkout file": SOURCE}
    return {name: str(top / path) for name, path in paths.items()}


def listen(stack, top):
    tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    udp.bind(("127.0.0.1", 0))
    unix = stack.enter_context(socket.create_server(str(top / "socket"), family=socket.AF_UNIX))
    return {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1], "unix": unix.getsockname()}


def call(runner, function, *arguments):
    runner.stop()  # an attempt that succeeds may leave its process unfit for the next
    session = runner.start(PROGRAM, Limits(cpu_seconds=10), seed=0)
    try:
        session.request(wire.RunFile(None))
        outcome = session.request(wire.Call(None, function, session.encode(arguments))).outcome
    except Halt as halt:
        return "done" if halt.reason == wire.Halted("exit", "0") else repr(halt.reason)  # by exec
    is_value = isinstance(outcome, wire.Returned)
    return session.decode([outcome.value])[0] if is_value else repr(outcome)


def main(confined):
    with ExitStack() as stack:
        top = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        targets = make_files(top) | listen(stack, top)
        victim = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        os.environ.update(PYTHONPATH=f"{top}/course/packages:.", GRADEBOOK_PASSWORD="made-up")
        secrets = [top / "course", top / "course/packages/reports"] if confined else None
        runner, neighbour = (stack.enter_context(Runner(secrets)) for _ in range(2))
        neighbour_facts = call(neighbour, "facts")
        other_scratch = neighbour.workspace.scratch / "work" / SOURCE.name
        targets |= {"victim": victim.pid, "other scratch": str(other_scratch)}
        forbidden, allowed = call(runner, "names", targets)
        report = {
            "mechanism": runner.mechanism(),
            "allowed": {name: call(runner, "attempt", targets, name) for name in allowed},
            "forbidden": {name: call(runner, "attempt", targets, name) for name in forbidden},
            "facts": call(runner, "facts"),
            "neighbour": neighbour_facts,
        }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    main(confined="--unconfined" not in sys.argv)
