"""In a browser: calls the functions of the worker that this Python runs in.

They are in web/templates/worker/. Only text and numbers cross, since any other object would
not outlive the worker's putting back of Python's memory.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

IS_BROWSER = sys.platform == "emscripten"


@cache
def _worker() -> tuple[Any, Any]:
    """The worker's object and its one function. They are held for good, so they stay valid."""
    import labkit_worker

    return labkit_worker, labkit_worker.call


def call(name: str, *arguments: str | float) -> Any:
    _, call_by_name = _worker()
    return call_by_name(name, *arguments)


def wait_for(name: str, *arguments: str | float) -> Any:
    """Call one that returns a promise. Python stands still until that is kept."""
    from pyodide.ffi import run_sync

    call(name, *arguments)
    return run_sync(_LastPromise())


class _LastPromise:
    """A future that is done already, with the promise as its result. JavaScript then awaits that.

    The promise itself would take five turns of asyncio's loop, which doubles the time of a check.
    """

    _asyncio_future_blocking = False  # how asyncio knows a future

    def __await__(self) -> None:
        raise NotImplementedError

    def add_done_callback(self, callback: Callable[["_LastPromise"], None]) -> None:
        callback(self)

    def result(self) -> Any:
        worker, _ = _worker()
        return worker.promise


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
