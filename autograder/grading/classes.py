"""Grades a class into a folder, doing only what is new or changed since the last time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.grading import cache, marking
from autograder.grading.choosing import Chooser
from autograder.grading.handin import Handin, read_work
from autograder.grading.output import Output, claim
from autograder.grading.pool import Pool
from autograder.grading.progress import Progress
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.model.result import Adjustment, Result
from autograder.report import pages
from autograder.report.classroom import write_class
from autograder.report.files import file_stem
from autograder.report.summary import Summary
from autograder.report.text import safe
from autograder.runner.confinement.probe import prove

_NAMES = ("index.html", "grades.csv", "results.json", "students", "thumbnails")
_STUDENT_FILES = ("students/{}.html", "thumbnails/{}.svg", cache.PATTERN)


class GradedClass:
    def __init__(self, lab: Lab, output: Output, handins: Sequence[Handin]) -> None:
        self.lab, self.out, self._output = lab, output.folder, output
        self.handins = {handin.id: handin for handin in handins}
        self.summaries: dict[str, Summary] = {}
        self.fresh: set[str] = set()  # who was graded in this run
        self.mechanism = ""  # of the confinement, if any program was confined
        if len(self.handins) < len(handins):
            raise ValueError("two students have the same id")

    def grade(
        self,
        secrets: Sequence[Path] | None,
        workers: int | None = None,
        progress: Progress = lambda done, total: None,
    ) -> None:
        """The lab, its solutions and the output are secrets already. None is unconfined."""
        if secrets is not None:
            secrets = [self.lab.solution_folder, self.lab.folder, self.out, *secrets]
        version = cache.version_of(self.lab, secrets is not None)
        self._output.expect(map(file_stem, self.handins))
        jobs = [handin for handin in self.handins.values() if not self._recall(handin, version)]
        if not jobs:
            return
        pages.warm_up()
        setup = partial(marking.run_worker, self.lab, self.out, version, secrets)
        with Pool(setup, jobs, workers) as pool:
            self.mechanism = "" if secrets is None else prove(secrets)
            progress(0, len(jobs))
            for summary in pool.results():
                self.summaries[summary.student] = summary
                self.fresh.add(summary.student)
                progress(len(self.fresh), len(jobs))

    def result(self, student: str) -> Result:
        """With the adjustments that were last published."""
        return self._entry(student).result()

    def publish(self, adjustments: Mapping[str, Sequence[Adjustment]] | None = None) -> Path:
        """Write the class's files with exactly these adjustments, and return its page."""
        for student, handin in self.handins.items():
            wanted = list((adjustments or {}).get(student, ()))
            if wanted != list(self.summaries[student].adjustments):
                entry = self._entry(student)
                result = replace(entry.result(), adjustments=wanted)
                self.summaries[student] = marking.save(self.out, handin, entry.key, result)
        page = write_class(
            self.out, self.lab.name, self.lab.settings.title, self.summaries.values()
        )
        self._output.keep_only(set(map(file_stem, self.handins)), _STUDENT_FILES)
        return page

    def _entry(self, student: str) -> cache.Entry:
        if entry := cache.load(self.out, student):
            return entry
        raise LabkitError(f"The result of {student} has gone from {self.out}. Grade again.")

    def _recall(self, handin: Handin, version: str) -> bool:
        entry = cache.load(self.out, handin.id)
        if not entry or not entry.key.startswith(version):
            return False
        try:
            key = marking.key_of(version, handin, read_work(handin))
        except Exception:  # the worker meets it again, and it becomes this student's grader error
            return False
        files = filter(None, [entry.summary.page, entry.summary.thumbnail])
        if key != entry.key or not all((self.out / name).is_file() for name in files):
            return False
        self.summaries[handin.id] = replace(entry.summary, remarks=tuple(map(safe, handin.remarks)))
        return True


@contextmanager
def open_class(lab: Lab, handins: Sequence[Handin], out: Path) -> Iterator[GradedClass]:
    """Hold `out` for this class. Call `grade` and then `publish`."""
    out = out.resolve()
    if out.is_relative_to(lab.folder) or out.is_relative_to(lab.solution_folder):
        raise LabkitError(f"{out} is inside the lab's own files. Give --out another folder.")
    with claim(out, f"the grades of {lab.name}", _NAMES) as output:
        yield GradedClass(lab, output, handins)


def grade_one(lab: Lab, handin: Handin, secrets: Sequence[Path] | None) -> Result:
    """Grade in this process, and write nothing. `secrets` is as for `GradedClass.grade`."""
    if secrets is not None:
        secrets = [lab.solution_folder, lab.folder, *secrets]
        prove(secrets)

    def grade(grader: Grader) -> Result:
        grader.learn(solution_program(lab))
        try:
            return marking.result_of(grader, Chooser(lab), read_work(handin))
        except Exception as error:
            return marking.grader_error(grader, repr(error))

    return with_grader(lab, grade, hidden=True, secrets=secrets)
