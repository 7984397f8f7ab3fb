"""The pixels behind a PhotoImage, and when they are worth recording again."""

import struct
import zlib
from collections.abc import Callable

from autograder.model.recording import Picture
from autograder.screen.clock import clock
from autograder.screen.journal import journal
from autograder.screen.tk.tcl import TclError

# A picture that is changing is recorded again after this much time, or this share of its pixels.
RECORD_AFTER_SECONDS = 0.25
RECORD_AFTER_SHARE = 0.125

bitmaps: dict[str, "Bitmap"] = {}
recorded_files: set[str] = set()


def bitmap_named(name: str) -> "Bitmap":
    if name not in bitmaps:
        raise TclError(f'image "{name}" doesn\'t exist')
    return bitmaps[name]


class Bitmap:
    def __init__(self, name: str) -> None:
        self.name = name
        self.width = self.height = 0
        self.fixed_size = (0, 0)  # a side that is 0 grows to fit
        self.rgba = bytearray()
        self._key = name
        self._viewers: dict[Callable[[bool], None], None] = {}
        self._is_recorded = False
        self._unrecorded_pixels = 0
        self._recorded_at = 0.0

    def show(self, on_change: Callable[[bool], None]) -> str:
        """Make sure that it is recorded, and return its key.

        `on_change` is deferred to the journal when the key or the size changes.
        """
        self._viewers[on_change] = None
        if not self._is_recorded:
            self._record(may_wait=False)
        return self._key

    @property
    def is_shown(self) -> bool:
        return bool(self._viewers)

    def forget(self) -> None:
        if bitmaps.get(self.name) is self:
            del bitmaps[self.name]
            self.notify()

    def notify(self) -> None:
        journal.deferred.update(self._viewers)

    def share_key(self) -> None:
        """Let every copy of a file that is loaded again and again be recorded once."""
        self._key = (
            f"file-{self.width}x{self.height}-{zlib.crc32(self.rgba):x}-{zlib.adler32(self.rgba):x}"
        )
        self._is_recorded = False
        self.notify()

    def touch(self, pixel_count: int) -> None:
        if self._key != self.name:
            self._key, self._is_recorded = self.name, False
            self.notify()
        elif self._is_recorded:
            self._unrecorded_pixels += pixel_count
            journal.deferred[self._record] = None

    def _record(self, may_wait: bool) -> None:
        if (
            may_wait
            and self._unrecorded_pixels < self.width * self.height * RECORD_AFTER_SHARE
            and clock.now < self._recorded_at + RECORD_AFTER_SECONDS
        ):
            journal.deferred[self._record] = None
            return
        self._is_recorded, self._unrecorded_pixels, self._recorded_at = True, 0, clock.now
        if self._key not in recorded_files:
            journal.draw(Picture(self._key, self.png()))
        if self._key != self.name:
            recorded_files.add(self._key)

    def grow(self, width: int, height: int) -> None:
        self.resize(max(width, self.width), max(height, self.height))

    def resize(self, width: int, height: int) -> None:
        width, height = self.fixed_size[0] or width, self.fixed_size[1] or height
        if (width, height) != (self.width, self.height):
            rows = self.rows()
            self.width, self.height, self.rgba = width, height, bytearray(4 * width * height)
            self.paste(rows, 0, 0)
            self.touch(width * height)
            self.notify()

    def rows(self) -> list[bytes]:
        stride, rgba = 4 * self.width, bytes(self.rgba)
        return [rgba[y * stride : (y + 1) * stride] for y in range(self.height)]

    def paste(self, rows: list[bytes], left: int, top: int) -> None:
        room = 4 * max(0, self.width - left)
        for y, row in zip(range(top, self.height), rows, strict=False):
            start, part = 4 * (y * self.width + left), row[:room]
            self.rgba[start : start + len(part)] = part
            self.touch(len(part) // 4)

    def png(self) -> bytes:
        """Written by hand, because importing Pillow costs more than most runs do."""
        width, height, rows = self.width, self.height, self.rows()
        if not self.rgba:
            width, height, rows = 1, 1, [bytes(4)]
        chunks = [
            b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0),
            b"IDAT" + zlib.compress(b"\0" + b"\0".join(rows), 2),
            b"IEND",
        ]
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in chunks
        )
