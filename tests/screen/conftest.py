"""Workers that run a program on the screen or on real Tk."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import pytest


@contextmanager
def worker(side, environment, folders):
    command = [sys.executable, "-B", "-m", "tests.screen.worker", side]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = environment | {"PYTHONHASHSEED": "0"}
    with subprocess.Popen(
        command, env=environment, cwd=Path(__file__).parents[2], **pipes
    ) as process:

        def run(source, *steps, files=None, **job):
            job["folder"] = str(folder := folders.mktemp(side))
            for name, content in (files or {}).items():
                (folder / name).write_bytes(content)
            job |= {"source": dedent(source), "steps": steps}
            print(json.dumps(job), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield run


@pytest.fixture(scope="module")
def on_screen(tmp_path_factory):
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    with worker("screen", environment, tmp_path_factory) as run:
        yield run


@pytest.fixture(scope="module")
def on_real_tk(display, tmp_path_factory):
    with worker("real", display, tmp_path_factory) as run:
        yield run
