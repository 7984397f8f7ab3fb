"""tkinter.PhotoImage."""

import binascii
import io
import itertools
from contextlib import suppress
from functools import lru_cache
from typing import Any

from autograder.screen.clock import clock
from autograder.screen.journal import journal, printable, unsupported
from autograder.screen.loop import loop
from autograder.screen.tk import image_files, tcl
from autograder.screen.tk.application import default_root
from autograder.screen.tk.bitmap import Bitmap, bitmaps
from autograder.screen.tk.colours import colour
from autograder.screen.tk.tcl import TclError

_OPTIONS = ("data", "format", "file", "gamma", "height", "palette", "width")


def _opaque(name: str) -> bytes:
    try:
        return bytes.fromhex(colour(name)[1:] + "ff")
    except TclError:
        raise TclError(f'can\'t parse color "{name}"') from None


@lru_cache(maxsize=64)
def _rows_of(data: str) -> list[bytes]:
    rows = [b"".join(map(_opaque, tcl.split(row))) for row in tcl.split(data)]
    if len(set(map(len, rows))) > 1:
        raise TclError("all elements of color list must have the same number of elements")
    if rows and not rows[0]:
        raise TclError("")
    return rows


def _factors(option: str, x: object, y: object) -> tuple[int, int]:
    across, down = tcl.integer(x), tcl.integer(x if y == "" else y)
    if option == "zoom" and min(across, down) <= 0:
        raise TclError("value(s) for the -zoom option must be positive")
    return across, down


class Image:
    """The base of PhotoImage, which `from tkinter import *` brings in."""

    name = ""

    def __init__(
        self, imgtype: str, name: object = None, *rest: object, **keywords: object
    ) -> None:
        unsupported("tkinter.Image")

    def __str__(self) -> str:
        return self.name


