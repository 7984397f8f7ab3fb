"""A lab: its two folders and what its lab.toml says."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from autograder.model.errors import LabError, LabkitError
from autograder.model.limits import Limits
from autograder.model.settings import read_settings

STYLE = "style"
FileName = Annotated[str, Meta(pattern=r"\A(?!.*\.\.)\w[\w ./-]*\Z")]


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    hints: tuple[str, ...] = ()  # from a nudge to an outline


class LabSettings(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    format: Literal[1] = 1
    style_points: Annotated[float, Meta(ge=0)] = 0
    given: tuple[FileName, ...] = ()  # the lab's copy is always the one that runs
    editable: tuple[FileName, ...] = ()  # the student's copy runs, if they have one
    extras: tuple[FileName, ...] = ()  # handed in and shown, not scored
    saved: tuple[FileName, ...] = ()  # written by playing; checks start without them
    limits: Limits = msgspec.field(default_factory=Limits)


class Lab(Struct, frozen=True):
    name: str
    folder: Path
    settings: LabSettings
    solutions: Path | None = None  # None on a student's machine

    @property
    def file_name(self) -> str:
        return f"{self.name}.py"

    @property
    def step_names(self) -> list[str]:
        """The steps that are functions: all but style."""
        return [step.name for step in self.settings.steps]

    @property
    def public_checks(self) -> Path:
        return self.folder / f"test_{self.name}.py"

    @property
    def skeleton_copy(self) -> Path:
        """The skeleton as released, which shows what is untouched once the student edits theirs."""
        return self.folder / "skeleton.txt"

    @property
    def solution_folder(self) -> Path:
        if self.solutions is None:
            raise LabkitError(f"There is no solutions/{self.name} folder for {self.folder}.")
        return self.solutions

    @property
    def solution(self) -> Path:
        return self.solution_folder / self.file_name

    @property
    def hidden_checks(self) -> Path:
        return self.solution_folder / f"test_{self.name}_hidden.py"


def load_lab(folder: Path) -> Lab:
    """Read the lab in `folder`. Its checks give its name, so a student may rename the folder."""
    folder = folder.resolve()
    settings = read_settings(folder / "lab.toml", LabSettings, LabError)
    tests = sorted(folder.glob("test_*.py"))
    if len(tests) > 1:  # the student has tests of their own, or a copy of ours
        tests = sorted(
            (it for it in tests if b"autograder" in it.read_bytes()), key=lambda it: len(it.name)
        )
    names = [path.stem.removeprefix("test_") for path in tests]
    if not names:
        raise LabError(f"{folder} has a lab.toml but its checks, test_<lab>.py, are missing.")
    solutions = folder.parent.parent / "solutions" / names[0]
    return Lab(names[0], folder, settings, solutions if solutions.is_dir() else None)


def bundled_root() -> Path:
    """The folder with labkit's own labs/, solutions/ and examples/: installed, or the checkout."""
    beside = Path(__file__).resolve().parents[2]
    installed = beside / "labkit_content"
    return installed if installed.is_dir() else beside


def lab_folders() -> dict[str, Path]:
    """Every lab by name. One under labs/ here or above hides the bundled one."""
    roots = [bundled_root(), *reversed(Path.cwd().parents), Path.cwd()]
    return {
        path.parent.name: path.parent
        for root in roots
        for path in sorted(root.glob("labs/*/lab.toml"))
    }


def find_lab(name: str) -> Lab:
    """Load a lab given its name or the path of its folder."""
    folders = lab_folders()
    if name in folders:
        return load_lab(folders[name])
    if (Path(name) / "lab.toml").is_file():
        return load_lab(Path(name))
    raise LabkitError(f"There is no lab called {name!r}. The labs are: {', '.join(folders)}.")
