"""The worker's host for the screen. It describes windows from the recorded events alone."""

import io
import sys
import zlib
from collections import deque

import msgspec
from PIL import Image

from autograder.model.limits import Limits
from autograder.model.recording import Event, Recording
from autograder.screen import install
from tests.screen.worker import Stop

FIELDS = {
    "line": "fill width arrow smooth",
    "rectangle": "fill outline width",
    "oval": "fill outline width",
    "polygon": "fill outline width smooth",
    "arc": "fill outline width start extent style",
    "text": "fill text font anchor justify wrap",
    "image": "anchor",
    "window": "anchor widget",
}


def describe(item, pictures):
    names = f"{FIELDS[item.type]} id type hidden tags".split()
    if item.widget == "entry":
        names += ["fill", "outline", "text", "font"]
    found = {name: msgspec.to_builtins(getattr(item, name)) for name in names}
    found["coords"] = [round(value, 6) for value in item.coords]
    if item.image and all(item.size):
        picture = Image.open(io.BytesIO(pictures[item.image]))
        found["picture"] = [*item.size, fingerprint(picture)]
    return found


def fingerprint(picture):
    flat = Image.new("RGBA", picture.size, "#123456")
    return zlib.crc32(Image.alpha_composite(flat, picture.convert("RGBA")).tobytes())


class Side:
    screen = None

    def begin(self, job):
        if self.screen:
            self.screen.reset()
            for name in [name for name in sys.modules if name.startswith("graphics")]:
                del sys.modules[name]
        self.screen = self.screen or install(self)
        self.screen.main_file = "program.py"
        self.screen.limits = Limits(**job.get("limits", {}))
        self.steps = deque(job.get("steps", []))
        self.wants_events = job.get("events")
        self.pauses = []

    def helpers(self):
        return {"user": self.act, "screen": self.screen, "host": self}

    def act(self, kind, *details):
        """Do one step of a script at once."""
        getattr(self.screen, {"key": "press", "line": "type_line"}.get(kind, kind))(*details)

    def pause(self, wanted):
        self.pauses.append(wanted)
        if wanted == "event" and self.screen.timers_pending:
            return
        if not self.steps:
            raise Stop("waiting")
        self.act(*self.steps.popleft())

    def exceeded(self, limit):
        raise Stop(f"limit: {limit}")

    def unsupported(self, what):
        raise Stop(f"unsupported: {what}")

    def finish(self):
        encoded, now = msgspec.json.encode(self.screen.drain()), self.screen.now
        recording = Recording(msgspec.json.decode(encoded, type=list[Event]))
        scene = recording.scene()
        windows = [
            {
                "look": [window.title, window.width, window.height, window.background],
                "closed": window.closed,
                "items": [describe(i, scene.pictures) for i in window.items.values() if i.id > 0],
            }
            for window in scene.windows.values()
        ]
        result = {"windows": windows, "output": recording.dialogue()}
        if self.wants_events:
            result |= {"events": encoded.decode(), "pauses": self.pauses, "now": now}
        return result