class PhotoImage(Image):
    def __init__(
        self, name: Any = None, cnf: Any = None, master: Any = None, **keywords: Any
    ) -> None:
        master = default_root("create image") if master is None else master
        self.tk = getattr(master, "tk", master)
        name = printable(tcl.text(name)) if name else f"pyimage{journal.next_number('image')}"
        self._bitmap = Bitmap(name)
        self._settings: dict[str, Any] = {}
        given = tcl.merged(cnf, keywords)
        if missing := [option for option, value in given.items() if value is None]:
            raise TclError(f'value for "-{missing[0]}" missing')
        self.configure(**given)
        self.name = name
        bitmaps[name] = self._bitmap

    def __del__(self) -> None:
        # Tk blanks a picture that the program has let go of, but it shows only at an update.
        if self.name and bitmaps.get(self.name) is self._bitmap:
            if self._bitmap.is_shown:
                loop.before_next_update.append(self._bitmap.forget)
            else:
                self._bitmap.forget()

    def configure(self, **keywords: Any) -> None:
        given = {tcl.option_name(k, _OPTIONS): v for k, v in keywords.items() if v is not None}
        if tcl.real(given.get("gamma", 1)) != 1 or given.get("palette"):
            unsupported("the gamma and palette options of tkinter.PhotoImage")
        settings, bitmap = self._settings | given, self._bitmap
        width, height = (max(0, tcl.integer(settings.get(side, 0))) for side in ("width", "height"))
        bitmap.fixed_size = (width, height)
        bitmap.resize(bitmap.width, bitmap.height)
        form = tcl.text(settings.get("format", ""))
        if path := tcl.text(given.get("file", "")):
            with image_files.open_file(path, "rb") as file:
                self._load(file.read(), form, f'data in image file "{path}"')
        elif data := given.get("data"):
            data = data if isinstance(data, bytes) else tcl.text(data).encode("latin-1", "replace")
            if not data.startswith((b"\x89PNG", b"GIF8", b"P5", b"P6")):
                with suppress(binascii.Error):
                    data = binascii.a2b_base64(data + b"==")
            self._load(data, form, "image data")
        self._settings = settings

    config = configure

    def _load(self, data: bytes, form: str, source: str) -> None:
        frame = tcl.integer(form.partition("-index")[2] or 0)
        if not (decoded := image_files.decode(data, frame)):
            raise TclError(f"couldn't recognize {source}")
        self._show(*decoded)

    def _show(self, width: int, height: int, rgba: bytes) -> None:
        bitmap = self._bitmap
        bitmap.resize(width, height)
        if (width, height) == (bitmap.width, bitmap.height):
            bitmap.rgba[:] = rgba
        else:
            bitmap.paste([rgba[4 * width * y : 4 * width * (y + 1)] for y in range(height)], 0, 0)
        bitmap.share_key()

    def cget(self, option: str) -> str:
        name = tcl.option_name(option, _OPTIONS)
        return tcl.text(self._settings.get(name, 0 if name in ("width", "height") else ""))

    __getitem__ = cget

    def __setitem__(self, key: str, value: object) -> None:
        self.configure(**{key: value})

    def width(self) -> int:
        return self._bitmap.width

    def height(self) -> int:
        return self._bitmap.height

    def _offset(self, command: str, x: Any, y: Any) -> int:
        if type(x) is not int or type(y) is not int:
            x, y = tcl.integer(x), tcl.integer(y)
        bitmap = self._bitmap
        if not (0 <= x < bitmap.width and 0 <= y < bitmap.height):
            raise TclError(f"{self.name} {command}: coordinates out of range")
        return int(4 * (y * bitmap.width + x))

    def get(self, x: object, y: object) -> tuple[int, ...]:
        at = self._offset("get", x, y)
        return tuple(self._bitmap.rgba[at : at + 3])

    def transparency_get(self, x: object, y: object) -> bool:
        return not self._bitmap.rgba[self._offset("transparency get", x, y) + 3]

    def transparency_set(self, x: object, y: object, boolean: object) -> None:
        self._bitmap.rgba[self._offset("transparency set", x, y) + 3] = (
            0 if tcl.boolean(boolean) else 255
        )
        self._bitmap.touch(1)

    def put(self, data: Any, to: Any = None) -> None:
        bitmap = self._bitmap
        if to and to[0] == "-to":
            to = to[1:]
        area = list(map(tcl.integer, to or (0, 0)))
        if min(area) < 0:
            raise TclError("value(s) for the -to option must be non-negative")
        if len(area) not in (2, 4):
            area = (area * 2)[:2] if len(area) == 1 else [*area[:3], area[2]]
        if isinstance(data, bytes):
            unsupported("putting the bytes of a picture file into a tkinter.PhotoImage")
        if type(data) is str and len(data) == 9 and data[:2] == "{#" and data[8] == "}":
            rows = [_opaque(data[1:8])]  # setPixel with color_rgb
        else:
            rows = _rows_of(tcl.text(data))
        if not rows:
            return
        left, top = area[:2]
        if len(area) == 4:
            (left, right), (top, bottom) = sorted(area[::2]), sorted(area[1::2])
            bitmap.grow(right, bottom)
            size = 4 * (min(right, bitmap.width) - left)
            tiles = [(row * (size // len(row) + 1))[:size] for row in rows]
            rows = list(itertools.islice(itertools.cycle(tiles), min(bottom - top, bitmap.height)))
        elif len(rows) == 1 and len(rows[0]) == 4 and left < bitmap.width and top < bitmap.height:
            at = 4 * (top * bitmap.width + left)
            bitmap.rgba[at : at + 4] = rows[0]
            return bitmap.touch(1)
        else:
            bitmap.grow(left + len(rows[0]) // 4, top + len(rows))
        bitmap.paste(rows, left, top)

    def blank(self) -> None:
        self._bitmap.rgba[:] = bytes(len(self._bitmap.rgba))
        self._bitmap.touch(len(self._bitmap.rgba))

    def _made_from(self, rows: list[bytes]) -> "PhotoImage":
        journal.count_call()
        other = PhotoImage(master=self.tk)
        if rows and rows[0]:
            other._show(len(rows[0]) // 4, len(rows), b"".join(rows))
        return other

    def copy(self) -> "PhotoImage":
        return self._made_from(self._bitmap.rows())

    def subsample(self, x: object, y: object = "") -> "PhotoImage":
        across, down = _factors("subsample", x, y)
        rows = self._bitmap.rows()[::down] if across and down and self._bitmap.rgba else []
        return self._made_from([memoryview(row).cast("I")[::across].tobytes() for row in rows])

    def zoom(self, x: object, y: object = "") -> "PhotoImage":
        across, down = _factors("zoom", x, y)
        rows = []
        for row in self._bitmap.rows():
            rows += [b"".join([row[at : at + 4] * across for at in range(0, len(row), 4)])] * down
        return self._made_from(rows)

    def write(self, filename: object, format: object = None, from_coords: object = None) -> None:
        if from_coords:
            unsupported("writing part of a tkinter.PhotoImage")
        data = image_files.encode(self._bitmap, tcl.text(format or "ppm"))
        with image_files.open_file(tcl.text(filename), "wb") as file:
            file.write(data)

    def type(self) -> str:
        return "photo"


class PillowImage(PhotoImage):
    """PIL.ImageTk.PhotoImage, which some copies of graphics.py use to show JPEG files."""

    @clock.stopped()
    def __init__(self, image: Any = None, size: Any = None, **keywords: Any) -> None:
        from PIL import Image

        if image is None:
            image = Image.open(keywords.get("file") or io.BytesIO(keywords["data"]))
        elif isinstance(image, str):
            image = Image.new(image, size)
        super().__init__(master=keywords.get("master"), width=image.width, height=image.height)
        self.paste(image)

    def paste(self, im: Any) -> None:
        self._show(im.width, im.height, im.convert("RGBA").tobytes())
