from graphics import *


class Arc(Oval):
    def _draw(self, canvas, options):
        return canvas.create_arc(self.p1.x, self.p1.y, self.p2.x, self.p2.y, options, extent=-200)


win = GraphWin("Direct", 300, 300)
win.config(cursor="cross", bg="ivory")
arc = Arc(Point(280, 280), Point(220, 200)).draw(win)
arc.setFill("yellow")
hollow = Rectangle(Point(10, 10), Point(110, 110)).draw(win)
disc = Circle(Point(150, 60), 30).draw(win)
disc.setFill("red")
disc.setWidth(4)
line = Line(Point(10, 150), Point(110, 250)).draw(win)
wedge = win.create_polygon([(150, 150), (200, 150), (150, 200)], outline="black", smooth=False)
win.create_line(0, 0, 5, 9, 20, 2, dash=(4, 2), capstyle=tk.ROUND, smooth=1, state=tk.HIDDEN)
print(
    win.itemcget(arc.id, "extent"), win.itemcget(disc.id, "fill"), win.winfo_rgb("dark olive green")
)
print([win.bbox(item) for item in (hollow.id, disc.id, line.id, wedge, 99)])
for area in [
    (50, 50, 60, 60),
    (100, 50, 125, 60),
    (120, 30, 124, 34),
    (50, 185, 60, 205),
    (80, 160, 90, 170),
    (160, 160, 162, 162),
    (190, 190, 195, 195),
    (0, 0, 190, 120),
]:
    print(win.find_overlapping(*area), win.find_enclosed(*area), win.find_closest(*area[:2]))
win.moveto(hollow.id, 40, 50)
print(win["width"], win.cget("bg"), win.winfo_height(), win.canvasx(7), win.master.title())
for attempt in (
    "win.create_line(0, 0, 1, 1, width=-1)",
    "win.bind('<Space>', print)",
    "win.master.geometry('big')",
    "win.config(colour='red')",
    "win.setbackground('red')",
    "win.move(1, None, 2)",
    "win.lift(1, 99)",
    "win.create_oval(1, 2, 3)",
 "win.lift()", "win.create_line([])", "Image(Point(0, 0), None)", "win.focus()",
 "win._create('oval', (1, 2, 3, 4), {})", "win.event_generate('<1>', x=5, y=6)",
):
    try:
        eval(attempt)
    except Exception as error:
        print(type(error).__name__, error)
print(win.checkMouse())
