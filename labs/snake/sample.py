"""Meet the Grid. Click on cells, and close the window when you have seen enough."""

import time

from graphics import Circle, GraphWin, Point
from graphics_ext import Grid

window = GraphWin("A Grid", 440, 320)
grid = Grid(Point(220, 160), 7, 10, 40)  # its centre, rows, columns and the size of a cell
grid.draw(window)

ball = Circle(Point(0, 0), 15)
ball.setFill("tomato")

while window.isOpen():
    cell = grid.pointToCell(window.checkMouse())
    if cell is not None:
        print("You clicked on", cell)
        cells = {}
        cells[(0, 0)] = "gold"  # a cell can have a colour
        cells[cell] = ball  # or a copy of a shape
        grid.show(cells)  # every other cell is emptied, so the last ball goes
    time.sleep(0.02)
