"""Builds the student edition: a wheel of the allowed parts of this installation."""

import base64
import hashlib
import importlib.util
import re
from importlib import metadata
from pathlib import Path

from autograder.files.archives import zip_of
from autograder.files.digests import checksum
from autograder.files.folders import own_files
from autograder.model.release import DEFAULT_EXCHANGE, STUDENT_EDITION

_PARTS = ("model", "files", "screen", "runner", "report", "checks", "exchange", "student")
_COMMANDS = ("__init__", "check", "handin", "hint", "update", "record", "_input_options")
_MODULES = (
    "__init__", "__main__", "browser", "import_path", "submissions/__init__", "submissions/names",
    "record/__init__", "record/one_program", "record/program_files", "record/recorder",
)  # fmt: skip
_SUFFIXES = (".py", ".typed", ".json", ".html", ".css", ".js")
LIBRARIES = (
    "click", "graphics-py", "jinja2", "markdown-it-py", "msgspec", "pillow", "pytest",
    "tomli", "watchfiles",
)  # fmt: skip
_WHEEL = "Wheel-Version: 1.0\nGenerator: labkit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def student_wheel(exchange: str) -> tuple[str, bytes]:
    """Its file name and contents. With `exchange`, a first `labkit update` knows where to look."""
    ours = metadata.distribution("graphics-labkit")
    files = {name: data for name, data in package_files().items() if _is_for_students(name)}
    # The installer tells by this whether a student has exactly this code.
    version = f"{ours.version.partition('+')[0]}+c{checksum(files)[:10]}"
    if exchange:
        files[f"autograder/student/{DEFAULT_EXCHANGE}"] = exchange.encode()
    name = f"{STUDENT_EDITION.replace('-', '_')}-{version}"
    fields = ["Metadata-Version: 2.1", f"Name: {STUDENT_EDITION}", f"Version: {version}"]
    fields.append(f"Requires-Python: {ours.metadata['Requires-Python']}")
    fields += [f"Requires-Dist: {line}" for line in ours.requires or () if _is_needed(line)]
    about = {
        "METADATA": "\n".join(fields) + "\n",
        "entry_points.txt": ours.read_text("entry_points.txt") or "",
    }
    return _wheel(name, files, about)


def graphics_wheel() -> tuple[str, bytes]:
    """The installed graphics.py, unchanged, as a wheel: its file name and contents.

    It is published only as source, and to build that, pip has to download setuptools.
    """
    theirs = metadata.distribution("graphics.py")
    sources = [path for path in theirs.files or () if path.suffix == ".py"]
    files = {path.as_posix(): path.read_binary() for path in sources}
    about = {"METADATA": theirs.read_text("METADATA") or theirs.read_text("PKG-INFO") or ""}
    return _wheel(f"graphics_py-{theirs.version}", files, about)


def _wheel(name: str, contents: dict[str, bytes], about: dict[str, str]) -> tuple[str, bytes]:
    files = dict(contents)
    for file, text in {**about, "WHEEL": _WHEEL}.items():
        files[f"{name}.dist-info/{file}"] = text.encode()
    record = f"{name}.dist-info/RECORD"
    files[record] = "".join([*map(_record_line, files.items()), f"{record},,\n"]).encode()
    return f"{name}-py3-none-any.whl", zip_of(files)


def package_files() -> dict[str, bytes]:
    """Both of labkit's packages. They are not imported, since graphics would open a window."""
    files: dict[str, bytes] = {}
    for package in ("autograder", "graphics_ext"):
        spec = importlib.util.find_spec(package)
        assert spec and spec.origin
        inside = own_files(Path(spec.origin).parent)
        files |= {f"{package}/{name}": data for name, data in sorted(inside.items())}
    return files


def _is_for_students(name: str) -> bool:
    wanted = ["graphics_ext/", *(f"autograder/{part}/" for part in _PARTS)]
    wanted += [f"autograder/cli/{command}.py" for command in _COMMANDS]
    wanted += [f"autograder/{module}.py" for module in _MODULES]
    return name.startswith(tuple(wanted)) and name.endswith(_SUFFIXES)


def _is_needed(requirement: str) -> bool:
    name = re.split(r"[^\w.-]", requirement)[0]
    return re.sub(r"[._]", "-", name).lower() in LIBRARIES and "extra" not in requirement


def _record_line(file: tuple[str, bytes]) -> str:
    name, data = file
    fingerprint = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
    return f"{name},sha256={fingerprint.decode()},{len(data)}\n"
