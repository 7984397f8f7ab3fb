"""Which files count as Python and its libraries, and which must stay out of reach."""

import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from autograder.model.lab import bundled_root

# Named, because in an editable install the folder that holds them is the secret checkout.
OWN_PACKAGES = ("autograder", "graphics_ext")


class Libraries(NamedTuple):
    imports: list[Path]  # what Python imports from, spelt as Python spells it
    secrets: set[Path]  # resolved; one may lie inside a library, or have a library inside it

    def around_secrets(self, paths: Iterable[Path]) -> Iterator[Path]:
        """The fewest files and folders that cover `paths` and take in no secret."""
        holders = {parent for secret in self.secrets for parent in secret.parents}

        def cover(path: Path) -> Iterator[Path]:
            if path in self.secrets:
                return
            if path not in holders:
                yield path
                return
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from cover(child)

        for path in {path.resolve() for path in paths if path.exists()}:
            yield from cover(path)


def find_libraries(secrets: Sequence[Path]) -> Libraries:
    folders = [Path(entry) for entry in sys.path if Path(entry).is_absolute()]
    for name in OWN_PACKAGES:
        if (spec := find_spec(name)) and spec.submodule_search_locations:
            folders += map(Path, spec.submodule_search_locations)
    # The base Python and its neighbours may each have a labkit of their own, solutions and all.
    base_packages = Path(sysconfig.get_path("stdlib"), "site-packages")
    other_copies = [folder / "labkit_content" for folder in folders]
    other_copies += Path(sys.base_prefix).glob("lib*/python*/*-packages/labkit_content")
    hidden = {path.resolve() for path in [*secrets, bundled_root()]}
    hidden |= {path.resolve() for path in other_copies if path.exists()}
    if base_packages.exists() and base_packages.resolve() not in map(Path.resolve, folders):
        hidden.add(base_packages.resolve())
    imports = [path for path in folders if path.exists() and path.resolve() not in hidden]
    return Libraries(imports, hidden)
