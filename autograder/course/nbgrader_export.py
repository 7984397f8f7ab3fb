"""Makes `nbgrader export` agree with `labkit export`."""

from pathlib import Path
from typing import Any

from nbgrader.plugins import CsvExportPlugin

from autograder.course.course import load_course
from autograder.course.scores import is_graded, refresh
from autograder.model.errors import LabkitError


class FreshExport(CsvExportPlugin):  # type: ignore[misc]
    """nbgrader's own table, with today's penalties, and blanks where it would score an error."""

    def export(self, gradebook: Any) -> None:
        asked, unscored = list(map(str, self.assignment)), set()
        labs = [each.name for each in gradebook.assignments if each.name in (asked or [each.name])]
        gradebook.db.commit()
        try:
            course = load_course(Path(self.parent.coursedir.root))
            for lab in (lab for lab in labs if lab in course.lab_names and is_graded(course, lab)):
                marks = refresh(course, lab).after
                unscored |= {(lab, student) for student in marks if marks[student].total is None}
        except LabkitError as error:
            self.parent.fail("%s", error)
        super().export(gradebook)
        for lab, student in sorted(unscored):
            self.log.warning("%s has no score for %s, because of a grader error.", student, lab)
        if unscored:
            _blank(Path(self.to or "grades.csv"), unscored)


def _blank(path: Path, unscored: set[tuple[str, str]]) -> None:
    # nbgrader writes in the locale's encoding, and quotes nothing.
    rows = [line.split(",") for line in path.read_text().splitlines()]
    for cells in rows:
        if (cells[0], cells[3]) in unscored:
            cells[-4] = cells[-2] = ""  # raw_score and score
    path.write_text("".join(",".join(cells) + "\n" for cells in rows))
