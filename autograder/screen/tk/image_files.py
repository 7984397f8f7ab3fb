"""The picture files that Tk 8.6 reads and writes: PNG, GIF and PPM."""

import io
import os
import sys
from base64 import b64decode, b64encode
from functools import lru_cache
from typing import BinaryIO, cast

from autograder import browser
from autograder.screen.clock import clock
from autograder.screen.journal import unsupported
from autograder.screen.tk.bitmap import Bitmap
from autograder.screen.tk.tcl import TclError

_SIGNATURES = {b"\x89PNG": "PNG", b"GIF8": "GIF", b"P5": "PPM", b"P6": "PPM"}


def open_file(path: str, mode: str) -> BinaryIO:
    try:
        return cast(BinaryIO, open(os.path.expanduser(path), mode))
    except OSError as error:
        is_folder = isinstance(error, IsADirectoryError)
        reason = "illegal operation on a directory" if is_folder else str(error.strerror).lower()
        raise TclError(f'couldn\'t open "{path}": {reason}') from None


@lru_cache(maxsize=16)
@clock.stopped()
def decode(data: bytes, frame: int) -> tuple[int, int, bytes] | None:
    """The width, height and RGBA bytes, or None if Tk would not recognise the data."""
    kinds = [kind for start, kind in _SIGNATURES.items() if data.startswith(start)]
    if not kinds:
        return None
    if browser.IS_BROWSER:
        return _decode_in_browser(data, kinds[0], frame)
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=kinds) as image:
            image.seek(frame)
            if image.mode.startswith("I"):  # 16-bit grey
                return (
                    *image.size,
                    image.point(lambda v: v / 256).convert("L").convert("RGBA").tobytes(),
                )
            return (*image.size, image.convert("RGBA").tobytes())
    except EOFError:
        raise TclError("no image data for this index") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _decode_in_browser(data: bytes, kind: str, frame: int) -> tuple[int, int, bytes] | None:
    if kind == "PPM" or frame:
        unsupported("a PPM file, or a later frame of a GIF, in a browser")
    answer = browser.wait_for("decodePicture", b64encode(data).decode())
    if not answer:
        return None
    width, height, pixels = answer.split()
    return int(width), int(height), b64decode(pixels)


def encode(bitmap: Bitmap, form: str) -> bytes:
    kind = form.lower().partition(" ")[0]
    if kind.startswith("png"):
        return bitmap.png()
    if kind.startswith("ppm"):
        rgb = bitmap.rgba.copy()
        del rgb[3::4]
        return b"P6\n%d %d\n255\n" % (bitmap.width, bitmap.height) + rgb
    if kind.startswith("gif"):
        return _gif(bitmap)
    raise TclError(f'image file format "{form}" is unknown')


@clock.stopped()
def _gif(bitmap: Bitmap) -> bytes:
    if browser.IS_BROWSER:
        unsupported("saving a GIF in a browser")
    from PIL import Image

    pixels = memoryview(bytes(bitmap.rgba) or bytes(4)).cast("I")
    palette = {value: at for at, value in enumerate(dict.fromkeys(pixels))}
    if len(palette) > 256:
        raise TclError("too many colors")
    size = (bitmap.width, bitmap.height) if bitmap.rgba else (1, 1)
    image = Image.frombytes("P", size, bytes(map(palette.__getitem__, pixels)))
    colours = [value.to_bytes(4, sys.byteorder) for value in palette]
    image.putpalette(b"".join(colour[:3] for colour in colours))
    if clear := [at for at, colour in enumerate(colours) if not colour[3]]:
        image.info["transparency"] = clear[0]
    file = io.BytesIO()
    image.save(file, "GIF", optimize=False)
    return file.getvalue()
