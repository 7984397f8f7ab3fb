"""Builds a lab's Gradescope autograder from this installation, which need not be a checkout."""

import io
import zipfile
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.course.init import TEMPLATES
from autograder.model.lab import Lab
from autograder.runner.folders import is_clutter

_SCRIPTS = ("setup.sh", "run_autograder")


def autograder_zip(lab: Lab) -> tuple[bytes, float]:
    """The zip, and the points that it gives. The lab's solution must pass its checks."""
    solution = solution_program(lab)

    def full_marks(grader: Grader) -> float:
        grader.learn(solution)
        return grader.grade(solution, replay=False).max_score

    most = with_grader(lab, full_marks, hidden=True, secrets=None)
    files = {name: (TEMPLATES / "gradescope" / name).read_bytes() for name in _SCRIPTS}
    needed = [each for each in metadata.requires("graphics-labkit") or () if "extra ==" not in each]
    files["requirements.txt"] = "".join(f"{each}\n" for each in needed).encode()
    for package in ("autograder", "graphics_ext"):
        spec = find_spec(package)  # importing graphics_ext would open a window
        assert spec and spec.origin
        files |= _files_in(Path(spec.origin).parent, f"packages/{package}")
    files |= _files_in(lab.folder, f"labs/{lab.name}")
    files |= _files_in(lab.solution_folder, f"solutions/{lab.name}")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            writer.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue(), most


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    inside = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    return {
        f"{prefix}/{name.as_posix()}": path.read_bytes()
        for name, path in inside.items()
        if path.is_file() and not any(map(is_clutter, name.parts))
    }
