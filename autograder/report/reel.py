"""Packs a recording for the player in a page, small enough to open whatever the program did.

The player gets each item's finished SVG, so it only adds, moves and removes elements.
"""

import zlib
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

import msgspec

from autograder.browser import IS_BROWSER
from autograder.model import recording as events
from autograder.model.recording import Event, Recording
from autograder.model.scene import Item
from autograder.report import svg
from autograder.report.seeking import net_changes, scenes
from autograder.report.shapes import Bitmap, png_size
from autograder.report.text import safe, shorten
from autograder.report.timeline import Timeline, crowds, spread

MOST_FRAMES, MOST_EVENTS, MOST_WINDOWS, MOST_INPUTS = 1500, 10_000, 4, 500
MOST_BYTES, MOST_PIXEL_BYTES, MOST_DIALOGUE = 6_000_000, 2_000_000, 60_000
LONGEST_REPLAY = 90  # seconds
Frames = Sequence[Sequence[Event]]


class Reel(msgspec.Struct):
    """What the player needs. Its lists of speech and input begin with a frame's index."""

    frames: list[list[object]]
    shown_at: list[int]  # milliseconds into the replay
    clock: list[int]  # milliseconds into the program
    dialogue: list[tuple[int, str, str]]  # "printed", "typed" or "gap", and the text
    inputs: list[tuple[int, str, int | None, int | None, int | None]]  # words, window, x, y
    opening: int  # the frame to show first

    def packed(self) -> str:
        return b64encode(zlib.compress(msgspec.json.encode(self), 3)).decode()


def make_reel(recording: Recording, opening: int | None = None, effort: int = svg.QUICK) -> Reel:
    """`opening` is the moment to show first, which thinning never drops."""
    timeline = Timeline(recording, opening)
    timeline.fit_into(LONGEST_REPLAY)
    moments, frames = _as_shapes(recording, timeline) or _flip_book(recording, timeline, effort)
    began = min(timeline.clock.values())
    inputs = spread(sorted(timeline.inputs), MOST_INPUTS)
    return Reel(
        [[change for event in frame if (change := change_of(event))] for frame in frames],
        [round(timeline.shown_at[moment] * 1000) for moment in moments],
        [round(min(timeline.clock[moment] - began, 1e9) * 1000) for moment in moments],
        _dialogue(recording, moments),
        [(bisect_left(moments, at), *_input(recording.events[at - 1])) for at in inputs],
        moments.index(timeline.keep),
    )


