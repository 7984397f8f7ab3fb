"""The files of `labkit record`: one program's pictures and replay, and a class's gallery."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from autograder.files.atomic import write_file
from autograder.files.names import file_stem
from autograder.model.recording import Recording
from autograder.model.result import Failure
from autograder.model.scene import Item, Scene
from autograder.report import pictures
from autograder.report.pages import replay_page
from autograder.report.seeking import scene_at
from autograder.report.svg import THOROUGH
from autograder.report.templating import render
from autograder.report.text import natural_order, safe, shorten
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


class Exhibit(msgspec.Struct, frozen=True):
    """One student's card in the gallery. Paths are relative to the gallery's page."""

    student: str
    name: str
    status: RunStatus
    error: str
    page: str
    thumbnail: str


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


def write_run(out: Path, run: Run, animate: bool = True) -> list[Path]:
    """Write replay.html, scene.json, window-1.png and so on, and animation.gif."""
    scene = scene_at(run.recording)
    page = replay_page(run.recording, run.title, run.sources, run.status, run.error, run.notes)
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


def write_exhibit(
    out: Path, run: Run, student: str, name: str = "", animate: bool = False
) -> Exhibit:
    """Write one student's run in its own folder under `out`, and return their card."""
    folder = f"students/{file_stem(student)}"
    write_run(out / folder, run, animate)
    if picture := thumbnail(run.recording, effort=THOROUGH):
        write_file(out / folder / "thumbnail.svg", picture)
    return Exhibit(
        safe(student),
        safe(name),
        run.status,
        safe(shorten(run.error.message, 300)) if run.error else "",
        f"{folder}/replay.html",
        f"{folder}/thumbnail.svg" if picture else "",
    )


def write_gallery(
    out: Path, title: str, exhibits: Iterable[Exhibit], notes: Sequence[str] = ()
) -> Path:
    cards = sorted(exhibits, key=lambda exhibit: natural_order(exhibit.student))
    write_file(out / "index.html", render("gallery", title=title, exhibits=cards, notes=notes))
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
