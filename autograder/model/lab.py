"""A lab: its two folders, what its lab.toml says, and the role of each file."""

import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from autograder.model.envelope import ENVELOPE
from autograder.model.errors import LabError, LabkitError
from autograder.model.grade import WHOLE_LAB
from autograder.model.layout import LAYOUT, Layout, layout_in
from autograder.model.limits import Limits
from autograder.model.release import RELEASE, LabName, release_if_sound
from autograder.model.settings import read_settings

STYLE = "style"
REPORT, DRAWINGS = "check-report.html", "drawings.json"
HANDOUT = "README.md"
HANDOUT_PAGE, EXPECTED = GENERATED = "handout.html", "expected.dat"  # made for each release
SCRIPTS = ("check.py", "handin.py", "update.py")  # for a student who has no terminal
Role = Literal[
    "program",  # the student writes it: the main file, or a module
    "extra",  # the student may write it; it is shown, and not scored
    "editable",  # the student's copy runs, if they have one
    "given",  # the lab's copy always runs
    "checking",  # the checks, and what they read
    "script",
    "handout",
    "generated",  # `labkit release` adds it to the pack
    "by-product",  # left by playing, checking, updating or handing in
    "other",  # the student's own, or more of the handout
]
FileName = Annotated[str, Meta(pattern=r"\A(?!.*\.\.)\w[\w ./-]*\Z")]


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"\A\w[^\x00-\x1f]*\Z")]
    hints: tuple[str, ...] = ()  # from a nudge to an outline
    rubric: dict[str, Annotated[float, Meta(gt=0)]] = {}  # with one, a person marks the step


class LabSettings(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    format: Literal[1] = 1
    name: LabName | None = None
    style_points: Annotated[float, Meta(ge=0)] = 0
    crash_points: Annotated[float, Meta(ge=0)] | None = None
    given: tuple[FileName, ...] = ()
    editable: tuple[FileName, ...] = ()
    extras: tuple[FileName, ...] = ()
    saved: tuple[FileName, ...] = ()
    limits: Limits = msgspec.field(default_factory=Limits)

    def __post_init__(self) -> None:
        taken = {WHOLE_LAB, STYLE} if self.style_points else {WHOLE_LAB}
        for step in self.steps:
            if step.name in taken:
                raise ValueError(f"The name {step.name!r} is taken. Give that step another")
            taken.add(step.name)

    @property
    def has_checks(self) -> bool:
        """False if a person marks every step."""
        return not all(step.rubric for step in self.steps)


class Lab(Struct, frozen=True):
    name: str
    folder: Path
    settings: LabSettings
    solutions: Path | None = None  # None on a student's machine
    layout: Layout = msgspec.field(default_factory=Layout)

    @property
    def file_name(self) -> str:
        return f"{self.name}.py"

    @property
    def program_files(self) -> list[str]:
        """The files that the student writes, the main one first."""
        return [self.file_name, *self.layout.modules]

    @property
    def step_names(self) -> list[str]:
        """All but style."""
        return [step.name for step in self.settings.steps]

    @property
    def rubrics(self) -> dict[str, dict[str, float]]:
        """By name, the steps that a person marks."""
        return {step.name: step.rubric for step in self.settings.steps if step.rubric}

    @property
    def defined_steps(self) -> list[str]:
        """The checked steps that are functions, classes or methods."""
        others = {*self.layout.parts, *self.rubrics}
        return [name for name in self.step_names if name not in others]

    @property
    def is_judged_whole(self) -> bool:
        """Does any step depend on a run of the whole program?"""
        return bool(self.layout.parts or self.rubrics)

    def home_of(self, name: str) -> str:
        """The file in which the student is asked to write this function, class or method."""
        return self.layout.homes.get(name.partition(".")[0], self.file_name)

    @property
    def public_checks(self) -> Path:
        return self.folder / f"test_{self.name}.py"

    @property
    def handout_name(self) -> str:
        """The file to send a student to. Only a released lab has the page."""
        return HANDOUT_PAGE if (self.folder / HANDOUT_PAGE).is_file() else HANDOUT

    @property
    def skeleton_copy(self) -> Path:
        """The skeleton as released, which shows what is untouched once the student edits theirs."""
        return self.folder / "skeleton.txt"

    @property
    def solution_folder(self) -> Path:
        """A lab with no checks needs none, and then its own folder holds all of its files."""
        if self.solutions is None and self.settings.has_checks:
            raise LabkitError(f"There is no solutions/{self.name} folder for {self.folder}.")
        return self.solutions or self.folder

    @property
    def all_solutions(self) -> Path:
        """The folder that has, or would have, the solutions of this lab and its neighbours."""
        return _solutions_for(self.folder, self.name).parent

    @property
    def solution(self) -> Path:
        return self.solution_folder / self.file_name

    @property
    def needs_no_solution(self) -> bool:
        """Is it marked wholly by a person, and has its author written no solution?"""
        has_solution = self.solutions is not None and self.solution.is_file()
        return not self.settings.has_checks and not has_solution

    @property
    def hidden_checks(self) -> Path:
        return self.solution_folder / f"test_{self.name}_hidden.py"

    def role_of(self, path: str) -> Role:
        """What the file at this path is, in anyone's copy of the lab's folder."""
        settings = self.settings
        checking = ["lab.toml", RELEASE, DRAWINGS, LAYOUT]
        checking += [self.public_checks.name, self.skeleton_copy.name]
        # A browser may have saved a second copy, as "frogs-pack (1).zip", and unzipped it.
        left_behind = (
            rf"feedback/|{re.escape(self.name)}-(pack|handin)[-\d ()]*(/|\.zip\Z)"
            rf"|.*(-handin\.zip|{REPORT}|\.mine|\.new)\Z"
        )
        if path in self.program_files:
            return "program"
        if path in settings.extras:
            return "extra"
        if path in settings.editable:
            return "editable"
        if path in settings.given:
            return "given"
        if path in checking or path.startswith("checks/"):
            return "checking"
        if path in SCRIPTS:
            return "script"
        if path in GENERATED:
            return "generated"
        if path in settings.saved or path in ENVELOPE or re.match(left_behind, path):
            return "by-product"
        if path == "sample.py" or path.startswith("pictures/") or path.endswith((".md", ".pdf")):
            return "handout"
        return "other"


def load_lab(folder: Path) -> Lab:
    """Read the lab in `folder`, which a student may have renamed."""
    folder = folder.resolve()
    settings = read_settings(folder / "lab.toml", LabSettings, LabError)
    name = settings.name or _name_in_format_1(folder, settings)
    solutions = _solutions_for(folder, name)
    return Lab(name, folder, settings, solutions if solutions.is_dir() else None, layout_in(folder))


def _solutions_for(folder: Path, name: str) -> Path:
    return folder.parent.parent / "solutions" / name


def _name_in_format_1(folder: Path, settings: LabSettings) -> str:
    """lab.toml need not have a name. Its release has one, and so has its file of checks."""
    release = release_if_sound(folder)
    if release:
        return release.lab
    names = [path.stem.removeprefix("test_") for path in sorted(folder.glob("test_*.py"))]
    if folder.name in names or not settings.has_checks:
        return folder.name
    checks_a_step = re.compile(rf"""step\(\s*["']{re.escape(settings.steps[0].name)}["']""")
    for name in sorted(names, key=len):  # a copy of the checks has a longer name
        if checks_a_step.search((folder / f"test_{name}.py").read_text("utf-8", "replace")):
            return name
    raise LabError(
        f"{folder} has a lab.toml but its checks, test_<lab>.py, are missing. "
        "Get the lab again from your instructor."
    )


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
