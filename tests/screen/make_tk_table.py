"""Asks real Tk 8.6 for the facts in autograder/screen/tk/table.json, and rewrites that file.

Run it under Xvfb at 96 dpi, with the X11 headers installed and the newest supported Python.
"""

import importlib
import inspect
import json
import re
import tkinter as tk
from contextlib import suppress
from pathlib import Path
from tkinter import constants, font

from PIL import ImageColor

TABLE = Path(__file__).parents[2] / "autograder/screen/tk/table.json"
MODULES = "colorchooser commondialog dialog dnd filedialog font messagebox scrolledtext"
MODULES += " simpledialog ttk"
CLASSES = "Misc Wm Tk Widget Canvas Entry Label Button PhotoImage Variable"
WIDGETS = "Toplevel Frame Canvas Entry Label Button"
ITEMS = "line rectangle oval polygon arc text image window"


def colours(root):
    lines = Path("/usr/share/X11/rgb.txt").read_text().lower().splitlines()
    known = {line.split(None, 3)[3] for line in lines if line[0] != "!"} | set(ImageColor.colormap)
    for name in ("gray", "grey", "green", "maroon", "purple"):
        known |= {start + name for start in ("web", "web ", "x11", "x11 ")}
    found = {}
    for name in sorted(known | {"rebecca purple"}):
        with suppress(tk.TclError):
            found[name] = "#" + bytes(part >> 8 for part in root.winfo_rgb(name)).hex()
    return found


def keysyms():
    """Latin-1 and the function keys."""
    header = Path("/usr/include/X11/keysymdef.h").read_text()
    pairs = re.findall(r"#define XK_(\w+) +0x((?:00|ff)\w\w)\b", header)
    return {name: int(code, 16) for name, code in pairs}


def letter_widths():
    """Of printable ASCII, in thousandths of the font's size."""
    return {
        f"{family} {weight}": [face.measure(chr(code)) for code in range(32, 127)]
        for family in ("helvetica", "times", "courier", "dejavu sans")
        for weight in ("normal", "bold")
        for face in [font.Font(family=family, size=-1000, weight=weight)]
    }


def defaults(root):
    found = {}
    for name in WIDGETS.split():
        widget = getattr(tk, name)(root)
        found[name] = {key: str(widget[key]) for key in widget.configure()}
    canvas = tk.Canvas(root)
    for kind in ITEMS.split():
        count = 2 if kind in ("text", "image", "window") else 4
        item = getattr(canvas, f"create_{kind}")(*range(count))
        found[kind] = {key: canvas.itemcget(item, key) for key in canvas.itemconfigure(item)}
    return found


def names(owner, test):
    return [name for name, value in inspect.getmembers(owner, test) if not name.startswith("__")]


def module_names(module):
    def is_own(value):
        return getattr(value, "__module__", None) == module.__name__

    return names(module, is_own)


def main():
    root = tk.Tk()
    modules = ["tkinter"] + [f"tkinter.{name}" for name in MODULES.split()]
    table = {
        "colours": colours(root),
        "keysyms": keysyms(),
        "letter_widths": letter_widths(),
        "defaults": defaults(root),
        "constants": {name: getattr(constants, name) for name in names(constants, None)},
        "modules": {name: module_names(importlib.import_module(name)) for name in modules},
        "methods": {name: names(getattr(tk, name), callable) for name in CLASSES.split()},
    }
    rows = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in table.items()]
    TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
