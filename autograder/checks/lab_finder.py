"""Lets a lab's checks import from the lab's folder, which also holds the student's files."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from autograder.import_path import importing_file, is_own_file
from autograder.model.lab import Lab


class _SourceLoader(SourceFileLoader):
    """Never uses a .pyc, which misses an edit that keeps the file's size and time in seconds."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class _SourceFinder(FileFinder):
    """Gives _SourceLoader to the modules in a folder, and to those in its packages."""

    def __init__(self, folder: str) -> None:
        super().__init__(folder, (_SourceLoader, [".py"]))

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        package = os.path.join(self.path, fullname.rpartition(".")[2])
        if os.path.isdir(package):
            sys.path_importer_cache[package] = _SourceFinder(package)
        return super().find_spec(fullname, target)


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
        spec = _SourceFinder(str(lab.folder)).find_spec(name)
        package = lab.folder / name
        if name == "checks" and package.is_dir() and not os.path.exists(package / "__init__.py"):
            spec = ModuleSpec(name, None, is_package=True)  # Python would prefer a checks.py
            spec.submodule_search_locations = [str(package)]
        return spec


def import_alone(path: Path) -> ModuleType:
    """Import a file of checks. pytest would first run a student's __init__.py beside it."""
    spec = spec_from_file_location(path.stem, path, loader=_SourceLoader(path.stem, str(path)))
    assert spec and spec.loader
    module = sys.modules[path.stem] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
