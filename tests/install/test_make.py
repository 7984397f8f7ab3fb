"""The Makefile's own environment, with stand-ins for Python."""

import subprocess
from pathlib import Path

from tests.conftest import require

MAKEFILE = Path(__file__).parents[2] / "Makefile"
TOO_OLD = '#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.6 || exit 1\n'
# It makes an environment that holds a copy of itself, and does nothing else.
NEW = """#!/bin/sh
case "$2" in
  venv) mkdir -p .venv/bin && cp "$0" .venv/bin/python ;;
  *sound*) echo sound ;;
esac
"""


def test_too_old_a_python_leaves_nothing_and_its_environment_is_replaced(tmp_path):
    def make(python):
        command = [require("make"), "-f", MAKEFILE, ".venv/.kit", f"PYTHON={tmp_path / python}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)

    for name, text in {"old": TOO_OLD, "new": NEW, "pyproject.toml": ""}.items():
        write(name, text)
    done = make("old")
    assert done.returncode and "3.10 or later" in done.stderr and "3.9.6" in done.stderr
    assert not (tmp_path / ".venv").exists()
    write(".venv/bin/python", TOO_OLD)
    write(".venv/.kit", "")
    assert "pip install" in make("new").stdout
    assert (tmp_path / ".venv/bin/python").read_text() == NEW
    assert "pip install" not in make("old").stdout
