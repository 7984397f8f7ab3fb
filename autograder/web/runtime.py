"""Python and the editor for a browser. They come through npm and pip, and are cached."""

import io
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from autograder.files.archives import zip_of
from autograder.files.atomic import write_file, write_folder
from autograder.files.digests import checksum
from autograder.files.folders import own_files
from autograder.model.errors import LabkitError
from autograder.release.edition import graphics_wheel

_TOOLS = Path(__file__).with_name("tools")
# MarkupSafe has no wheel for a browser. Any other wheel of it also holds plain Python.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "any", "win_amd64")
_PYTHON = "3.14"
_OLDEST_NODE = 20
# pytest imports Pygments, and uses these few of its lexers.
_LEXERS = ("__init__.py", "_mapping.py", "diff.py", "python.py")


def runtime_files(student_wheel: bytes, say: Callable[[str], None]) -> dict[str, bytes]:
    """All that the page loads, apart from the lab. `say` tells of any slow step."""
    tools = _tools(say)
    pyodide = tools / "node_modules" / "pyodide"
    libraries = _unzipped((tools / "libraries.zip").read_bytes())
    # Only plain Python can be imported from inside a zip. The rest is unpacked with labkit.
    unpacked = {
        name: libraries.pop(name) for name in list(libraries) if name.startswith("msgspec/")
    }
    unpacked |= {
        name: data for name, data in _unzipped(student_wheel).items() if "-info/" not in name
    }
    _, graphics = graphics_wheel()
    unpacked["graphics/__init__.py"] = _unzipped(graphics)["graphics/__init__.py"]
    standard = _unzipped((pyodide / "python_stdlib.zip").read_bytes())
    return {
        "codemirror.js": (tools / "codemirror.js").read_bytes(),
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide-core.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide-lock.json": (pyodide / "pyodide-lock.json").read_bytes(),
        "pyodide.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "python.zip": _compiled(standard | libraries, tools, say),
        "labkit.zip": _compiled(unpacked, tools, say),
    }


def _tools(say: Callable[[str], None]) -> Path:
    """The cached folder that has the pinned packages."""
    pins = own_files(_TOOLS)
    folder = platformdirs.user_cache_path("labkit") / f"web-{checksum(pins)[:12]}"
    if folder.is_dir():
        return folder
    npm = shutil.which("npm")
    if not npm:
        raise LabkitError(
            f"A web release needs npm, which comes with Node.js ({_OLDEST_NODE} or later), and "
            "I cannot find it. Install Node.js, and run this again. Students need neither."
        )
    say("Fetching Python for browsers, and the editor. This is needed only once.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "tools"
        write_folder(draft, pins)
        _run("npm", [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], draft)
        _run("node", [_node(), "bundle.js"], draft)
        write_file(draft / "libraries.zip", zip_of(_libraries(draft)))
        if not folder.is_dir():  # another labkit may have been quicker
            draft.rename(folder)
    return folder


def _libraries(tools: Path) -> dict[str, bytes]:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", "wheels"]
    command += ["--only-binary", ":all:", "--python-version", _PYTHON, "-r", "requirements.txt"]
    command += [f"--platform={platform}" for platform in _PLATFORMS]
    _run("pip", command, tools)
    files: dict[str, bytes] = {}
    for wheel in sorted((tools / "wheels").glob("*.whl")):
        files |= _unzipped(wheel.read_bytes())
    return {name: data for name, data in files.items() if _is_needed(name)}


def _is_needed(name: str) -> bool:
    folder, _, file = name.rpartition("/")
    if folder == "pygments/lexers":
        return file in _LEXERS
    is_licence = "-info/" in name and file.startswith(("LICENSE", "LICENCE"))
    return name.endswith((".py", ".so")) or is_licence


def _compiled(files: dict[str, bytes], tools: Path, say: Callable[[str], None]) -> bytes:
    path = tools / f"compiled-{checksum(files)[:16]}.zip"
    if not path.is_file():
        say("Compiling for browsers...")
        with tempfile.TemporaryDirectory() as scratch:
            source, result = Path(scratch, "in.zip"), Path(scratch, "out.zip")
            source.write_bytes(zip_of(files))
            _run("node", [_node(), "compile.js", str(source), str(result)], tools)
            write_file(path, result.read_bytes())
    return path.read_bytes()


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _node() -> str:
    node = shutil.which("node")
    if not node:
        raise LabkitError(f"A web release needs Node.js {_OLDEST_NODE} or later. Install it.")
    return node


def _run(tool: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = "\n".join(line[:300] for line in done.stderr.strip().split("\n")[-8:])
        needs = f"Node.js {_OLDEST_NODE} or later" if tool == "node" else "a network connection"
        raise LabkitError(
            f"{tool} failed, so I could not build the web folder. It needs {needs}. It said:\n"
            f"{last_lines}"
        )
