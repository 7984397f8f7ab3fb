"""Times `labkit similar` on a large class, and measures how well it sees through a disguise."""

import csv
import os
import platform
import random
import re
import sys
import tempfile
from pathlib import Path

from timing import LABKIT, run

from autograder.authoring.answers import known_answers
from autograder.model.lab import Lab, find_lab, lab_folders
from autograder.similarity.entry import Entry
from autograder.similarity.lab_code import given_code, students_code
from autograder.similarity.libraries import GRAPHICS_SOURCE
from autograder.similarity.ranking import rank
from autograder.submissions.program import Chooser
from autograder.submissions.work import Work

sys.path.append(str(Path(__file__).parents[1]))
from tests.similarity.disguises import disguise

CLASS_SIZE = 500


def right_answers(lab: Lab) -> list[Entry]:
    chooser = Chooser(lab)
    return [
        Entry(answer.name, files=students_code(chooser, Work(answer.program.files))[0])
        for answer in known_answers(lab)
        if answer.wrong_step is None
    ]


def write_class(lab: Lab, folder: Path) -> None:
    """Disguised answers, with numbers changed so that no two are the same, and graphics.py."""
    answers, chance = right_answers(lab), random.Random(0)
    for number in range(CLASS_SIZE):
        student = folder / f"s{number:03}"
        student.mkdir(parents=True)
        for name, code in chance.choice(answers).files.items():
            code = re.sub(r"\b\d+\b", lambda _: str(chance.randint(1, 9)), disguise(code, number))
            (student / name).write_text(code, "utf-8")
        (student / "graphics.py").write_text(GRAPHICS_SOURCE, "utf-8")


def speed(lab: Lab, home: Path) -> None:
    write_class(lab, home / "class")
    seconds, megabytes = run(*LABKIT, "similar", lab.name, "class", "--out", "out", cwd=home)
    with (home / "out/pairs.csv").open(encoding="utf-8-sig") as file:
        pairs = sum(1 for _ in csv.DictReader(file))
    print(f"  {CLASS_SIZE} students: {seconds:.0f} s (under 60), {megabytes:.0f} MB, {pairs} pairs")


def disguises(lab: Lab) -> None:
    """Add a disguised copy of each right answer in turn to a class of them all."""
    answers, given = right_answers(lab), given_code(lab)
    shares, firsts = [], 0
    for original in answers:
        files = {name: disguise(code) for name, code in original.files.items()}
        pairs = rank([*answers, Entry("copy", files=files)], given).pairs
        found = {(pair.first.entry.id, pair.second.entry.id): pair.share for pair in pairs}
        shares.append(found.get((original.id, "copy"), 0))
        firsts += shares[-1] == pairs[0].share
    print(f"  {len(answers)} copies: lowest share {min(shares):.2f}, ranked first {firsts} times")
    print(f"  with no copy, the usual closest match is {rank(answers, given).usual:.2f}")


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for lab in map(find_lab, lab_folders()):
        print(lab.name)
        disguises(lab)
        with tempfile.TemporaryDirectory() as name:
            speed(lab, Path(name))
