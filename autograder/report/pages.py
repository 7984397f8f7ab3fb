"""Pages about one student's work. Each is one file that works offline."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from autograder.model.grade import Grade, Student, grade_of
from autograder.model.lab import HANDOUT
from autograder.model.recording import Recording, SetWindow
from autograder.model.result import Failure, Mark, Result
from autograder.model.scene import Scene, Window
from autograder.report import overlay
from autograder.report.glance import Glance, glance, result_glance
from autograder.report.next_thing import next_thing
from autograder.report.reel import MOST_WINDOWS, make_reel
from autograder.report.seeking import scene_at
from autograder.report.svg import QUICK, THOROUGH, is_heavy, svg
from autograder.report.templating import render, warm_up
from autograder.report.text import safe
from autograder.report.timeline import before_closing, telling_scene
from autograder.report.visible import visible_items

__all__ = [
    "check_page", "faults_of", "link_to", "listings_of", "player_of", "replay_page",
    "student_page", "warm_up",
]  # fmt: skip

PICTURED_FAILURES = 3  # per step; the rest are told in words
MOST_LINES, MOST_CODE = 5000, 500_000  # lines of a file, and characters of all files
ENDINGS = {
    "finished": "finished",
    "waiting": "waiting for input",
    "endless": "never ends",
    "made-up": "needs other input",
    "error": "error",
    "limit": "stopped at a limit",
}


class Still(NamedTuple):
    title: str
    svg: Markup


class Player(NamedTuple):
    reel: Markup
    marks: Markup  # JSON: SVG elements by window
    stills: list[Still]  # for readers whose mail or LMS runs no scripts
    dialogue: list[tuple[int, str, str]]
    moves: bool  # whether there is more to see than the stills
    has_window: bool
    is_early: bool = False  # it opens before the moment that the check judged


class Listing(NamedTuple):
    name: str
    lines: Markup
    left_out: int


def student_page(result: Result, grade: Grade | None = None) -> str:
    """The feedback on graded work."""
    return _page_of("student", result, grade, next=None, only=None)


def check_page(
    result: Result,
    section: str = "",
    handout_name: str = HANDOUT,
    only: str | None = None,
    has_buttons: bool = False,
) -> str:
    """The page from `labkit check`, which opens on the next thing to do.

    `section` is the handout's Markup for that step. `only` names the step, if just one was checked.
    With `has_buttons` it is shown inside a lab's web page, and names no commands.
    """
    opening = {"next": next_thing(result), "section": section, "handout_name": handout_name}
    return _page_of("check", result, None, only=only, has_buttons=has_buttons, **opening)


def faults_of(result: Result) -> list[tuple[str, int]]:
    """The file and number of each line that is known to be wrong."""
    return [(failure.file, failure.line) for failure in result.failures if failure.is_fault]


def _page_of(template: str, result: Result, grade: Grade | None, **values: object) -> str:
    return render(
        template,
        result=result,
        grade=grade or grade_of(Student(""), result),
        listings=listings_of(result.sources, faults_of(result)),
        replay=result.replay and player_of(result.replay),
        player_of=_failure_player,
        stills_of=lambda recording: _stills(scene_at(recording)) if recording else [],
        link_to=lambda failure: link_to(result.sources, failure.file, failure.line),
        glance_of=result_glance,
        pictured=PICTURED_FAILURES,
        **values,
    )


def replay_page(
    recording: Recording,
    title: str,
    sources: dict[str, str] | None = None,
    status: str = "finished",
    error: Failure | None = None,
    notes: Sequence[str] = (),
    seen: Glance | None = None,
) -> str:
    """A run of any program, with its code and the error that ended it, if one did."""
    files = sources or {}
    return render(
        "replay",
        title=title,
        status=status,
        words=ENDINGS[status],
        seen=seen or glance(recording, THOROUGH),
        error=error and replace(error, is_fault=True),
        notes=notes,
        listings=listings_of(files, [(error.file, error.line)] if error else []),
        replay=player_of(recording, effort=THOROUGH),
        link_to=lambda failure: link_to(files, failure.file, failure.line),
    )


def _failure_player(failure: Failure) -> Player | None:
    if failure.recording is None:
        return None
    moment, end = failure.moment, len(failure.recording.events)
    if moment is None:
        # The end is what was judged, unless a runaway loop left the window bare long before it.
        telling = end if failure.marks else telling_scene(failure.recording)[0]
        moment = telling if telling < end / 4 else end
    player = player_of(failure.recording, moment, failure.marks)
    return player and player._replace(is_early=failure.moment is None and moment < end)


def player_of(
    recording: Recording, moment: int | None = None, marks: Sequence[Mark] = (), effort: int = QUICK
) -> Player | None:
    """None when the program neither opened a window nor printed."""
    if moment is None:
        moment, scene = _opening(recording)
    else:
        scene = scene_at(recording, max(0, moment))
    reel = make_reel(recording, moment, effort)
    has_window = any(type(event) is SetWindow for event in recording.events)
    if not reel.dialogue and not has_window:
        return None
    overlays = {
        window.id: overlay.markup(own, window.width, window.height)
        for window in _shown(scene, marks)
        if (own := _marks_on(window, scene, marks))
    }
    heavy = any(is_heavy(window, scene) for window in _shown(scene, marks))
    return Player(
        Markup(reel.packed()),
        Markup.escape(msgspec.json.encode(overlays).decode()),
        [] if heavy else _stills(scene, marks),
        reel.dialogue,
        heavy or len(reel.frames) > 1,
        has_window,
    )


def _opening(recording: Recording) -> tuple[int, Scene]:
    """The end, as a card shows it, unless there is nothing left to see by then."""
    moment = before_closing(recording)
    scene = scene_at(recording, moment)
    if any(next(visible_items(window), None) for window in scene.windows.values()):
        return moment, scene
    return telling_scene(recording)


def _marks_on(window: Window, scene: Scene, marks: Sequence[Mark]) -> list[Mark]:
    last = next(reversed(scene.windows))
    return [mark for mark in marks if window.id == (last if mark.window is None else mark.window)]


def _shown(scene: Scene, marks: Sequence[Mark]) -> list[Window]:
    """The windows that are open or marked; if there are none, the last."""
    every = list(scene.windows.values())
    wanted = [window for window in every if not window.closed or _marks_on(window, scene, marks)]
    return wanted[-MOST_WINDOWS:] or every[-1:]


def _stills(scene: Scene, marks: Sequence[Mark] = ()) -> list[Still]:
    return [
        Still(window.title[:200], Markup(svg(scene, window.id, _marks_on(window, scene, marks))))
        for window in _shown(scene, marks)
    ]


def link_to(sources: dict[str, str], file: str, line: int) -> str:
    """The id of that line in the listings, or nothing if it is not there."""
    if file not in sources or not 0 < line <= MOST_LINES:
        return ""
    return f"f{list(sources).index(file)}-{line}"


def listings_of(sources: dict[str, str], faults: list[tuple[str, int]]) -> list[Listing]:
    listings = []
    room = MOST_CODE
    for index, (name, source) in enumerate(list(sources.items())[:100]):
        # Python ends lines at these alone; str.splitlines would number them differently.
        text = re.sub(r"\r\n?", "\n", source).removeprefix("\ufeff").removesuffix("\n")
        lines = escape(safe(text[:room]), quote=False).split("\n")[:MOST_LINES]
        room = max(0, room - len(text))
        wrong = {line for file, line in faults if file == name}
        spans = [
            f'<span id="f{index}-{number}"{" class=fault" * (number in wrong)}>{line}\n</span>'
            for number, line in enumerate(lines, start=1)
        ]
        listings.append(Listing(name, Markup("".join(spans)), text.count("\n") + 1 - len(lines)))
    return listings
