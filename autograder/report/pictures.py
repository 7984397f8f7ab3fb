"""Picture files: a PNG of a scene and an animated GIF of a recording."""

import io
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from PIL import Image

from autograder.model.recording import Recording, SetWindow
from autograder.model.scene import Scene, Window
from autograder.report.raster import Painter, encode
from autograder.report.seeking import scenes
from autograder.report.svg import THOROUGH, svg, window_of
from autograder.report.timeline import Timeline

__all__ = ["gif", "png", "svg"]

GIF_FRAMES, GIF_SIDE, GIF_SECONDS, GIF_BYTES = 120, 800, 20, 8_000_000
_LAST_FRAME_MS = 2000
_SAMPLE = 160  # pixels a side of each frame, from which the palette is chosen


def png(scene: Scene, window_id: int | None = None) -> bytes:
    """One window, by default the last one opened."""
    return encode(Painter(THOROUGH).paint(window_of(scene, window_id), scene.pictures))


def gif(recording: Recording, window_id: int | None = None, frames: int = GIF_FRAMES) -> bytes:
    """One window from its opening to its last look, in about that many frames at most."""
    opened = [event for event in recording.events if type(event) is SetWindow]
    last = window_of(Recording(list(opened)).scene(), window_id)
    timeline = Timeline(recording)
    moments = timeline.moments(frames)
    shots = _in_one_palette(_shots(recording, last, moments))
    while True:
        times = [timeline.shown_at[moment] for moment, _ in shots]
        speed = max(1, (times[-1] - times[0]) / GIF_SECONDS)
        # Browsers slow down any frame shorter than 20 ms.
        waits = [max(20, round((b - a) / speed * 100) * 10) for a, b in pairwise(times)]
        first, *rest = (image for _, image in shots)
        file = io.BytesIO()
        durations = [*waits, _LAST_FRAME_MS] if rest else _LAST_FRAME_MS
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        if file.tell() <= GIF_BYTES or not rest:
            return file.getvalue()
        shots = shots[::-2][::-1]


def _shots(
    recording: Recording, last: Window, moments: list[int]
) -> Iterator[tuple[int, Image.Image]]:
    painter = Painter(THOROUGH, GIF_SIDE)
    for done, (moment, scene) in enumerate(zip(moments, scenes(recording, moments), strict=True)):
        window = scene.windows.get(last.id)
        # A drawing that is slow to paint gets fewer frames.
        affordable = painter.spent <= THOROUGH / 2 * done / len(moments)
        if window and (affordable or moment == moments[-1]):
            # Every frame of a GIF has one size, even if the window's changed.
            sized = Window(last.id, "", last.width, last.height, window.background, window.items)
            yield moment, painter.paint(sized, scene.pictures)


def _in_one_palette(shots: Iterator[tuple[int, Image.Image]]) -> list[tuple[int, Image.Image]]:
    """Then a pixel that does not change is the same in each frame, and is stored only once."""
    packed, samples = [], bytearray()
    for moment, image in shots:
        packed.append((moment, image.size, zlib.compress(image.tobytes(), 1)))
        samples += image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST).tobytes()
    palette = _with_palette(Image.frombytes("RGB", (_SAMPLE, _SAMPLE * len(packed)), samples))

    def indexed(size: tuple[int, int], pixels: bytes) -> Image.Image:
        image = Image.frombytes("RGB", size, zlib.decompress(pixels))
        return image.quantize(palette=palette, dither=Image.Dither.NONE)

    return [(moment, indexed(size, pixels)) for moment, size, pixels in packed]


def _with_palette(image: Image.Image) -> Image.Image:
    """Pillow averages similar colours, which would tint a background. Keep common ones exact."""
    indexed = image.quantize(255, Image.Quantize.FASTOCTREE)
    palette = indexed.getpalette() or []
    indexes, colours = (
        each.resize((40, 40), Image.Resampling.NEAREST).tobytes() for each in (indexed, image)
    )
    seen = Counter((index, colours[3 * at : 3 * at + 3]) for at, index in enumerate(indexes))
    for (index, colour), _ in reversed(seen.most_common(8)):
        palette[3 * index : 3 * index + 3] = colour
    indexed.putpalette(palette)
    return indexed
