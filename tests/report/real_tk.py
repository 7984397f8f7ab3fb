"""Draws the items given as JSON on a real Tk canvas, and saves a screenshot of it."""

import json
import sys
import tkinter as tk

from PIL import ImageGrab

sheet = json.load(sys.stdin)
root = tk.Tk()
root.geometry("+0+0")
canvas = tk.Canvas(root, width=sheet["width"], height=sheet["height"], bg="white")
canvas.config(highlightthickness=0, bd=0)
canvas.pack()
sprite = tk.PhotoImage(data=sheet["sprite"])
sizes = {}
for item in sheet["items"]:
    number, kind, coords = item.pop("id"), item.pop("type"), item.pop("coords")
    if "font" in item:
        family, size, bold, italic = item["font"]
        item["font"] = family, size, "bold " * bold + "italic" * italic
    if kind == "window":
        box = tk.Entry(canvas, width=9, bg=item["fill"], fg=item["outline"], font=item["font"])
        box.insert(0, item["text"])
        sizes[number] = box.winfo_reqwidth(), box.winfo_reqheight()
        item = {"window": box}
    elif kind == "image":
        item = {"image": sprite, "anchor": item.get("anchor", "center")}
    elif kind == "text":
        item["width"] = item.pop("wrap", 0)
    elif kind != "line":
        item = {"fill": "", "outline": ""} | item
    getattr(canvas, f"create_{kind}")(*coords, **item)
canvas.wait_visibility()
root.update()
root.winfo_pointerxy()  # a round trip, after which the server has drawn everything
left, top = canvas.winfo_rootx(), canvas.winfo_rooty()
area = left, top, left + sheet["width"], top + sheet["height"]
ImageGrab.grab(area, xdisplay=root.winfo_screen()).save(sys.argv[1])
print(json.dumps(sizes))
