"""Records a whole class's programs into a folder, with one page that shows them all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from autograder.files.names import file_stem
from autograder.files.out_folder import RUN_FILES, claim
from autograder.grading.plain_class import tell_ignored
from autograder.grading.pool import Handler, Pool
from autograder.grading.progress import progress_bar
from autograder.model.errors import LabkitError
from autograder.model.grade import Student
from autograder.model.recording import Recording
from autograder.model.result import Failure
from autograder.record.main_file import pick_program
from autograder.record.program_files import PICTURES, as_program, program_at
from autograder.record.recorder import record
from autograder.report import pages, recorded
from autograder.report.cards import Card
from autograder.report.recorded import Run
from autograder.report.terminal import echo
from autograder.runner.confinement.probe import prove
from autograder.runner.runner import Runner
from autograder.runner.script import Script
from autograder.submissions import names
from autograder.submissions.arrival import latest
from autograder.submissions.download import Found, find_work
from autograder.submissions.parcel import Item, Parcel
from autograder.submissions.program import Choice

_MADE_UP = (
    "No input was given, so I pressed on with default clicks, keys and typed lines. "
    "Each card says what I typed."
)
_STUDENT_FILES = [f"students/{{}}/{name}" for name in (*RUN_FILES, "thumbnail.svg", "")]


def record_class(
    path: Path, out: Path, script: Script | None, seed: int, confined: bool, workers: int | None
) -> None:
    """With no script, input is made up. Raises LabkitError if labkit failed on anyone's work."""
    out, found = out.resolve(), find_work(path, out=out)
    tell_ignored(found.ignored)
    parcels, secrets = _students(found), [path, out] if confined else None
    notes = [_MADE_UP] if script is None else []
    for note in notes:
        echo(note)
    taken = {item.name for parcel in parcels for _, item in parcel.parts}
    stems = {file_stem(parcel.arrival.id) for parcel in parcels}
    cards, failures = [], []
    with claim(out, "a gallery", ("index.html", "students")) as folder:
        folder.expect(stems)
        pages.warm_up()
        setup = partial(_run_worker, out, script, seed, secrets, taken)
        with Pool(setup, parcels, workers) as pool, progress_bar("Recording") as progress:
            if secrets:
                prove(secrets)
            for card, has_failed in pool.results():
                cards.append(card)
                if has_failed:
                    failures.append(f"{card.student.id}: {card.error}")
                progress(len(cards), len(parcels))
        page = recorded.write_gallery(out, path.resolve().stem, cards, notes)
        folder.keep_only(stems, _STUDENT_FILES)
    statuses = Counter(card.verdict for card in cards)
    echo(", ".join(f"{status}: {count}" for status, count in sorted(statuses.items())))
    echo(f"The gallery is {page}")
    if failures:
        raise LabkitError("\n".join(failures))


def _students(found: Found) -> list[Parcel]:
    """Each one's last attempt. A loose file that is imported and opens no window is shared."""
    attempts = defaultdict(list)
    for parcel in found.parcels:
        attempts[parcel.arrival.id].append(parcel)
    parcels = []
    for own in attempts.values():
        last = latest([parcel.arrival for parcel in own])
        parcels.append(next(parcel for parcel in own if parcel.arrival == last))
    loose = [item for item in map(_loose_file, parcels) if item]
    sources = {item.name: item.read() for item in loose}
    helpers = [name for name in names.helpers_among(sources) if b"GraphWin(" not in sources[name]]
    if len(helpers) == len(loose):
        return parcels
    shared = [item for item in loose if item.name in helpers] + found.ignored
    # On the disk, each program fetches what it needs.
    parts = tuple((item.name, item) for item in shared if item.member is not None)
    students = []
    for parcel in parcels:
        item = _loose_file(parcel)
        if not item:
            students.append(parcel)
        elif item.name not in helpers:
            students.append(Parcel(parcel.arrival, parcel.parts + parts))
    return students


def _run_worker(
    out: Path,
    script: Script | None,
    seed: int,
    secrets: Sequence[Path] | None,
    taken: Collection[str],
    serve: Callable[[Handler[Parcel, tuple[Card, bool]]], None],
) -> None:
    def handle(parcel: Parcel, failure: str) -> tuple[Card, bool]:
        lost = Failure(kind="Not recorded", message=f"labkit failed on this work. {failure}")
        program, notes = Choice(lost, []) if failure else _choose(parcel, taken)
        if isinstance(program, Failure):
            run = Run(title="", status="error", recording=Recording(), error=program)
        else:
            run = record(runner, program, script, seed)
        sender = parcel.arrival
        run.notes[:0] = notes
        student, remarks = Student(sender.id, sender.name), ["late"] if sender.is_late else []
        run.title = ": ".join(filter(None, [", ".join([str(student), *remarks]), run.title]))
        return recorded.write_exhibit(out, run, student, remarks), bool(failure)

    with Runner(secrets) as runner:
        serve(handle)


def _choose(parcel: Parcel, taken: Collection[str]) -> Choice:
    loose = _loose_file(parcel)
    if loose and loose.member is None:
        with suppress(LabkitError):  # a link, say, which is reported below
            return Choice(program_at(loose.path, barred=taken), [])
    work = parcel.read()
    if loose and loose.name in work.files:
        files = {
            name: data
            for name, data in work.files.items()
            if name.lower().endswith((".py", *PICTURES))
        }
        return Choice(as_program(loose.name, files), [])
    return pick_program(work)


def _loose_file(parcel: Parcel) -> Item | None:
    """The program, if this work is one file at the top of the class's folder."""
    _, item = parcel.parts[0]
    is_loose = parcel.arrival.platform == "folder" and not item.is_folder
    return item if is_loose and item.name.lower().endswith(".py") else None
