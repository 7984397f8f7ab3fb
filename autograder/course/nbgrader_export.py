"""Makes `nbgrader export` agree with `labkit export`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from nbgrader.plugins import CsvExportPlugin

from autograder.course.course import load_course
from autograder.course.grades import NotGraded, grades_to_send
from autograder.model.errors import LabkitError


class FreshExport(CsvExportPlugin):  # type: ignore[misc]
    """nbgrader's own table, with today's grades, and blanks where there is no total."""

    def export(self, gradebook: Any) -> None:
        asked, held = list(map(str, self.assignment)), set()
        gradebook.db.commit()
        try:
            course = load_course(Path(self.parent.coursedir.root))
            for lab in filter(course.has_work, course.lab_names):
                if asked and lab not in asked:
                    continue
                with suppress(NotGraded):
                    for grade in grades_to_send(course, course.lab(lab)).grades:
                        if grade.hold:
                            student, why = grade.student.id, grade.hold.kind
                            self.log.warning("%s has no score for %s: %s.", student, lab, why)
                            held.add((lab, student))
        except LabkitError as error:
            self.parent.fail("%s", error)
        super().export(gradebook)
        if held:
            _blank(Path(self.to or "grades.csv"), held)


def _blank(path: Path, held: set[tuple[str, str]]) -> None:
    # nbgrader writes in the locale's encoding, and quotes nothing.
    rows = [line.split(",") for line in path.read_text().splitlines()]
    for cells in rows:
        if (cells[0], cells[3]) in held:
            cells[-4] = cells[-2] = ""  # raw_score and score
    path.write_text("".join(",".join(cells) + "\n" for cells in rows))
