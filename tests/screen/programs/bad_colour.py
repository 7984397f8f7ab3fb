from graphics import *

win = GraphWin()
sun = Circle(Point(50, 50), 20)
sun.setFill("sunny")
print("no error yet")
moon = Circle(Point(150, 50), 20).draw(win)
try:
    moon.setFill("moony")
except tk.TclError as error:
    print(error)
try:
    moon.setWidth(3)
except tk.TclError as error:
    print("still", error)
sun.draw(win)
