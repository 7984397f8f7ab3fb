"""Model-written free drawings, each of a kind whose work one picture would hide."""

START = """from graphics import *
import random, time
def dot(win, x, y, radius, colour):
    shape = Circle(Point(x, y), radius)
    shape.setFill(colour)
    return shape.draw(win)
"""
WINDOW = START + 'win = GraphWin("Drawing", 400, 300)\nwin.setBackground("lightblue")\n'
FLAKES = """flakes = [dot(win, random.randrange(400), random.randrange(250), 4, "white") for _ in range(40)]
for _ in range(30):
    for flake in flakes: flake.move(0, 2)
    time.sleep(0.1)
win.getMouse()
for flake in flakes: flake.undraw()
"""  # noqa: E501
# In each of these programs, the work is the only red thing.
WORK = """parts = [dot(win, 200, y, r, "snow") for y, r in [(240, 50), (160, 35), (105, 22)]]
parts += [dot(win, 200, y, 6, "red") for y in (105, 150, 175)]
"""
FLIGHT = "    for part in parts: part.move(0, -10)\n    time.sleep(0.05)\n"
HIDDEN_WORK = {
    "title": WINDOW + FLAKES + WORK + "win.getMouse()",
    "goodbye": WINDOW + FLAKES + WORK + """time.sleep(1)
for part in parts: part.undraw()
Text(Point(200, 150), "Goodbye").draw(win)
""",
    "welcome": START + """hello = GraphWin("Welcome", 300, 200)
for x in range(20): dot(hello, 15 * x, 100, 6, "gold")
hello.getMouse()
hello.close()
win = GraphWin("Drawing", 400, 300)
""" + WORK + "win.getMouse()\nwin.close()",
    "two": WINDOW + WORK + """key = GraphWin("Key", 200, 300)
for y in range(12): dot(key, 100, 25 * y, 9, "green")
win.getMouse()
""",
    "rocket": WINDOW + """for x in range(30): dot(win, 13 * x, x * x % 90, 2, "yellow")
""" + WORK + "for _ in range(100):\n" + FLIGHT,
    "endless": WINDOW + WORK + "while True:\n" + FLIGHT,
    "hasty": WINDOW + WORK + "while True:\n    for part in parts: part.move(0, -1)\n",
    "passing": WINDOW + WORK + "for part in parts: part.move(0, 700)\nfor _ in range(1000):\n"
    + FLIGHT,
    "dashing": WINDOW + WORK + """for part in parts: part.move(0, 600)
for _ in range(1200):
    for part in parts: part.move(0, -1)
""",
    "curtain": WINDOW + WORK + """time.sleep(2)
curtain = Rectangle(Point(0, 0), Point(400, 300))
curtain.setFill("black")
curtain.draw(win)
""",
    "eclipse": WINDOW + WORK + 'win.getKey()\ndot(win, 200, 150, 300, "navy")',
    "faded": WINDOW + WORK + 'time.sleep(1)\nfor part in parts: part.setFill("lightblue")',
    "confetti": WINDOW + """for _ in range(60):
    colours = [color_rgb(0, random.randrange(256), 99) for _ in range(20)]
    bits = [dot(win, random.randrange(400), random.randrange(300), 5, c) for c in colours]
    time.sleep(0.1)
    for bit in bits: bit.undraw()
""" + WORK + "time.sleep(1)\nfor part in parts: part.undraw()",
    "wiped": WINDOW + WORK + "for part in parts: part.undraw()\nwin.close()",
}  # fmt: skip
BOX = WINDOW + WORK + "box = Entry(Point(60, 20), 9).draw(win)\n"
COLOUR_BOX = BOX + "win.getMouse()\nparts[0].setFill(box.getText())\n"
ASKS_FOR_A_PAIR = WINDOW + WORK + "x, y = input('Where? ').split(',')\n"
TYPO_AFTER_A_BOX = BOX + "win.getMouse()\nparts[0].setfill('blue')\n"
