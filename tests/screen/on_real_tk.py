"""The worker's side for real Tk. It skips sleeps, and makes input with Tk's own events."""

import base64
import builtins
import io
import sys
import time
import tkinter as tk
from collections import deque

from PIL import Image

from tests.screen.on_screen import FIELDS, fingerprint
from tests.screen.worker import Stop


def hex_colour(widget, name):
    return "#" + bytes(part >> 8 for part in widget.winfo_rgb(name)).hex() if name else None


def font(widget, description):
    """The family as it was asked for, because the one that X chose depends on the machine."""
    name = str(description)

    def actual(option):
        return widget.tk.call("font", "actual", name, option)

    if name in widget.tk.splitlist(widget.tk.call("font", "names")):
        family = (
            "dejavu sans"
            if name[:2] == "Tk"
            else widget.tk.call("font", "configure", name, "-family")
        )
        size = actual("-size")
    else:
        family, size, *_ = *widget.tk.splitlist(name), 0
    return [family, int(size) or 12, actual("-weight") == "bold", actual("-slant") == "italic"]


def describe(canvas, item):
    def option(name):
        return tk.Canvas.itemcget(canvas, item, name)

    readers = {
        "fill": lambda: hex_colour(canvas, option("fill")),
        "outline": lambda: hex_colour(canvas, option("outline")),
        "font": lambda: font(canvas, option("font")),
        "smooth": lambda: option("smooth") != "0",
        "wrap": lambda: float(option("width")),
        "widget": lambda: "",
        **{name: lambda name=name: float(option(name)) for name in ("width", "start", "extent")},
    }
    kind = tk.Canvas.type(canvas, item)
    found = {
        name: readers[name]() if name in readers else option(name) for name in FIELDS[kind].split()
    }
    found |= {"id": item, "type": kind, "hidden": option("state") == "hidden"}
    found["tags"] = [tag for tag in canvas.gettags(item) if tag != "current"]
    found["coords"] = [round(value, 6) for value in tk.Canvas.coords(canvas, item)]
    if kind == "image" and option("image") in canvas.image_names():
        size = [canvas.tk.call("image", side, option("image")) for side in ("width", "height")]
        if all(size):
            data = canvas.tk.call(option("image"), "data", "-format", "png")
            data = data if isinstance(data, bytes) else base64.b64decode(data)
            found["picture"] = [*size, fingerprint(Image.open(io.BytesIO(data)))]
    if kind == "window" and option("window"):
        widget = canvas.nametowidget(option("window"))
        widget = next(iter(widget.pack_slaves()), widget)
        found["widget"] = widget.winfo_class().lower()
        if isinstance(widget, tk.Entry):
            text = widget["show"][:1] * len(widget.get()) or widget.get()
            found |= {"text": text, "font": font(canvas, widget["font"])}
            found |= {
                "fill": hex_colour(canvas, widget["bg"]),
                "outline": hex_colour(canvas, widget["fg"]),
            }
    return found


class Side:
    canvases = None

    def begin(self, job):
        if self.canvases is None:
            self.patch()
        self.canvases = {}  # each one's last look, once it is closed
        self.steps = deque(job.get("steps", []))
        self.output = sys.stdout = sys.stderr = io.StringIO()
        self.took_input = False
        self.stop = None

    def patch(self):
        make, destroy, mainloop = tk.Canvas.__init__, tk.Toplevel.destroy, tk.Misc.mainloop

        def make_canvas(canvas, *arguments, **options):
            make(canvas, *arguments, **options)
            self.canvases[canvas] = None

        def destroy_window(window):
            for canvas in self.open_canvases():
                if window in (canvas.winfo_toplevel(), canvas._root()):
                    self.canvases[canvas] = self.look(canvas) | {"closed": True}
            (destroy_root if isinstance(window, tk.Tk) else destroy)(window)

        def loop(widget=None, n=0):
            root = widget._root() if widget else tk._default_root
            root.tk.createtimerhandler(1, lambda: self.feed(root))
            mainloop(root)
            if self.stop:
                raise self.stop

        destroy_root = tk.Tk.destroy
        tk.Canvas.__init__ = make_canvas
        tk.Toplevel.destroy = tk.Tk.destroy = destroy_window
        tk.Misc.mainloop = tk.mainloop = loop
        time.sleep, builtins.input = self.sleep, self.input

    def helpers(self):
        return {"user": self.act}

    def open_canvases(self):
        return [canvas for canvas, last in self.canvases.items() if last is None]

    def act(self, kind, *details):
        if not self.open_canvases():
            return
        canvas = self.open_canvases()[-1]
        if kind == "close":
            top = canvas.winfo_toplevel()
            canvas.tk.call("after", 0, top.protocol("WM_DELETE_WINDOW"))
        elif kind == "key":
            (canvas.focus_lastfor()).focus_force()
            for event in ("KeyPress", "KeyRelease"):
                canvas.event_generate(f"<{event}-{details[0]}>", when="tail")
        else:
            self.time = getattr(self, "time", 0) + 100
            moved = details != getattr(self, "position", None)
            self.position = x, y = details
            events = ["<Motion>"] * moved + ["<Button-1>", "<ButtonRelease-1>"] * (kind == "click")
            # Tk holds back a queued motion that nothing follows, and may deliver it out of turn.
            when = "now" if kind == "hover" else "tail"
            for event in events:
                state = 256 * ("Release" in event)
                canvas.event_generate(event, x=x, y=y, state=state, time=self.time, when=when)

    def next_step(self, wanted):
        if not self.steps:
            raise Stop("waiting")
        return self.steps.popleft()

    def sleep(self, seconds):
        caller = sys._getframe(1)
        if wanted := {"getMouse": "click", "getKey": "key"}.get(caller.f_code.co_name):
            self.took_input = not self.took_input
            if self.took_input:
                self.act(*self.next_step(wanted))

    def input(self, prompt=""):
        print(prompt, end="")
        while (step := self.next_step("line"))[0] != "line":
            self.act(*step)
        print(step[1])
        return step[1]

    def feed(self, root):
        """Within mainloop, take the next step whenever the program has nothing left to do."""
        try:
            if not root.tk.call("after", "info"):
                self.act(*self.next_step("event"))
        except Stop as stop:
            self.stop = stop
            root.quit()
        else:
            root.tk.createtimerhandler(5, lambda: self.feed(root))

    def look(self, canvas):
        size = [int(canvas.cget(side)) for side in ("width", "height")]
        return {
            "look": [canvas.winfo_toplevel().title(), *size, hex_colour(canvas, canvas["bg"])],
            "closed": False,
            "items": [describe(canvas, item) for item in canvas.find_all()],
        }

    def finish(self):
        windows = [last or self.look(canvas) for canvas, last in self.canvases.items()]
        return {"windows": windows, "output": self.output.getvalue()}
