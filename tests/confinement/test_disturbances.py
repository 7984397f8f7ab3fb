"""What the machine does to a run never costs points, and a blocked program is soon ended."""

import errno
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time

import pytest

from autograder.checks.driver import with_grader
from autograder.checks.own_work import solution_program
from autograder.model.lab import find_lab
from autograder.model.program import Program
from autograder.runner import launch
from autograder.runner.confinement.probe import prove
from autograder.runner.machine import MachineFault
from autograder.runner.runner import Runner
from tests.confinement import frogs
from tests.frogs import first_failure, write_lab

CHECK = "@step('f')\ndef test_it(student):\n    expect(student.f(3)).to_equal(3)\n"
SAVES = "with open('a', 'w') as file: file.write('x' * 99_000)"
BLOCKS = "import os; os.read(os.pipe()[0], 1)"
# Gives its own id and the fork server's, then waits for the test.
ANNOUNCES = f"import os; open('a', 'w').write(f'{{os.getpid()}} {{os.getppid()}}'); {BLOCKS}"


def program(body):
    return Program("tiny.py", {"tiny.py": f"def f(x):\n    {body}\n    return x\n".encode()})


def tiny_lab(root, checks=CHECK, **limits):
    settings = "".join(f"{name} = {value}\n" for name, value in limits.items())
    return write_lab(root, checks, settings=f"[limits]\n{settings}")


def using(lab, work):
    return with_grader(lab, work, hidden=False, secrets=[])


@pytest.fixture
def disk(tmp_path, monkeypatch):
    """The temporary folder, on a disk of its own with 40 MB and 9,000 inodes."""
    folder = tmp_path / "disk"
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=40m,nr_inodes=9000", "tmpfs", folder]
    if subprocess.run(command, capture_output=True).returncode:
        pytest.skip("cannot mount a tmpfs")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk, leaving):
    (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - leaving))


@pytest.mark.parametrize("leaving", [0, 24_000, 60_000, 2_000_000])
def test_a_full_disk_gives_the_puggy_solution_no_score(disk, leaving):
    lab = find_lab("puggy")

    def work(grader):
        fill(disk, leaving)
        for attempt in (grader.learn, grader.grade):
            with pytest.raises(MachineFault, match=r"too little room.*TMPDIR"):
                attempt(solution_program(lab))
        (disk / "filler").unlink()
        return grader.grade(solution_program(lab))

    result = using(lab, work)
    assert result.score == result.max_score


def test_a_disk_with_no_inodes_is_full(disk, tmp_path):
    def work(grader):
        for number in range(os.statvfs(disk).f_favail - 2):
            (disk / str(number)).touch()
        grader.grade(program(f"try:\n        {SAVES}\n    except OSError: x = 0"))

    with pytest.raises(MachineFault, match="too little room"):
        using(tiny_lab(tmp_path), work)


def test_a_full_disk_is_no_reason_to_go_unconfined(disk):
    fill(disk, 0)
    with pytest.raises(MachineFault, match="too little room") as raised:
        prove([])
    assert "--unconfined" not in str(raised.value)


def test_a_program_that_fills_the_disk_itself_loses_the_step(disk, tmp_path):
    filler = program("for n in range(99): open(str(n), 'wb').write(bytes(9_000_000))")
    results = using(tiny_lab(tmp_path), lambda it: [it.grade(filler), it.grade(program(SAVES))])
    assert [result.steps[0].status for result in results] == ["failed", "passed"]
    assert first_failure(results[0]).kind == "Too much saved"


def test_a_quota_is_found_although_the_program_hid_the_error(tmp_path, monkeypatch):
    def refuse(**options):
        raise OSError(errno.EDQUOT, os.strerror(errno.EDQUOT))

    def work(grader):
        monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
        grader.grade(program("x = 0"))

    with pytest.raises(MachineFault, match="quota"):
        using(tiny_lab(tmp_path), work)


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.EIO])
def test_a_passing_fault_counts_even_if_a_check_swallows_it(tmp_path, number):
    checks = "@step('f')\ndef test_it(student):\n    try: student.f(3)\n"
    lab = tiny_lab(tmp_path, checks + "    except Exception: fail('Broke', 'It broke.')\n")
    with pytest.raises(MachineFault, match=os.strerror(number)):
        using(lab, lambda grader: grader.grade(program(f"raise OSError({number}, '')")))


@pytest.mark.parametrize("function", ["pipe", "scandir", "statvfs"])
def test_a_grader_without_descriptors_blames_nobody(tmp_path, monkeypatch, function):
    def refuse(*arguments):
        raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))

    def work(grader):
        with monkeypatch.context() as patch:
            patch.setattr(os, function, refuse)
            grader.grade(program("pass"))

    with pytest.raises(MachineFault, match="Too many open files"):
        using(tiny_lab(tmp_path), work)


