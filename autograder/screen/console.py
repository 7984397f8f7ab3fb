"""The program's terminal. The built-in input() and print() work through these streams."""

import io
import sys
from collections import deque
from typing import Any

from autograder.model.recording import Printed, Typed
from autograder.screen.clock import clock
from autograder.screen.journal import journal, printable
from autograder.screen.loop import loop

LONGEST_MERGED = 2000


class Output(io.BufferedIOBase):
    def __init__(self, name: str) -> None:
        self.name = name

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open: a program that wraps this stream again drops the wrapper that owns it."""

    def write(self, data: Any) -> int:
        text = str(data, "utf-8", "replace")
        room = journal.limits.output_characters - journal.output_characters
        journal.output_characters += len(text)
        if text and room > 0:
            self._record(text[:room])
        if len(text) > room:
            journal.host.exceeded("output_characters")
        return len(data)

    def _record(self, text: str) -> None:
        events = journal.events
        last = events[-1] if events else None
        if type(last) is Printed and last.time == clock.now and len(last.text) < LONGEST_MERGED:
            events[-1] = Printed(last.time, last.text + text)
        else:
            events.append(Printed(clock.now, text))


class Keyboard(io.TextIOBase):
    name = "<stdin>"
    encoding = "utf-8"

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.lines: deque[str] = deque()
        self.ended = False
        self._unread = ""

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open: exit() closes stdin, and the host may call the program again."""

    def reconfigure(self, **options: object) -> None:
        """Lines arrive as text, so there is no decoding to change."""

    def next_line(self) -> str | None:
        """Wait for a typed line. None means that no more will come."""
        while not self.lines and not self.ended:
            # Python lets Tk repaint while it waits at a prompt.
            loop.repaint(may_wait=False)
            journal.host.pause("line")
        if not self.lines:
            return None
        line = self.lines.popleft()
        journal.events.append(Typed(clock.now, printable(line)))
        return line

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        if not self._unread and (line := self.next_line()) is not None:
            self._unread = line + "\n"
        end = len(self._unread) if size is None or size < 0 else size
        text, self._unread = self._unread[:end], self._unread[end:]
        return text

    def read(self, size: int | None = -1, /) -> str:
        if size is None or size < 0:
            return "".join(iter(self.readline, ""))
        text = ""
        while len(text) < size and (more := self.readline(size - len(text))):
            text += more
        return text


keyboard = Keyboard()


def replace_streams() -> None:
    streams: dict[str, object] = {"stdin": keyboard}
    for name in ("stdout", "stderr"):
        sink: Any = Output(f"<{name}>")
        streams[name] = io.TextIOWrapper(sink, "utf-8", "replace", "\n", write_through=True)
    for name, stream in streams.items():
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
