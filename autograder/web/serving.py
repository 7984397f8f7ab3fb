"""Serves a web folder to this machine alone, for a trial."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from autograder.model.errors import LabkitError


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        """The terminal keeps the address in view."""


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    """With port 0, the system chooses one."""
    try:
        return ThreadingHTTPServer(
            ("127.0.0.1", port), partial(_QuietHandler, directory=str(folder))
        )
    except OSError as error:
        raise LabkitError(f"I cannot use port {port}: {error.strerror}. Try --port.") from None
