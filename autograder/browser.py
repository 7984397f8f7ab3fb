"""In a browser: calls the functions of the worker that this Python runs in.

They are in web/templates/worker/. Only text and numbers cross, since any other object would
not outlive the worker's putting back of Python's memory.
"""

import sys
from typing import Any

IS_BROWSER = sys.platform == "emscripten"


def call(name: str, *arguments: str | float) -> Any:
    import labkit_worker

    return getattr(labkit_worker, name)(*arguments)


def wait_for(name: str, *arguments: str | float) -> Any:
    """Call one that returns a promise. Python stands still until that is kept."""
    import labkit_worker
    from pyodide.ffi import run_sync

    labkit_worker.begin(name, *arguments)
    return run_sync(labkit_worker.begun)


class Pipe:
    """Whole messages to and from the other worker, as a stream that `protocol` can use."""

    def __init__(self) -> None:
        self._unread = b""

    def read(self, size: int) -> bytes:
        if not self._unread:
            self._unread = wait_for("receive").encode()
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def write(self, data: bytes) -> None:
        call("send", data.decode())

    def flush(self) -> None:
        """Each write is sent at once."""

    def close(self) -> None:
        """The workers last as long as the page."""
