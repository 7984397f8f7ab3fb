# `user` is the test's own way to give input at a set place in the program.
from graphics import *

win = GraphWin()
user("click", 10, 20)
user("click", 30, 40)
user("key", "a")
user("key", "Left")
print(win.checkMouse(), win.checkMouse(), repr(win.checkKey()), repr(win.checkKey()))
end = time.time() + 0.05
while time.time() < end:
    assert win.checkMouse() is None
user("click", 1, 2)
Point(3, 4).draw(win)
print(win.checkMouse())
