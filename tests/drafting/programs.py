"""Model-written programs of the kinds that an instructor already has, with no markers."""

HOUSE = """\
# house.py
# Solution
from graphics import *

def main():
    win = GraphWin("House", 400, 400)
    win.setCoords(0, 0, 10, 10)
    message = Text(Point(5, 0.5), "Lower left corner first")
    message.draw(win)
    a = win.getMouse()
    a.draw(win)
    b = win.getMouse()
    Rectangle(a, b).draw(win)
    message.setText("Now the top of the door")
    top = win.getMouse()
    half = (b.getX() - a.getX()) / 10
    Rectangle(Point(top.getX() - half, a.getY()), Point(top.getX() + half, top.getY())).draw(win)
    message.setText("And the peak")
    Polygon(Point(a.getX(), b.getY()), win.getMouse(), b).draw(win)
    message.setText("All done")
    win.getMouse()
    win.close()

# Polygon(Point(a.getX(), b.getY()), peak, b).setFill("secret old code")

main()
"""
HOUSE_INPUT = [
    "--click=80,340",
    "--click=320,160",
    "--click=150,250",
    "--click=200,40",
    "--click=5,5",
]

FACE = """\
from graphics import *

win = GraphWin("Face", 200, 200)
win.setBackground("sky blue")
head = Circle(Point(100, 100), 70)
head.setFill("yellow")
head.draw(win)
for x in (75, 125):
    Circle(Point(x, 80), 8).draw(win).setFill("black")
mouth = Line(Point(70, 130), Point(130, 130))
mouth.setWidth(3)
mouth.draw(win)
Text(Point(100, 15), "Smile").draw(win)
Text(Point(100, 190), "Click to close").draw(win)
win.getMouse()
"""

TARGETS = '''\
import math
from graphics import *

COLOURS = ["red", "white", "red"]

def area(radius): return math.pi * radius ** 2

def middle(a, b):
    """Return the Point halfway between a and b."""
    return Point((a.getX() + b.getX()) / 2, (a.getY() + b.getY()) / 2)

def is_large(radius):
    return radius > 35

def double_all(sizes):
    for at in range(len(sizes)):
        sizes[at] *= 2

def draw_target(win, center, radius):
    # Largest first.
    for ring, colour in enumerate(COLOURS):
        Circle(center, radius - 10 * ring).draw(win).setFill(colour)

def ask_corner(win):
    Text(Point(150, 10), "Where shall it go").draw(win)
    return win.getMouse()

def main():
    win = GraphWin("Targets", 300, 200)
    corner = ask_corner(win)
    sizes = [15, 16, 17, 20]
    double_all(sizes)
    for at, radius in enumerate(sizes):
        draw_target(win, middle(corner, Point(140 * at, 100)), radius)
        print("Area:", round(area(radius), 2), "large" if is_large(radius) else "small")
    win.getMouse()

if __name__ == "__main__":
    main()
'''

BUTTON = '''\
from graphics import *

class Button:
    """A labelled rectangle."""

    def __init__(self, win, center, label):
        self.center = center
        x, y = center.getX(), center.getY()
        self.box = Rectangle(Point(x - 1, y - 0.5), Point(x + 1, y + 0.5)).draw(win)
        self.box.setFill("lightgray")
        Text(center, label).draw(win)
        self.active = False

    def activate(self):
        self.active = True
        self.box.setWidth(3)

    def clicked(self, point):
        return self.active and self._is_near(point)

    def _is_near(self, point):
        return abs(point.getX() - self.center.getX()) <= 1
'''

DICE = """\
import random
from graphics import *
from button import Button

def roll():
    return random.randint(1, 6)

def unused(x):
    return x

def main():
    win = GraphWin("Dice", 200, 200)
    win.setCoords(0, 0, 10, 10)
    again, leave = Button(win, Point(3, 2), "Roll"), Button(win, Point(7, 2), "Quit")
    again.activate()
    leave.activate()
    shown = Text(Point(5, 7), "").draw(win)
    point = win.getMouse()
    while not leave.clicked(point):
        if again.clicked(point):
            shown.setText(roll())
        point = win.getMouse()
    win.close()

main()
"""
DICE_INPUT = ["--click=60,160", "--click=10,10", "--click=140,160"]

CONVERTER = """\
from graphics import *
name = input("Your name? ")
win = GraphWin("Degrees", 300, 200)
Text(Point(80, 50), "Celsius (0 to 100):").draw(win)
box = Entry(Point(200, 50), 5).draw(win)
win.getMouse()
Text(Point(150, 120), f"{name}, that is {float(box.getText()) * 1.8 + 32:.1f} degrees").draw(win)
win.getMouse()
"""

GLOBAL_WINDOW = """\
from graphics import *
win = GraphWin("Trees", 300, 200)
count = 0

def tree(x):
    Rectangle(Point(x - 5, 150), Point(x + 5, 190)).draw(win).setFill("brown")

def counted():
    global count
    count += 1
    return count

def slide(shape):
    for _ in range(30):
        shape.move(2, 0)
        update(30)

def make_sun(x):
    sun = Circle(Point(x, 30), 15)
    sun.setFill("yellow")
    return sun

for x in (50, 150, 250):
    tree(x)
    counted()
slide(make_sun(20).draw(win))
win.getMouse()
"""

LIGHTS = """\
from graphics import *
win = GraphWin("Ball", 200, 200)
ball = Circle(Point(100, 100), 10).draw(win)
while True:
    key = win.checkKey()
    if key == "Left":
        ball.move(-20, 0)
    elif key == "x":
        ball.undraw()
    update(30)
"""

BOUNCE = """\
from graphics import *
win = GraphWin("Bounce", 200, 200)
ball, dx = Circle(Point(100, 100), 10).draw(win), 2
while not win.checkMouse():
    ball.move(dx, 0)
    if not 10 < ball.getCenter().getX() < 190:
        dx = -dx
    update(30)
"""
