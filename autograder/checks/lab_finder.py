"""Lets a lab's checks import from the lab's folder, which also holds the student's files."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from autograder.import_path import importing_file, is_own_file
from autograder.model.lab import Lab


class LabFinder:
    """It goes last on sys.meta_path, so a student's random.py cannot hide Python's.

    It answers only the lab's own code, because libraries try to import modules that may not
    exist, such as msvcrt or numpy, and must not get a student's file of that name.
    """

    def __init__(self, lab: Lab) -> None:
        self._lab = lab

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if path is not None:
            return None
        file, lab = importing_file(), self._lab
        if not any(is_own_file(file, str(place)) for place in (lab.folder, lab.solutions) if place):
            return None
        package = lab.folder / name
        if name == "checks" and package.is_dir() and not os.path.exists(package / "__init__.py"):
            spec = ModuleSpec(name, None, is_package=True)  # Python would prefer a checks.py
            spec.submodule_search_locations = [str(package)]
            return spec
        return PathFinder.find_spec(name, [str(lab.folder)])


def import_alone(path: Path) -> ModuleType:
    """Import a file of checks. pytest would first run a student's __init__.py beside it."""
    spec = spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = sys.modules[path.stem] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
