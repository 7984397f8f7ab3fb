"""Digests of one file and of a set of files."""

import hashlib
from collections.abc import Mapping


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def checksum(files: Mapping[str, bytes]) -> str:
    """The digest of the list that sha256sum would print for these files."""
    return digest("".join(f"{digest(files[name])}  {name}\n" for name in sorted(files)).encode())
