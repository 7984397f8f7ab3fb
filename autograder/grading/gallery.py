"""Records one program, or a whole class's, into a folder."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from autograder.grading import archives, names
from autograder.grading.finding import Found
from autograder.grading.gathering import PICTURES, as_program, pick_program, program_at
from autograder.grading.handin import Handin, Part, read_work
from autograder.grading.output import claim
from autograder.grading.picking import Choice
from autograder.grading.pool import Handler, Pool
from autograder.grading.progress import Progress
from autograder.grading.recorder import record
from autograder.grading.script import Script
from autograder.model.errors import LabkitError
from autograder.model.recording import Recording
from autograder.model.result import Failure
from autograder.report import pages, recorded
from autograder.report.files import file_stem
from autograder.report.recorded import Exhibit, Run
from autograder.runner.confinement.probe import prove
from autograder.runner.runner import Runner

MADE_UP = (
    "No input was given, so I pressed on with default clicks, keys and typed lines. "
    "An error may come from an answer that the program did not expect."
)
_RUN_FILES = ("replay.html", "scene.json", "window-[0-9]*.png", "animation.gif")
_STUDENT_FILES = (*(f"students/{{}}/{n}" for n in (*_RUN_FILES, "thumbnail.svg")), "students/{}")


class Gallery(NamedTuple):
    page: Path
    exhibits: list[Exhibit]
    failed: list[Exhibit]  # through labkit's fault


def record_program(
    path: Path, out: Path, script: Script, seed: int, confined: bool
) -> tuple[Run, list[Path]]:
    given = [*script.queued, *(cue.action for cue in script.cues if cue.action)]
    program = program_at(path.resolve(), [each.text for each in given])
    secrets = [path, out] if confined else None
    with claim(out, "the recording of one program", _RUN_FILES):
        with Runner(secrets) as runner:
            if secrets:
                prove(secrets)
            run = record(runner, program, script, seed)
        return run, recorded.write_run(out, run)


def without_helpers(found: Found) -> Found:
    """Among loose files, one that is imported and opens no window is shared, and not a student."""
    loose = {each.parts[0][0]: each for each in found.handins if _is_loose(each)}
    sources = {name: read_work(each).files.get(name, b"") for name, each in loose.items()}
    helpers = {name for name in names.helpers_among(sources) if b"GraphWin(" not in sources[name]}
    if helpers == loose.keys():
        return found
    shared: tuple[Part, ...] = ()
    if download := found.handins[0].download:  # on disk, each program fetches what it needs
        tops = {*helpers, *found.ignored}
        shared = tuple(
            (name, member.filename)
            for member in archives.open_download(download).infolist()
            if (name := archives.name_of(member)).partition("/")[0] in tops
            and name.lower().endswith((".py", *PICTURES))
            and not archives.escapes(name)
        )
    others = [each for each in found.handins if not _is_loose(each)]
    students = [each for name, each in loose.items() if name not in helpers]
    students = [replace(each, parts=each.parts + shared) for each in students]
    return Found(others + students, found.ignored)


def record_class(
    title: str,
    handins: Sequence[Handin],
    out: Path,
    script: Script | None,
    seed: int,
    secrets: Sequence[Path] | None,
    workers: int | None = None,
    progress: Progress = lambda done, total: None,
) -> Gallery:
    """With no script, input is made up. `secrets` is as for Runner."""
    out = out.resolve()
    taken = {Path(where).name for each in handins for _, where in each.parts}
    stems = {file_stem(each.id) for each in handins}
    exhibits, failed = [], []
    with claim(out, "a gallery", ("index.html", "students")) as output:
        output.expect(stems)
        pages.warm_up()
        setup = partial(_run_worker, out, script, seed, secrets, taken)
        with Pool(setup, handins, workers) as pool:
            if secrets is not None:
                prove(secrets)
            for exhibit, has_failed in pool.results():
                exhibits.append(exhibit)
                failed += [exhibit] * has_failed
                progress(len(exhibits), len(handins))
        page = recorded.write_gallery(out, title, exhibits, [MADE_UP] * (script is None))
        output.keep_only(stems, _STUDENT_FILES)
    return Gallery(page, exhibits, failed)


def _run_worker(
    out: Path,
    script: Script | None,
    seed: int,
    secrets: Sequence[Path] | None,
    taken: Collection[str],
    serve: Callable[[Handler[Handin, tuple[Exhibit, bool]]], None],
) -> None:
    def handle(handin: Handin, failure: str) -> tuple[Exhibit, bool]:
        lost = Failure(kind="Not recorded", message=f"labkit failed on this work. {failure}")
        program, notes = Choice(lost, []) if failure else _choose(handin, taken)
        if isinstance(program, Failure):
            run = Run(title="", status="error", recording=Recording(), error=program)
        else:
            run = record(runner, program, script, seed)
        run.title = ": ".join(filter(None, [handin.name or handin.id, run.title]))
        run.notes[:0] = [*notes, *(f"Marked {remark}." for remark in handin.remarks)]
        return recorded.write_exhibit(out, run, handin.id, handin.name), bool(failure)

    with Runner(secrets) as runner:
        serve(handle)


def _choose(handin: Handin, taken: Collection[str]) -> Choice:
    if _is_loose(handin) and not handin.download:
        with suppress(LabkitError):  # a link, say, which is reported below
            return Choice(program_at(Path(handin.parts[0][1]), barred=taken), [])
    work = read_work(handin)
    if _is_loose(handin) and (main := handin.parts[0][0]) in work.files:
        return Choice(as_program(main, work.files), [])
    return pick_program(work)


def _is_loose(handin: Handin) -> bool:
    """Is this work one file at the top of the class's folder?"""
    if not handin.parts or handin.lms:
        return False
    name, where = handin.parts[0]
    is_in_folder = bool(handin.download) and Path(where).parent.name == handin.id
    return name.lower() == f"{handin.id.lower()}.py" and not is_in_folder