def test_a_failed_fork_spoils_one_run_only(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os\nreal = os.fork\ndef fork():\n    os.fork = real\n"
        f"    raise OSError({errno.EAGAIN}, '')\nos.fork = fork\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    def work(grader):
        with pytest.raises(MachineFault, match="limits on processes"):
            grader.grade(program("pass"))
        return grader.grade(program("pass"))

    assert with_grader(tiny_lab(tmp_path), work, hidden=False, secrets=None).score == 1


def test_a_limit_that_the_machine_lowers_is_not_the_programs(tmp_path, monkeypatch):
    lowers = "import resource, sys\nsys.dont_write_bytecode = True\n"
    lowers += "resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))\n"
    (tmp_path / "sitecustomize.py").write_text(lowers)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    lab = tiny_lab(tmp_path)
    with pytest.raises(MachineFault, match="ulimit"):
        with_grader(lab, lambda grader: grader.grade(program(SAVES)), hidden=False, secrets=None)


def signal_when_announced(runner: Runner, which, number):
    def send():
        while not (ids := runner.workspace.read("a")):
            time.sleep(0.01)
        os.kill(int(ids.split()[which]), number)

    threading.Thread(target=send, daemon=True).start()


@pytest.mark.parametrize(
    ("which", "number"),
    [(0, signal.SIGKILL), (0, signal.SIGTERM), (0, signal.SIGINT), (1, signal.SIGKILL)],
)
def test_a_kill_from_outside_spoils_one_run_only(tmp_path, which, number):
    def work(grader):
        signal_when_announced(grader._runner, which, number)
        with pytest.raises(MachineFault, match="Something outside labkit ended"):
            grader.grade(program(ANNOUNCES))
        return grader.grade(program("pass"))

    assert using(tiny_lab(tmp_path, blocked_seconds=60), work).score == 1


def test_a_process_that_gets_no_turn_is_not_blocked(tmp_path):
    body = ANNOUNCES.replace(BLOCKS, "sum(range(10 ** 12))")

    def work(grader):
        signal_when_announced(grader._runner, 0, signal.SIGSTOP)
        return grader.grade(program(body))

    result = using(tiny_lab(tmp_path, wall_seconds=3, cpu_seconds=60), work)
    assert result.steps[0].status == "grader error"
    assert first_failure(result).kind == "Out of real time"


@pytest.mark.parametrize(
    "body",
    [
        "import threading; lock = threading.Lock(); lock.acquire(); lock.acquire()",
        "import select; select.select([], [], [])",
        "import queue; queue.Queue().get()",
    ],
)
def test_a_blocked_program_is_told_its_line(tmp_path, body):
    result = using(tiny_lab(tmp_path), lambda grader: grader.grade(program(body)))
    failure = first_failure(result)
    assert (result.steps[0].status, failure.kind, failure.source) == ("failed", "Stuck", body)


def test_a_program_that_blocks_on_loading_and_cannot_be_woken_is_ended(tmp_path):
    source = f"import signal\nsignal.signal(signal.SIGURG, signal.SIG_IGN)\n{BLOCKS}"
    stuck = Program("tiny.py", {"tiny.py": source.encode()})
    assert using(tiny_lab(tmp_path), lambda grader: grader.grade(stuck)).problem.kind == "Stuck"


def test_a_wait_with_a_timeout_is_a_sleep(tmp_path):
    body = "import select, threading, time; start = time.time(); threading.Event().wait(40); "
    body += "select.select([], [], [], 40); assert time.time() - start >= 80"
    assert using(tiny_lab(tmp_path), lambda grader: grader.grade(program(body))).score == 1


def test_without_proc_only_the_first_blocked_step_gets_the_whole_wait(monkeypatch):
    monkeypatch.setattr(launch, "_facts_of", lambda pid: None)
    source = frogs.LAB.solution.read_text() + f"\ndef create_frogs(window):\n    {BLOCKS}\n"
    source += f"def winner(frog_list):\n    {BLOCKS}\n"
    stuck = Program("frogs.py", {"frogs.py": source.encode()})
    first, second = frogs.grade(stuck, ["create_frogs", "winner"], wall_seconds=2).values()
    assert first.status == second.status == "grader error"
    assert "after 2 seconds" in first.failures[0].message
    assert "after 1 seconds" in second.failures[0].message


def test_a_solution_that_runs_out_of_real_time_is_no_fault_of_the_lab(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_facts_of", lambda pid: None)
    with pytest.raises(MachineFault, match="less busy"):
        using(tiny_lab(tmp_path, wall_seconds=1), lambda grader: grader.learn(program(BLOCKS)))
