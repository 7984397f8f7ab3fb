"""What the screen cannot do is the grader's limit; what Tk cannot do is the program's error."""

import pytest

from autograder.screen.tk.table import TABLE

WINDOW = "from graphics import *; win = GraphWin()\n"


@pytest.mark.parametrize(
    ("source", "what"),
    [
        ("win.postscript(file='a.ps')", "tkinter.Canvas.postscript"),
        ("GraphWin.create_bitmap(win, 1, 1)", "tkinter.Canvas.create_bitmap"),
        ("win.master.winfo_id()", "tkinter.Widget.winfo_id"),
        ("tk.Menu(win.master)", "tkinter.Menu"),
        ("from tkinter import ttk; ttk.Button(win)", "tkinter.ttk.Button"),
        ("class Slider(tk.Scale): pass\nSlider(win)", "tkinter.Scale"),
        ("win.create_text(1, 1, angle=90)", "text at an angle"),
        ("win.create_oval(1, 1, 5, 5, stipple='gray50')", "the stipple option"),
        ("win.tk.call('tk', 'scaling', 2)", "the Tcl command tk scaling"),
        ("win.delete('a&&b')", "the tag expression a&&b"),
        ("win.bind('<a><b>', print)", "binding the sequence of events <a><b>"),
        ("win.after(0, win.xview); update()", "tkinter.Canvas.xview"),
        ("import threading; threading.Timer(1, print).start()", "starting a thread"),
        ("import _thread; _thread.start_new_thread(print, ())", "starting a thread"),
        ("import turtle; turtle.forward(1)", "tkinter.Scrollbar"),
    ],
)
def test_reported_as_the_graders_limit(on_screen, source, what):
    assert on_screen(WINDOW + source)["status"] == f"unsupported: {what}"


@pytest.mark.parametrize(
    "source",
    [
        "win.setbackground('red')",
        "tk.Buton(win)",
        "tk.font",
        "import tkinter.dialogs",
        "import copy; copy.deepcopy(Point(1, 1).draw(win))",
        "print(hasattr(win, 'postscript'), hasattr(tk, 'Menu'), hasattr(win, 'nothing'))",
        "from tkinter import *; import turtle, threading; print(Text, NW)",
    ],
)
def test_the_programs_own_business(on_screen, on_real_tk, source):
    assert on_screen(WINDOW + source) == on_real_tk(WINDOW + source)


def test_a_window_has_every_public_name_of_the_real_one_and_no_name_that_could_clash(
    on_screen, on_real_tk
):
    source = WINDOW + "print(*dir(win))"
    real, ours = (set(run(source)["output"].split()) for run in (on_real_tk, on_screen))
    newer = set(TABLE.methods["Canvas"])  # than this Python's tkinter
    assert {name for name in real - ours if name[0] != "_"} == set()
    assert {name for name in ours - real if not name.startswith(("_tk_", "__"))} <= newer


def test_real_tkinter_is_never_loaded(on_screen):
    source = WINDOW + "import tkinter.font, _tkinter\n"
    source += "print([m for n, m in sys.modules.items() if 'tkinter' in n and m.__spec__.origin])"
    assert on_screen(source)["output"] == "[]\n"