def _as_shapes(recording: Recording, timeline: Timeline) -> tuple[list[int], Frames] | None:
    """Every event if they are few; else the net change of fewer frames; else None."""
    played = recording.events
    frames: Frames
    if len(played) <= svg.MOST_ITEMS or max(crowds(recording).values()) <= svg.MOST_ITEMS:
        for most in (MOST_FRAMES, MOST_FRAMES // 5, MOST_FRAMES // 25):
            moments = timeline.moments(most)
            if len(played) <= MOST_EVENTS and most == MOST_FRAMES:
                frames = [played[start:end] for start, end in pairwise([0, *moments])]
            else:
                frames = list(net_changes(played, moments))
            if _weight(event for frame in frames for event in frame) <= MOST_BYTES:
                return moments, frames
    if IS_BROWSER:  # there is no Pillow for a flip book
        moments = timeline.moments(2)
        return moments, list(net_changes(played, moments))
    return None


def _weight(played: Iterable[Event]) -> int:
    total = 0
    for event in played:
        if type(event) is events.Put:
            total += svg.weight(event.item)
        elif type(event) is events.Picture:
            total += len(event.png) * MOST_BYTES // MOST_PIXEL_BYTES  # it will not compress
        elif type(event) is events.SetWindow:
            total += 300
        else:
            total += 30 + 5 * len(getattr(event, "ids", ()))
    return total


def _flip_book(recording: Recording, timeline: Timeline, effort: int) -> tuple[list[int], Frames]:
    """A few frames, in each of which a window holds one image of all its items."""
    from autograder.report.raster import Painter, encode

    moments = timeline.moments(24)
    needed = {timeline.keep, moments[-1]}
    painters: dict[int, Painter] = {}
    book: dict[int, list[Event]] = {}
    for done, (moment, scene) in enumerate(zip(moments, scenes(recording, moments), strict=True)):
        spent = sum(painter.spent for painter in painters.values())
        if spent > effort / 2 * done / len(moments) and moment not in needed:
            continue
        windows = list(scene.windows.values())[-MOST_WINDOWS:]
        book[moment] = [events.Close(number) for number in painters]
        for window in windows:
            number, size = window.id, (window.width, window.height)
            painter = painters.setdefault(number, Painter(effort / len(windows), 1000))
            png = encode(painter.paint(window, scene.pictures))
            image = Item(1, "image", (0, 0), anchor="nw", image=str(number), size=size)
            book[moment] += [
                events.SetWindow(number, window.title, *size, window.background),
                events.Picture(image.image, png),
                events.Put(number, image),
                *[events.Close(number)] * window.closed,
            ]
    moments = list(book)
    while len(moments) > len(needed) and sum(_weight(book[at]) for at in moments) > MOST_BYTES:
        spare = [moment for moment in moments if moment not in needed]
        moments = sorted(needed.union(spare[1::2]))
    return moments, [book[moment] for moment in moments]


def change_of(event: Event) -> object:
    """The event as the player takes it, or None if it draws nothing."""
    if type(event) is events.Frame:
        return None
    if isinstance(event, (events.Move, events.Delete, events.Restack, events.Close)):
        return event
    if isinstance(event, events.Put):
        return "put", event.window, event.item.id, svg.markup(event.item, _image), event.item.line
    if isinstance(event, events.SetWindow):
        return msgspec.structs.replace(event, title=safe(event.title[:200]))
    if isinstance(event, events.Picture):
        return "picture", _key(event.key), event.png if png_size(event.png) else b""
    return None


def _key(key: str) -> str:
    return ascii(key)


def _image(bitmap: Bitmap) -> str:
    left, top, right, bottom = bitmap.box
    size = f'width="{right - left}" height="{bottom - top}" preserveAspectRatio="none"'
    return f'<image x="{left}" y="{top}" {size} data-key="{escape(_key(bitmap.key))}"/>'


def _input(event: Event) -> tuple[str, int | None, int | None, int | None]:
    if isinstance(event, events.Click):
        return f"click at ({event.x}, {event.y})", event.window, event.x, event.y
    if isinstance(event, events.Key):
        return f"key {safe(event.keysym[:40])}", event.window, None, None
    assert isinstance(event, events.Typed)
    return f"typed “{safe(shorten(event.text, 60))}”", None, None, None


def _dialogue(recording: Recording, moments: list[int]) -> list[tuple[int, str, str]]:
    """The terminal's text by frame. Of a flood, only the beginning and the end."""
    said = [
        (moment, event.text + "\n", "typed")
        if type(event) is events.Typed
        else (moment, event.text, "printed")
        for moment, event in enumerate(recording.events, start=1)
        if type(event) is events.Printed or type(event) is events.Typed
    ]
    total = sum(len(text) for _, text, _ in said)
    gap_start = MOST_DIALOGUE // 2 if total > MOST_DIALOGUE else total
    gap_end = max(gap_start, total - MOST_DIALOGUE // 2)
    pieces: list[tuple[int, str, str]] = []

    def add(moment: int, kind: str, text: str) -> None:
        frame = bisect_left(moments, moment)
        if pieces and pieces[-1][:2] == (frame, kind):
            text = pieces.pop()[2] + text
        pieces.append((frame, kind, text))

    start = 0
    for moment, text, kind in said:
        end = start + len(text)
        if start < gap_start and text:
            add(moment, kind, text[: gap_start - start])
        if start <= gap_start < end:
            add(moment, "gap", f"\n[{gap_end - gap_start:,} characters left out]\n")
        if end > gap_end and text:
            add(moment, kind, text[max(0, gap_end - start) :])
        start = end
    return [(frame, kind, safe(text)) for frame, kind, text in pieces]
