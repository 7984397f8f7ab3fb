from graphics import *
from PIL import Image as Pillow, ImageTk

win = GraphWin()
picture = Image(Point(50, 50), 1, 1)
picture.img = ImageTk.PhotoImage(Pillow.linear_gradient("L").resize((8, 6)).rotate(90, expand=True))
print(picture.draw(win))
