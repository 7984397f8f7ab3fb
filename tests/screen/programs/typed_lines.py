# steps: line twelve; line 12; line 3, 4; line; line Élève
from graphics import *

while True:
    try:
        radius = int(input("Radius? "))
        break
    except:
        print("A number, please")
across, down = eval(input("Where? "))
win = GraphWin()
Circle(Point(across * 10, down * 10), radius).draw(win).setFill(color_rgb(250, 128, 3))
input("Press Enter")
Text(Point(100, 100), ["Hello", input()]).draw(win)
