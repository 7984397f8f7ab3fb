"""Starts students' processes: as a fork server, or as a single one where there is no fork.

The server never reads a student's files or messages, so each fork starts clean.
"""

import ast
import errno
import gc
import json
import os
import signal
import socket
import struct
import sys
from collections.abc import Sequence
from os import _exit
from pathlib import Path
from typing import NoReturn

from autograder.model.errors import LabkitError
from autograder.model.limits import RARE_COLLECTIONS
from autograder.runner import protocol
from autograder.runner.inside.agent import Agent
from autograder.runner.outline import outline_of
from autograder.runner.workspace import WORK, erase


def _make_agent() -> Agent:
    for name in ("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "LD_LIBRARY_PATH"):
        os.environ.pop(name, None)
    outline_of(ast.parse(""), b"pass\n")  # tokenize compiles its patterns now, not in each fork
    agent = Agent()
    gc.freeze()  # collections then pass over all this, and a fork need not copy its pages
    gc.set_threshold(RARE_COLLECTIONS)
    return agent


def _silence(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
    os.close(nowhere)


def serve_once() -> NoReturn:
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _silence(0, 1, 2)
    writer.write(b"%d\n" % os.getpid())  # so that the Spawner can end this very process
    writer.flush()
    agent = _make_agent()
    os.chdir(WORK)
    agent.serve(reader, writer, confine=lambda: None)


def serve_forks(control: socket.socket, scratch: Path, secrets: Sequence[str] | None) -> None:
    cage = None
    with control.makefile("wb") as stream:
        try:
            if secrets is not None:
                from autograder.runner.confinement import prepare

                cage = prepare(scratch, [Path(secret) for secret in secrets])
            agent = _make_agent()
        except LabkitError as error:
            protocol.send(stream, [False, str(error)])
            return
        protocol.send(stream, [True, cage.name if cage else ""])
    _silence(0, 1, 2)
    while channels := socket.recv_fds(control, 1, 2)[1]:
        try:
            if cage:
                cage.hand_over()
            child = os.fork()
        except OSError as error:
            child = -(error.errno or errno.EIO)
        if not child:
            try:
                control.close()
                os.chdir(scratch / WORK)
                reader, writer = os.fdopen(channels[0], "rb"), os.fdopen(channels[1], "wb")
                agent.serve(reader, writer, cage.enter if cage else lambda: None)
            finally:
                _exit(1)
        for channel in channels:
            os.close(channel)
        if child < 0:
            control.sendall(struct.pack("i", child))
            continue
        try:
            control.sendall(struct.pack("i", child))
            control.recv(1)  # the grader has finished with it, or has itself ended
        finally:
            os.kill(child, signal.SIGKILL)
            _, status, usage = os.wait4(child, 0)
        used = usage.ru_utime + usage.ru_stime
        control.sendall(struct.pack("id", os.waitstatus_to_exitcode(status), used))


def main() -> None:
    del sys.path[0]  # the folder that Python started in
    if len(sys.argv) == 1:
        serve_once()
    scratch, control = Path.cwd(), socket.socket(fileno=int(sys.argv[1]))
    try:
        with control.makefile("rb", buffering=0) as stream:
            secrets = json.loads(stream.readline())
        serve_forks(control, scratch, secrets)
    except ConnectionError:
        pass  # the grader was killed
    finally:
        if scratch.exists():
            erase(scratch)
            scratch.rmdir()
    _exit(0)


main()
