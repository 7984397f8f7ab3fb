"""Submissions to grade, and ways to pack them."""

import io
import json
import tarfile
import zipfile

from autograder.files.folders import list_folder
from autograder.model.lab import bundled_root, load_lab
from autograder.submissions.work import read_work

LAB = load_lab(bundled_root() / "labs" / "frogs")
EXAMPLES = bundled_root() / "examples" / "frogs"
RIGHT = (EXAMPLES / "s01" / "frogs.py").read_bytes()
PARTLY = (EXAMPLES / "s05" / "frogs.py").read_bytes()
SKELETON = LAB.skeleton_copy.read_bytes()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def read(folder, files):
    return read_work(list_folder(write(folder, files)))


def scores(out):
    students = json.loads((out / "results.json").read_text())["students"]
    return {student: entry["score"] for student, entry in students.items()}
