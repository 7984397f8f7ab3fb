from time import sleep
import random
import graphics

win = graphics.GraphWin("Bounce", 200, 150, autoflush=False)
ball = graphics.Circle(graphics.Point(20, 20), 5).draw(win)
dx, dy = 3.3, random.uniform(1, 4)
for frame in range(200):
    ball.move(dx, dy)
    left, top, right, bottom = win.coords(ball.id)
    dx = -dx if left < 0 or right > 200 else dx
    dy = -dy if top < 0 or bottom > 150 else dy
    win.plot(left, top, "gray" + str(frame % 101))
    graphics.update(60) if frame % 2 else sleep(0.01)
print(win.coords(ball.id))
