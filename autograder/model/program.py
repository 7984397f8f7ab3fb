"""A student's work, held in memory so that nothing on disk can change under a run."""

from msgspec import Struct

_MOST_SHOWN = 200_000


class Program(Struct, frozen=True):
    main: str  # the key of the file to run; it lies at the top of the folder
    files: dict[str, bytes]  # by relative path, with forward slashes
    given: tuple[str, ...] = ()  # the files that the student did not write
    expected: tuple[str, ...] = ()  # the files that the lab asks for, whether here or not


def as_shown(source: bytes) -> str:
    """Code as a page shows it, with its lines numbered as Python numbers them."""
    return b"\n".join(source[:_MOST_SHOWN].splitlines()).decode("utf-8-sig", errors="replace")
