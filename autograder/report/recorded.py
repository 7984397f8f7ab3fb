"""The files of `labkit record`: one program's pictures and replay, and a class's gallery."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from autograder.files.atomic import write_file
from autograder.files.names import file_stem
from autograder.model.grade import Student
from autograder.model.recording import Recording
from autograder.model.result import Failure
from autograder.model.scene import Item, Scene
from autograder.report import pictures
from autograder.report.cards import Card, name_order
from autograder.report.glance import Glance, glance
from autograder.report.pages import ENDINGS, replay_page
from autograder.report.seeking import scene_at
from autograder.report.svg import THOROUGH
from autograder.report.templating import render
from autograder.report.text import safe, shorten
from autograder.report.thumbnails import thumbnail

RunStatus = Literal["finished", "waiting", "error", "limit"]
MOST_PICTURED_WINDOWS = 20


class Run(msgspec.Struct, kw_only=True):
    title: str
    status: RunStatus
    recording: Recording
    sources: dict[str, str] = msgspec.field(default_factory=dict)  # main file first
    error: Failure | None = None
    notes: list[str] = msgspec.field(default_factory=list)
    # Why an "error" or a "limit" is no fault of the program's.
    excuse: Literal["", "endless", "made-up"] = ""

    @property
    def ending(self) -> str:
        """How a page describes it: a key of ENDINGS."""
        return self.excuse or self.status


def scene_json(scene: Scene, status: RunStatus) -> bytes:
    windows = [
        {
            "title": window.title,
            "width": window.width,
            "height": window.height,
            "background": window.background,
            "items": [_described(item) for item in window.items.values()],
        }
        for window in scene.windows.values()
    ]
    return msgspec.json.encode({"format": 1, "status": status, "windows": windows}) + b"\n"


def write_run(out: Path, run: Run, animate: bool = True, seen: Glance | None = None) -> list[Path]:
    """Write replay.html, scene.json, window-1.png and so on, and animation.gif."""
    scene = scene_at(run.recording)
    error = None if run.excuse == "endless" else run.error
    page = replay_page(run.recording, run.title, run.sources, run.ending, error, run.notes, seen)
    files = {"replay.html": page.encode(), "scene.json": scene_json(scene, run.status)}
    for number, window_id in enumerate(list(scene.windows)[:MOST_PICTURED_WINDOWS], start=1):
        files[f"window-{number}.png"] = pictures.png(scene, window_id)
    if scene.windows and animate:
        drawn = Counter(getattr(event, "window", None) for event in run.recording.events)
        busiest = max(list(scene.windows)[:MOST_PICTURED_WINDOWS], key=drawn.__getitem__)
        files["animation.gif"] = pictures.gif(run.recording, busiest)
    for name, content in files.items():
        write_file(out / name, content)
    for path in out.iterdir():  # an earlier run's pictures would pass for this one's
        if re.fullmatch(r"window-\d+\.png|animation\.gif", path.name) and path.name not in files:
            path.unlink()
    return [out / name for name in files]


def write_exhibit(out: Path, run: Run, student: Student, remarks: Sequence[str] = ()) -> Card:
    """Write one student's run in its own folder under `out`, and return their card."""
    folder, seen = f"students/{file_stem(student.id)}", glance(run.recording, THOROUGH)
    write_run(out / folder, run, animate=False, seen=seen)
    if seen.windows:
        write_file(out / folder / "thumbnail.svg", thumbnail(seen))
    error, notes = run.error.message if run.error else "", list(run.notes)
    if run.excuse == "made-up":
        notes.append(f"It stopped, perhaps only because of that. {error}")
    return Card(
        student=Student(safe(student.id), safe(student.name)),
        page=f"{folder}/replay.html",
        thumbnail=f"{folder}/thumbnail.svg" if seen.windows else "",
        verdict=ENDINGS[run.ending],
        tone=run.ending,
        remarks=list(remarks),
        error="" if run.excuse else safe(shorten(error, 300)),
        notes=[safe(shorten(note, 300)) for note in notes],
    )


def write_gallery(out: Path, title: str, cards: Iterable[Card], notes: Sequence[str] = ()) -> Path:
    cards = sorted(cards, key=lambda card: name_order(card.student))
    write_file(out / "index.html", render("gallery", title=title, cards=cards, notes=notes))
    return out / "index.html"


def _described(item: Item) -> msgspec.Raw:
    """Encoded at once, since half a million dictionaries would be most of the memory used."""
    coords = [
        int(value) if value % 1 == 0 and abs(value) < 1e15 else value for value in item.coords
    ]
    described: dict[str, object] = {"type": item.type, "coords": coords, "fill": item.fill}
    if item.type in ("rectangle", "oval", "polygon", "arc"):
        described["outline"] = item.outline
    elif item.type in ("text", "window"):
        described["text"] = item.text
    if item.hidden:
        described["hidden"] = True
    return msgspec.Raw(msgspec.json.encode(described))
