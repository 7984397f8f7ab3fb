"""`labkit grade` outside a course: one download, no roster and no marks."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from autograder.grading.class_report import Graded, claim_report, tell_outcome, write_report
from autograder.grading.results import results_of
from autograder.model.grade import Student, grade_of
from autograder.model.lab import Lab
from autograder.report.terminal import echo
from autograder.report.text import natural_order, some
from autograder.submissions.arrival import latest
from autograder.submissions.download import find_work
from autograder.submissions.parcel import Item
from autograder.submissions.program import Chooser


def grade_class(lab: Lab, download: Path, out: Path, workers: int | None, confined: bool) -> None:
    found = find_work(download, Chooser(lab), out)
    tell_ignored(found.ignored)
    sent, readers = defaultdict(list), {}
    for parcel in found.parcels:
        arrival = parcel.arrival.holding(parcel.read())
        sent[arrival.id].append(arrival)
        readers[arrival.digest] = parcel.read
    arrivals = [latest(sent[student]) for student in sorted(sent, key=natural_order)]
    works = {arrival.digest: readers[arrival.digest] for arrival in arrivals}
    with claim_report(lab, out) as report:
        results = results_of(lab, works, report.path, [download] if confined else None, workers)
        everyone = []
        for arrival in arrivals:
            outcome, remarks = results.outcomes[arrival.digest], ["late"] if arrival.is_late else []
            grade = grade_of(Student(arrival.id, arrival.name), outcome.result, remarks=remarks)
            everyone.append(Graded(grade, outcome))
        write_report(report, lab, everyone, results.cache, found.parcels[0].arrival.platform)
    if len(arrivals) > 1 and any(arrival.platform == "file" for arrival in arrivals):
        echo("Nothing says whose some files are, so each is graded under its own name.")
    tell_outcome(lab, everyone, results, report.path / "index.html")


def tell_ignored(items: Sequence[Item]) -> None:
    if items:
        echo(f"Not taken for any student's work: {some(item.name for item in items)}")
