"""However the grader ends, the student's process and its scratch folder go with it."""

import os
import select
import signal
from pathlib import Path

import pytest

# The student's process is left blocked in a call that nothing but a kill can end.
GRADER = """
import sys, time
from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner

SOURCE = b'''
import os, signal
for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
    signal.signal(number, signal.SIG_IGN)
with open("new", "w") as file:
    file.write(f"{os.getpid()} {os.getppid()}")
os.rename("new", "ids")
os.read(os.pipe()[0], 1)
'''

def announce():
    while not (ids := runner.workspace.read("ids")):
        time.sleep(0.01)
    print(ids.decode(), runner.workspace.scratch, flush=True)

import signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
with Runner([]) as runner:
    session = runner.start(Program("stuck.py", {"stuck.py": SOURCE}), Limits(), seed=0)
    threading.Thread(target=announce).start()
    session.request(wire.RunFile(None))
"""


@pytest.fixture(params=["ordinary-user", "no-landlock"])
def stuck(request, python_on):
    """The grader, descriptors of the student's process and the fork server, and scratch."""
    with python_on(request.param, "-c", GRADER) as grader:
        *ids, scratch = grader.stdout.readline().split(maxsplit=2)
        student, server = (os.pidfd_open(int(number)) for number in ids)
        yield grader, student, server, Path(scratch.strip())
        grader.kill()
    os.close(student)
    os.close(server)


def ends(process):
    return bool(select.select([process], [], [], 30)[0])


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "Ctrl-C"])
def test_ending_the_grader_leaves_nothing_behind(stuck, how):
    grader, student, server, scratch = stuck
    grader.send_signal(how)
    assert ends(student) and ends(server)
    assert not scratch.exists()


def test_killing_the_fork_server_ends_the_students_process(stuck):
    _, student, server, _ = stuck
    signal.pidfd_send_signal(server, signal.SIGKILL)
    assert ends(student)
