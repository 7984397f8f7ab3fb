import ast
import html
import io
import json
import sys
import zipfile

import pytest

from autograder.authoring.skeleton import skeletons_of
from autograder.files.archives import zip_of
from autograder.model.errors import LabkitError
from autograder.model.lab import bundled_root, find_lab, lab_folders
from autograder.release.edition import LIBRARIES, student_wheel
from autograder.release.leaks import find_leaks
from autograder.release.pack import release
from tests.course.making import (
    SOLUTION,
    append,
    contents,
    edit,
    new_course,
    release_frogs,
    solved_part,
)

ANSWERS = bundled_root() / "solutions/frogs"
HIDDEN = (ANSWERS / "test_frogs_hidden.py").read_text()


@pytest.fixture
def course(tmp_path):
    return new_course(tmp_path)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("name", lab_folders())
def test_every_bundled_lab_can_be_released(name, tmp_path):
    lab = find_lab(name)
    files = unzipped(release(lab, None, tmp_path).read_bytes())
    assert files[f"{name}-pack/{name}/{name}.py"] == lab.skeleton_copy.read_bytes()
    for script in ("check", "handin", "update"):
        assert f"{script}_beside(".encode() in files[f"{name}-pack/{name}/{script}.py"]
    assert b'<img src="data:image/' in files[f"{name}-pack/{name}/handout.html"]


def test_the_student_edition_has_only_the_students_parts_and_all_that_they_import():
    files = unzipped(student_wheel("")[1])
    modules = {name[:-3].replace("/", ".").removesuffix(".__init__") for name in files}
    parts = {name.split("/")[1] for name in files if name.startswith("autograder/")}
    assert parts.isdisjoint({"grading", "authoring", "course", "release", "lms"})
    assert "autograder.record.gallery" not in modules
    modules.add("autograder.record.gallery")  # `labkit record` looks before it imports this
    assert not [name for name in files if "solution" in name or "example" in name]
    metadata = next(data for name, data in files.items() if name.endswith("METADATA")).decode()
    assert metadata.count("Requires-Dist") == len(LIBRARIES)
    assert "nbgrader" not in metadata
    known = {*sys.stdlib_module_names, *LIBRARIES, "PIL", "graphics", "markdown_it", "markupsafe"}
    known |= {"labkit_worker", "pyodide"}  # imported only in a browser
    for name, data in files.items():
        if not name.endswith(".py") or "/confinement/" in name:  # students are not confined
            continue
        for node in ast.walk(ast.parse(data)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or node.names[0].name
                assert module in modules or module.split(".")[0] in known, f"{name}: {module}"


def commented(text):
    return "".join(f"# {line}\n" for line in text.splitlines())


LEAKS = {
    "the solution in place of the skeleton": ("frogs.py", SOLUTION, "not the skeleton"),
    "a stale copy of the skeleton": ("skeleton.txt", "pass\n", "labkit build frogs"),
    "an editor's backup": ("frogs.py~", SOLUTION, "BEGIN SOLUTION"),
    "a telling name": ("my_solution.txt", "later", "named like"),
    "another answer": ("x.py", (ANSWERS / "right/star_import.py").read_text(), "like an answer"),
    "the extensions": ("frogs_plus.py", (ANSWERS / "frogs_plus.py").read_text(), "frogs_plus"),
    "one step in the handout": ("README.md", solved_part("race"), "holds the solution"),
    "a page": ("handout.html", f"<pre>{html.escape(solved_part('main'))}", "holds the solution"),
    "half of a step": ("a.txt", "".join(solved_part("main").splitlines(True)[:8]), "the solution"),
    "a step commented out": ("sample.py", commented(solved_part("winner")), "holds the solution"),
    "a notebook": ("a.ipynb", json.dumps(solved_part("create_frogs").split("\n")), "the solution"),
    "the hidden checks, renamed": ("checks/more.py", HIDDEN, "holds the hidden check"),
    "a zip": ("old.zip", zip_of({"a.txt": solved_part("race").encode()}), "old.zip/a.txt holds"),
    "an archive of another kind": ("old.tar.gz", b"\x1f\x8b", "cannot look into"),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_stops_the_release(course, tmp_path, leak):
    name, content, cause = LEAKS[leak]
    data = content.encode() if isinstance(content, str) else content
    (course.folder / "labs/frogs" / name).write_bytes(data)
    with pytest.raises(LabkitError, match=rf"(?s)NOT released.*{cause}"):
        release_frogs(course)
    assert not contents(course.exchange) and not contents(course.folder / "release")


def test_a_misspelt_marker_stops_the_release(course):
    edit(course.lab("frogs").solution, "### BEGIN SOLUTION", "### begin solution")
    with pytest.raises(LabkitError, match=r"frogs\.py, line \d+: a marker is exactly"):
        release_frogs(course)


def test_a_step_with_no_markers_stops_the_release(course):
    lab = course.lab("frogs")
    part = solved_part("race")
    edit(lab.solution, f"    ### BEGIN SOLUTION\n{part}    ### END SOLUTION\n", part)
    for path in (lab.skeleton_copy, lab.folder / "frogs.py"):
        path.write_text(skeletons_of(lab)[lab.file_name])
    with pytest.raises(LabkitError, match=r"race, in .* gives it away"):
        release_frogs(course)


def test_the_hidden_checks_drawings_stop_the_release(course):
    drawings = json.dumps({"format": 1, "calls": {"draw_racing_lines(window, 47, 702)": {"id": 1}}})
    for folder in ("labs", "solutions"):
        (course.folder / folder / "frogs/drawings.json").write_text(drawings)
    with pytest.raises(LabkitError, match="holds the hidden checks' drawings"):
        release_frogs(course)


def test_a_link_stops_the_release(course):
    (course.folder / "labs/frogs/notes.txt").symlink_to(course.lab("frogs").solution)
    with pytest.raises(LabkitError, match=r"notes\.txt is a link"):
        release_frogs(course)


def test_the_student_edition_is_searched_too(course):
    lab = course.lab("frogs")
    files = dict.fromkeys(("frogs.py", "skeleton.txt"), lab.skeleton_copy.read_bytes())
    [leak] = find_leaks(lab, files, zip_of({"graphics_ext/x.py": solved_part("race").encode()}))
    assert leak.startswith("the student edition/graphics_ext/x.py holds the solution")


def test_what_trying_the_lab_left_behind_is_not_released(course):
    for name in ("check-report.html", ".frogs.py.swp", "frogs-handin.zip"):
        (course.folder / "labs/frogs" / name).write_text(SOLUTION)
    files = unzipped(release_frogs(course).read_bytes())
    assert not [name for name, data in files.items() if b"BEGIN SOLUTION" in data]


def test_a_corrected_pack_cannot_be_unzipped_over_the_students_work(course):
    def top():
        return {name.split("/")[0] for name in unzipped(release_frogs(course).read_bytes())}

    assert top() == top() == {"frogs-pack"}
    append(course.folder / "labs/frogs/README.md", "A correction.\n")
    assert top() == {"frogs-pack-2"}


def test_release_works_outside_a_course_and_without_nbgrader(labkit, tmp_path):
    imports = {"PYTHONPROFILEIMPORTTIME": "1"}
    done = labkit("release", "frogs", "--out", "out", cwd=tmp_path, env=imports)
    assert [path.name for path in tmp_path.glob("*/*")] == ["frogs-pack.zip"]
    assert "autograder.release.leaks" in done.stderr and "nbgrader" not in done.stderr
