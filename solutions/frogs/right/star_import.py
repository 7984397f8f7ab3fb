# A star import, a bare main(), comments in place of docstrings, and no loops where they can be avoided.
from graphics import *
from graphics_ext import *
from random import *

# draws the lines
def draw_racing_lines(win, a, b):
    Line(Point(0, a), Point(win.width, a)).draw(win)
    Line(Point(0, b), Point(win.width, b)).draw(win)

# makes the frogs
def create_frogs(win):
    f1 = Frog(Point(0, 0), 25)
    f2 = Frog(Point(0, 0), 25)
    f3 = Frog(Point(0, 0), 25)
    f4 = Frog(Point(0, 0), 25)
    f1.draw(win); f2.draw(win); f3.draw(win); f4.draw(win)
    f1.setFill("Light Blue"); f2.setFill("green3"); f3.setFill("RED"); f4.setFill(color_rgb(9, 9, 99))
    return [f1, f2, f3, f4]

def move_to_starting_line(frogs, y, w):
    # 50 is two radii
    frogs[0].move(w * 0.2, y - 50)
    frogs[1].move(w * 0.4, y - 50)
    frogs[2].move(w * 0.6, y - 50)
    frogs[3].move(w * 0.8, y - 50)

def race(frogs, y):  # the race
    a, b, c, d = frogs
    while a.getLeftFoot().y < y and b.getLeftFoot().y < y and c.getLeftFoot().y < y and d.getLeftFoot().y < y:
        a.move(0, random() * 9)
        b.move(0, random() * 9)
        c.move(0, random() * 9)
        d.move(0, random() * 9)
        time.sleep(.1)

def winner(frogs):
    # who is lowest
    ys = [f.getCenter().y for f in frogs]
    print("debug", ys)
    return ys.index(max(ys)) + 1

def main():
    # plays
    win = GraphWin("frogs", 500, 700)
    draw_racing_lines(win, 100, 650)
    frogs = create_frogs(win)
    move_to_starting_line(frogs, 100, 500)
    print("FROGS! Guess right and I will congratulate you.")
    g = input("1-4: ")
    while g != "1" and g != "2" and g != "3" and g != "4":
        g = input("No. 1-4: ")
    race(frogs, 650)
    if g == str(winner(frogs)):
        print("CONGRATS")
    else:
        print("nope")
    win.getMouse()
    win.close()

main()
