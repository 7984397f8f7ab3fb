"""The student's side of nbgrader's exchange: work goes into inbound, feedback comes back."""

import getpass
import hashlib
import os
import secrets
import stat
from collections.abc import Iterable, Mapping
from datetime import datetime, timezone
from pathlib import Path

from autograder.files.atomic import write_folder
from autograder.model.envelope import SECRET, STAMP, TIMESTAMP


def login_of(uid: int) -> str:
    import pwd  # there is none on Windows

    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def changed_at(facts: os.stat_result) -> datetime:
    """The one time of a file that its owner cannot set."""
    return datetime.fromtimestamp(facts.st_ctime, timezone.utc)


def feedback_name(secret: bytes, lab: str) -> str:
    return hashlib.md5(secret + lab.encode(), usedforsecurity=False).hexdigest() + ".html"


def send(exchange: Path, lab: str, files: Mapping[str, bytes], secret: str) -> Path:
    """Add a handin. It gets a name that collect looks for only once all of it is on the disk."""
    inbound = exchange / "inbound"
    stamp = f"{datetime.now(timezone.utc):{STAMP}}"
    login = login_of(os.geteuid()) if os.name == "posix" else getpass.getuser()
    folder = inbound / f"{login}+{lab}+{stamp}+{secrets.token_urlsafe(9)}"
    # Where the files take the instructor's group, nobody else needs to read them.
    mode = 0o770 if inbound.stat().st_mode & stat.S_ISGID else 0o775
    envelope = {TIMESTAMP: stamp.encode(), SECRET: secret.encode()}
    write_folder(folder, {**files, **envelope}, mode, durable=True)
    return folder


def newest_feedback(exchange: Path, lab: str, own_secrets: Iterable[bytes]) -> bytes | None:
    known = [*own_secrets, *_nbgrader_secrets(exchange.name, lab)]
    pages = [exchange / "feedback" / feedback_name(secret, lab) for secret in known]
    readable = [page for page in pages if os.access(page, os.R_OK)]
    return max(readable, key=os.path.getmtime).read_bytes() if readable else None


def _nbgrader_secrets(course: str, lab: str) -> list[bytes]:
    """Those of handins made with `nbgrader submit`, which fetches feedback on notebooks only."""
    shared = Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"))
    usual = [shared / "jupyter", Path(os.path.expanduser("~/Library/Jupyter"))]
    chosen = os.environ.get("JUPYTER_DATA_DIR")
    caches = [data / "nbgrader_cache" / course for data in ([Path(chosen)] if chosen else usual)]
    found = (cache.glob(f"*+{lab}+*/{SECRET}") for cache in caches if os.access(cache, os.R_OK))
    return [path.read_bytes() for paths in found for path in paths]
