"""A student's work, held in memory so that nothing on disk can change under a run."""

from msgspec import Struct


class Program(Struct, frozen=True):
    main: str  # the key of the file to run; it lies at the top of the folder
    files: dict[str, bytes]  # by relative path, with forward slashes
    given: tuple[str, ...] = ()  # the files that the student did not write
