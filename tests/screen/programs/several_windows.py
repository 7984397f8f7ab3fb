# steps: key q; click 4 4; close
from graphics import *

first = GraphWin("First", 100, 100)
second = GraphWin("Second", "150", 120.0)
second.master.title("Renamed")
second.master.geometry("+40+50")
second.setBackground("PeachPuff")
dot = Circle(Point(5, 5), 3).draw(second)
print(second.getKey(), repr(first.checkKey()), second.getMouse(), second.winfo_width())
second.close()
dot.move(1, 1)
dot.draw(first)
for attempt in (second.getMouse, lambda: second.create_line(0, 0, 1, 1), second.winfo_width):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)
print(first, second, second.winfo_exists())
first.getMouse()
