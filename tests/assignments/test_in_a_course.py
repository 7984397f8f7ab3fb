"""A step's mark goes from formgrader to the total, whatever the step is called."""

import json

from nbgrader.api import Gradebook

from tests.assignments.making import ART, SCRIPT, built, write_files
from tests.course.graded import rows_of, run_here


def test_a_rubric_step_has_no_total_until_it_is_marked(tmp_path, monkeypatch):
    built(tmp_path, ART)
    course = {"course.toml": 'id = "cs101"\ntime_zone = "UTC"\n', "roster.csv": "id\ns01\ns02\n"}
    write_files(tmp_path, course | {"submitted/s01/art/art.py": SCRIPT})
    monkeypatch.chdir(tmp_path)

    def totals():
        run_here("export", code=0)
        return [row["art"] for row in rows_of(tmp_path / "exports/grades.csv")]

    assert "not marked yet" in run_here("grade", "art", "--unconfined")
    [notebook] = tmp_path.glob("autograded/s01/art/*.ipynb")
    cells = [cell["metadata"].get("nbgrader") for cell in json.loads(notebook.read_text())["cells"]]
    cell = next(filter(None, cells))["grade_id"]
    assert rows_of(tmp_path / "reports/art/grades.csv")[0]["score"] == ""
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db", "cs101") as gradebook:
        grade = gradebook.find_grade(cell, "art", "art", "s01")
        grade.manual_score, grade.needs_manual_grade = 7, False
        gradebook.db.commit()
    assert totals() == ["7", "0"]
