"""Holds a lab's handout, README.md, against its steps."""

import re
from collections.abc import Iterator

from autograder.model.lab import Lab
from autograder.model.settings import read_text


def handout_problems(lab: Lab, points: dict[str, float]) -> Iterator[str]:
    """Each step needs a section that gives its points, and each picture must be there."""
    path = lab.folder / "README.md"
    for name, worth in points.items():
        sections = _sections(lab, name)
        if not sections:
            yield f"{path} has no heading for the step {name}."
        elif worth not in _points_in(sections):
            yield _wrong_points(lab, name, worth)
    for picture in re.findall(r"!\[[^\]]*\]\(([^):]+)\)", _prose(lab)):
        if not (lab.folder / picture).is_file():
            remedy = "Put it there" if lab.needs_no_solution else f"Run `labkit build {lab.name}`"
            yield f"{path} shows {picture}, which is missing. {remedy}."


def outdated_points(lab: Lab, points: dict[str, float]) -> Iterator[str]:
    """The sections that give points, but not those that their step is worth."""
    for name, worth in points.items():
        stated = _points_in(_sections(lab, name))
        if stated and worth not in stated:
            yield _wrong_points(lab, name, worth)


def _wrong_points(lab: Lab, name: str, worth: float) -> str:
    source = "its rubric does" if name in lab.rubrics else "its checks do"
    path = lab.folder / "README.md"
    return f'{path}: the section on {name} should say "{worth:g} points", as {source}.'


def _prose(lab: Lab) -> str:
    path = lab.folder / "README.md"
    return re.sub(r"(?ms)^```.*?^```", "", read_text(path) if path.is_file() else "")


def _sections(lab: Lab, step: str) -> list[str]:
    # Capitals matter only in a name from the code.
    flags = 0 if step in lab.defined_steps else re.IGNORECASE
    heading = re.compile(rf"#.*(?<!\w){re.escape(step)}(?!\w)", flags)
    sections = re.split(r"(?m)^(?=#{1,3} )", _prose(lab))
    return [section for section in sections if heading.match(section)]


def _points_in(sections: list[str]) -> list[float]:
    found = re.findall(r"(?<![\d.])(\d+(?:\.\d+)?)\s+points?\b", "\n".join(sections))
    return [float(number) for number in found]
