"""Small programs with beginners' habits must do the same on the screen as on real Tk."""

import importlib.util
import os
import re
from pathlib import Path

import pytest

from tests.screen.conftest import worker

PROGRAMS = Path(__file__).parent / "programs"
ENDINGS = {
    "bad_colour": 'TclError: unknown color name "sunny"',
    "several_windows": "GraphicsError: getMouse in closed window",
    "stale_clicks": "waiting",
}


def steps_of(source):
    """The script in a first line such as `# steps: click 10 20; key a; line some words`."""
    match = re.match("# steps: (.*)", source)
    for step in match[1].split("; ") if match else ():
        kind, _, details = step.partition(" ")
        yield [kind, details] if kind in ("key", "line") else [kind, *map(int, details.split())]


@pytest.fixture
def compare(on_screen, on_real_tk):
    def run(source, ending="finished", files=None):
        real, ours = (
            run(source, *steps_of(source), files=files) for run in (on_real_tk, on_screen)
        )
        assert real["status"] == ending
        assert ours["status"] == ending
        assert ours["output"].splitlines() == real["output"].splitlines()
        assert ours["windows"] == real["windows"] != []
        return ours

    return run


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("*.py")), ids=lambda path: path.stem)
def test_program(compare, path):
    compare(path.read_text(encoding="utf-8"), ENDINGS.get(path.stem, "finished"))


UNTIDY = """
    import builtins, datetime
    from graphics import *
    from tkinter import font, simpledialog
    win = GraphWin()
    font.nametofont("TkDefaultFont").configure(size=30)
    Entry(Point(5, 5), 5).draw(win)
    Image(Point(5, 5), 4, 4).clone().draw(win)
    user("hover", 20, 20)
    win.checkMouse()
    win.after(0, sys.exit)
    time.sleep(5)
    update()
    win.after(10, print, "late")
    user("click", 1, 1), user("line", "stale"), screen.end_input(), win.quit()
    screen.pause_at = screen.now + 0.001
    tk.Canvas.create_oval = tk.Misc.extra = tk.NW = time.sleep = datetime.date = None
    sys.stdout = builtins.input = None
"""


def test_after_a_reset_a_program_records_what_it_does_in_a_fresh_process(
    on_screen, tmp_path_factory
):
    sources = [path.read_text(encoding="utf-8") for path in sorted(PROGRAMS.glob("*.py"))]
    sources += [
        "import datetime, tkinter as tk; tk.Canvas().create_text(0, 0, anchor=tk.NW)\n"
        "print(hasattr(tk, 'font'), hasattr(tk.Tk, 'extra'), datetime.date.today(), screen.polled)"
    ]
    fresh = [on_screen(source, *steps_of(source), events=True) for source in sources]
    with worker("screen", dict(os.environ), tmp_path_factory) as reused:
        for source, expected in zip([*sources, sources[0]], [*fresh, fresh[0]], strict=True):
            assert reused(source, *steps_of(source), events=True, shared=True) == expected
            assert reused(UNTIDY, shared=True)["status"] == "finished"


def library(*edits):
    """A copy of the installed graphics.py, changed as older and forked copies differ from it."""
    source = Path(importlib.util.find_spec("graphics").origin).read_text()
    for pattern, replacement in edits:
        source, count = re.subn(pattern, replacement, source)
        assert count, pattern
    return source.encode()


COPIES = {
    "unchanged, with CRLF": [("\n", "\r\n")],
    "4.x: a border, whole-number points, a root made by name": [
        (r",\s*highlightthickness=0, bd=0", ""),
        (r"= float\(([xy])\)", r"= \1"),
        (r"tk\.Tk\(\)", "tk.Tk(className='graphics')"),
    ],
    "waits without sleeping": [(r"time\.sleep\(\.1\)", "pass")],
    "waits with after": [(r"time\.sleep\(\.1\)", "self.after(100)")],
    "imports everything": [("import time, os, sys", r"\g<0>\nfrom tkinter import *")],
}


@pytest.mark.parametrize("edits", COPIES.values(), ids=COPIES)
def test_copies_of_the_library(on_screen, on_real_tk, edits):
    source = (PROGRAMS / "click_and_coords.py").read_text() + "import graphics\n"
    source += "assert graphics.__file__.endswith('graphics.py')"
    # The oracle gives input at each sleep, so it runs a copy that has kept them.
    sleeping = [edit for edit in edits if "sleep" not in edit[0]]
    real = on_real_tk(source, *steps_of(source), files={"graphics.py": library(*sleeping)})
    ours = on_screen(source, *steps_of(source), files={"graphics.py": library(*edits)})
    assert ours == real
    assert ours["status"] == "finished"


def test_a_copy_that_polls_without_tkinter_still_takes_time(on_screen):
    fork = library((r'(checkMouse in closed window"\)\s+)self\.update\(\)', r"\1pass"))
    source = """
        from graphics import *
        win = GraphWin()
        try:
            while not win.checkMouse():
                pass
        finally:
            print(screen.polled)
    """
    result = on_screen(source, files={"graphics.py": fork}, limits={"virtual_seconds": 30})
    assert (result["status"], result["output"]) == ("limit: virtual_seconds", "{'click'}\n")


def test_a_module_of_its_own(compare):
    helper = b"from graphics import *\r\ndef dot(win):\r\n\tPoint(3, 4).draw(win)\r\n"
    compare("import shapes\nshapes.dot(shapes.GraphWin())", files={"shapes.py": helper})


def test_an_error_in_a_callback_is_printed_and_the_program_goes_on(on_screen, on_real_tk):
    source = """
        from graphics import *
        win = GraphWin()
        win.bind("<Motion>", lambda event: 1 / 0)
        print(win.getMouse())
    """
    for run in (on_real_tk, on_screen):
        lines = run(source, ["click", 3, 4])["output"].splitlines()
        assert lines[:2] == ["Exception in Tkinter callback", "Traceback (most recent call last):"]
        assert lines[-2:] == ["ZeroDivisionError: division by zero", "Point(3.0, 4.0)"]
    assert lines[2:-2] == ['  File "program.py", line 4, in <lambda>']
