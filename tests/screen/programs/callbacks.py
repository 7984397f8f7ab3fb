# steps: hover 20 20; click 25 25; click 25 25; hover 150 150; key Up; key B; key space; key g; key o; key o; click 100 100; key q
from graphics import *

win = GraphWin()
box = Rectangle(Point(10, 10), Point(40, 40))
box.setFill("red")
box.draw(win)


def tell(name):
    return lambda event: print(name, event.x, event.y, event.num, event.type.name)


def fall(steps):
    box.move(0, 1)
    if steps:
        win.after(1, fall, steps - 1)


win.tag_bind(box.id, "<Button-1>", tell("box"))
win.tag_bind(box.id, "<Enter>", lambda event: box.setFill("blue"))
win.tag_bind(box.id, "<Leave>", lambda event: box.setOutline("gold"))
win.bind("<Motion>", tell("motion"))
win.bind("<ButtonRelease-1>", tell("release"))
win.bind("<Button-1>", lambda event: print(win.find_withtag("current")), add="+")
win.bind("<Double-Button-1>", tell("double"))
win.bind_all("<KeyRelease>", lambda event: print("up", event.keysym, event.keysym_num))
win.master.bind("<Up>", lambda event: box.move(0, -5) or "break")
win.master.bind("<Control-B>", tell("never"))
win.master.bind("<space>", lambda event: print("last key", win.lastKey, repr(event.char)))
win.master.bind("<KeyRelease-q>", lambda event: win.quit())
win.master.bind("go", lambda event: print("gone"))
win.after_cancel(win.after(1, print, "cancelled"))
win.after_idle(print, "idle")
fall(3)
win.mainloop()
print("done")
