"""Fixtures for the real things that tests use: an X server, a browser and the command."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if report.skipped and collector.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def require(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="session")
def display():
    """The environment for a process that opens real windows, on a private X server."""
    pytest.importorskip("_tkinter", reason="this Python has no Tk")
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24", "-dpi", "96"]
    command += ["-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}"}
        server.terminate()


@pytest.fixture(scope="session")
def xdotool(display):
    """Runs xdotool on that server and returns what it printed."""
    program = require("xdotool")

    def run(*arguments):
        command = [program, *map(str, arguments)]
        return subprocess.check_output(command, env=display, text=True, timeout=60).strip()

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="session")
def labkit():
    """Runs the command with no display, and checks its exit code unless that is None."""

    def run(*arguments, cwd=None, code=0, env=None, **options):
        environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
        done = subprocess.run(
            [sys.executable, "-m", "autograder", *map(str, arguments)],
            cwd=cwd,
            env=environment | (env or {}),
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert code in (None, done.returncode), done.stdout + done.stderr
        return done

    return run
