"""Builds the student edition: a wheel of the allowed parts of this installation."""

import base64
import hashlib
import importlib.util
import re
from importlib import metadata
from pathlib import Path

from autograder.runner.folders import is_clutter
from autograder.student.packs import DEFAULT_EXCHANGE, STUDENT_EDITION
from autograder.student.release import checksum
from autograder.student.zips import zip_of

_PARTS = ("model", "screen", "runner", "report", "checks", "student")
_COMMANDS = ("__init__", "check", "handin", "hint", "update")
_SUFFIXES = (".py", ".typed", ".json", ".html", ".css", ".js")
LIBRARIES = (
    "click", "graphics-py", "jinja2", "msgspec", "pillow", "pytest", "tomli",
    "watchfiles",
)  # fmt: skip
_WHEEL = "Wheel-Version: 1.0\nGenerator: labkit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def student_wheel(exchange: str) -> tuple[str, bytes]:
    """Its file name and contents. With `exchange`, a first `labkit update` knows where to look."""
    ours = metadata.distribution("graphics-labkit")
    files = _allowed_files()
    # The installer tells by this whether a student has exactly this code.
    version = f"{ours.version.partition('+')[0]}+c{checksum(files)[:10]}"
    if exchange:
        files[f"autograder/student/{DEFAULT_EXCHANGE.name}"] = exchange.encode()
    name = f"{STUDENT_EDITION.replace('-', '_')}-{version}"
    fields = ["Metadata-Version: 2.1", f"Name: {STUDENT_EDITION}", f"Version: {version}"]
    fields.append(f"Requires-Python: {ours.metadata['Requires-Python']}")
    fields += [f"Requires-Dist: {each}" for each in ours.requires or () if _is_needed(each)]
    about = {
        "METADATA": "\n".join(fields) + "\n",
        "WHEEL": _WHEEL,
        "entry_points.txt": ours.read_text("entry_points.txt") or "",
    }
    files |= {f"{name}.dist-info/{file}": text.encode() for file, text in about.items()}
    record = f"{name}.dist-info/RECORD"
    files[record] = "".join([*map(_record_line, files.items()), f"{record},,\n"]).encode()
    return f"{name}-py3-none-any.whl", zip_of(files)


def _allowed_files() -> dict[str, bytes]:
    kit, shapes = _package("autograder"), _package("graphics_ext")
    paths = [kit / "__init__.py", kit / "__main__.py"]
    paths += [kit / "cli" / f"{name}.py" for name in _COMMANDS]
    paths += [path for part in _PARTS for path in (kit / part).rglob("*")]
    named = {path.relative_to(kit.parent): path for path in paths}
    named |= {path.relative_to(shapes.parent): path for path in shapes.rglob("*")}
    return {
        name.as_posix(): path.read_bytes()
        for name, path in sorted(named.items())
        if name.suffix in _SUFFIXES and not any(map(is_clutter, name.parts))
    }


def _package(name: str) -> Path:
    """Found without importing it, since graphics opens a window when it is imported."""
    spec = importlib.util.find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _is_needed(requirement: str) -> bool:
    name = re.split(r"[^\w.-]", requirement)[0]
    return re.sub(r"[._]", "-", name).lower() in LIBRARIES and "extra" not in requirement


def _record_line(file: tuple[str, bytes]) -> str:
    name, data = file
    fingerprint = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
    return f"{name},sha256={fingerprint.decode()},{len(data)}\n"
