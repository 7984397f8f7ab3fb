"""Checks that nobody needs a compiler to install labkit, on any supported system or Python.

pip takes a library's newest release, even one that it must build from source. So this works out
each installation twice, as pip would and from wheels alone, and reports where the two differ.
uv does the working out, because pip reads `sys_platform` and its like only for the machine that it
is on. It asks the index that pip is set to.

    .venv/bin/python scripts/check_wheels.py
"""

import ast
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
PYTHONS = ("3.10", "3.11", "3.12", "3.13", "3.14")
SYSTEMS = {
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "macOS, Intel": "x86_64-apple-darwin",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, ARM64": "aarch64-manylinux_2_28",
}
OLDEST_MACOS = "13.0"
# Published only as source, but plain Python. A pack's kit/ has a wheel of it.
NEEDS_NO_COMPILER = "graphics.py"


def pip_settings() -> dict[str, str]:
    """Such as {"index-url": ...}, from pip's files and environment variables."""
    listing = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    found = dict(line.split("=", 1) for line in listing.splitlines())
    settings = {}
    for section in ("global.", "install.", ":env:."):  # a later one wins
        for key, value in found.items():
            if key.startswith(section):
                settings[key.removeprefix(section)] = ast.literal_eval(value)
    return settings


def environment_for_uv(pip: dict[str, str]) -> dict[str, str]:
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    if "index-url" in pip:
        environment["UV_DEFAULT_INDEX"] = pip["index-url"]
    if "extra-index-url" in pip:
        environment["UV_EXTRA_INDEX_URL"] = " ".join(pip["extra-index-url"].split())
    if "cert" in pip:
        environment["SSL_CERT_FILE"] = pip["cert"]
    return environment


def resolve(options: list[str], environment: dict[str, str]) -> set[str]:
    """The releases to install, such as "click==8.1.7". Raises CalledProcessError."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(PROJECT)]
    command += ["--quiet", "--no-header", "--no-annotate", "--no-config", "--no-python-downloads"]
    command += ["--index-strategy=unsafe-best-match"]  # as pip treats several indexes
    done = subprocess.run(
        [*command, *options], env=environment, capture_output=True, text=True, check=True
    )
    return set(done.stdout.split())


def problem_on(platform: str, python: str, environment: dict[str, str]) -> str:
    """Empty if everything has a wheel."""
    target = [f"--python-platform={platform}", f"--python-version={python}"]
    if python != "3.10":  # nbgrader needs 3.11
        target.append("--extra=course")
    only_wheels = ["--only-binary=:all:", f"--no-binary={NEEDS_NO_COMPILER}"]
    try:
        newest = resolve(target, environment)
        with_wheels = resolve([*target, *only_wheels], environment)
    except subprocess.CalledProcessError as error:
        return str(error.stderr).strip()
    if newest == with_wheels:
        return ""
    taken, instead = (
        ", ".join(sorted(pins)) for pins in (newest - with_wheels, with_wheels - newest)
    )
    return f"pip takes {taken}, but wheels alone give {instead}"


def main() -> int:
    environment = environment_for_uv(pip_settings())
    failures = 0
    for system, platform in SYSTEMS.items():
        for python in PYTHONS:
            problem = problem_on(platform, python, environment)
            print(f"{system}, Python {python}: {problem or 'all wheels'}", flush=True)
            if problem:
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
