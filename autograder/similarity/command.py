"""`labkit similar`: reads the work, ranks it, and writes a folder that only its owner can read."""

from collections.abc import Sequence
from pathlib import Path

from autograder.course.course import CONFIG, Course
from autograder.files.atomic import drafting
from autograder.files.out_folder import claim
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.report.terminal import echo
from autograder.report.text import counted, some
from autograder.similarity import report
from autograder.similarity.entry import Entry
from autograder.similarity.lab_code import given_code, solution_of
from autograder.similarity.ranking import Ranking, rank
from autograder.similarity.sources import read_class, read_earlier
from autograder.submissions.program import Chooser

PAGE, TABLE = "index.html", "pairs.csv"
_OF_A_COURSE = ("labs", "solutions", "record", "reports", "submitted", "autograded", "release")
_TOO_SMALL = "It has too little code, beyond what the lab gave, to compare."
_MOST_TOLD = 5


def compare_class(
    lab: Lab,
    course: Course | None,
    download: Path | None,
    earlier: Sequence[Path],
    out: Path,
    most_shown: int,
) -> None:
    _refuse_folder(out.resolve(), lab, course)
    chooser, solution = Chooser(lab), solution_of(lab)
    entries = read_class(chooser, course, download, out)
    this_term = download or (course and course.folder)
    for place, path in {path.resolve(): path for path in earlier}.items():
        if this_term and place == this_term.resolve():
            raise LabkitError(f"{path} is the work to compare. Give --earlier another term's.")
        theirs = read_earlier(chooser, path, out)
        if not any(entry.files for entry in theirs):
            raise LabkitError(f"{path} has no programs for {lab.name}, so it is no earlier term.")
        entries += theirs
    ranking = rank([*entries, solution] if solution else entries, given_code(lab))
    left_out = [(entry, problem) for entry in entries for problem in entry.problems]
    left_out += [(entry, _TOO_SMALL) for entry in ranking.too_small]
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    with claim(out, f"the similar work in {lab.name}", (PAGE, TABLE)):
        _write_private(out / TABLE, report.pairs_csv(ranking))
        _write_private(out / PAGE, report.page(lab.settings.title, ranking, left_out, most_shown))
    _tell(lab, ranking, left_out, out)


def _refuse_folder(out: Path, lab: Lab, course: Course | None) -> None:
    """labkit copies these folders, or passes them on to students."""
    taken = [lab.folder, lab.solution_folder]
    for folder in out.parents:
        if (folder / CONFIG).is_file():
            taken += [folder / name for name in _OF_A_COURSE]
    if course and course.exchange:
        taken.append(course.exchange.parent)
    for folder in taken:
        if out.is_relative_to(folder):
            raise LabkitError(f"labkit keeps other things in {folder}. Give --out another folder.")


def _write_private(path: Path, text: str) -> None:
    with drafting(path) as draft:
        draft.touch(mode=0o600)
        draft.write_bytes(text.encode())


def _tell(lab: Lab, ranking: Ranking, left_out: Sequence[tuple[Entry, str]], out: Path) -> None:
    echo(f"{lab.settings.title}: {counted(len(ranking.closest), 'submission')} compared.")
    for pair in report.closest_pairs(ranking.pairs)[:_MOST_TOLD]:
        echo(f"  {pair.share:4.0%}  {some([pair.first.entry])} and {some([pair.second.entry])}")
    if ranking.usual is not None:
        echo(f"In this class, the usual closest match is {ranking.usual:.0%}.")
    if left_out:
        whose = dict.fromkeys(entry.id for entry, _ in left_out)
        echo(f"Not compared, or only in part: {some(whose)}. The page says why.")
    echo(f"Similarity is not proof of copying. Read the passages in {out / PAGE}")
