"""What a program may and may not do, under each cage that Linux has."""

import json
import os
from functools import cache
from pathlib import Path

import pytest

MECHANISMS = {
    "as-is": "Landlock and seccomp",
    "ordinary-user": "Landlock and seccomp",
    "no-landlock": "an unprivileged user, chroot and seccomp",
}
# These fail even unconfined on a host that limits root, or limits tracing.
UP_TO_THE_HOST = {"raise its own limit", "change user", "change root", "trace"}
on_each_machine = pytest.mark.parametrize("machine", MECHANISMS)


@pytest.fixture(scope="module")
def report(python_on):
    @cache
    def run(machine, *options):
        process = python_on(machine, Path(__file__).with_name("try_attempts.py"), *options)
        return json.loads(process.communicate()[0])

    return run


def all_but(outcomes, start):
    return {name: outcome for name, outcome in outcomes.items() if not outcome.startswith(start)}


def test_the_attempts_succeed_when_nothing_stops_them(report):
    outcomes = report("ordinary-user" if os.geteuid() else "as-is", "--unconfined")["forbidden"]
    assert len(outcomes) > 50
    assert set(all_but(outcomes, "done")) <= UP_TO_THE_HOST


@on_each_machine
def test_every_forbidden_attempt_is_refused(report, machine):
    assert report(machine)["mechanism"] == MECHANISMS[machine]
    assert all_but(report(machine)["forbidden"], "refused") == {}


@on_each_machine
def test_what_real_programs_do_still_works(report, machine):
    assert all_but(report(machine)["allowed"], "done") == {}


@on_each_machine
def test_only_the_channel_and_labkits_own_variables_are_inherited(report, machine):
    facts = report(machine)["facts"]
    assert len(facts["descriptors"]) == 2
    assert not {"GRADEBOOK_PASSWORD", "PATH", "PYTHONPATH"} & set(facts["environment"])


def test_without_landlock_each_worker_is_a_user_of_its_own(report):
    users = {report("no-landlock")[worker]["user"] for worker in ("facts", "neighbour")}
    assert len(users - {0}) == 2


def test_every_call_in_the_filter_exists_on_x86_64():
    """The filter skips unknown names, so a misspelt one would go unnoticed."""
    import pyseccomp

    from autograder.runner.confinement import syscalls

    names = " ".join([syscalls.ALLOWED, syscalls.IGNORED, syscalls.UNSUPPORTED, syscalls.REFUSED])
    unknown = {
        name for name in names.split() if pyseccomp.resolve_syscall(pyseccomp.Arch.X86_64, name) < 0
    }
    assert unknown <= {"fchmodat2"}  # newer than some libseccomp releases, and then refused
