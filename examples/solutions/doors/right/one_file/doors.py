# Both classes in the main file, a base class, top-level code, and a door that is drawn afresh.
import graphics


class Area:
    def __init__(self, win, p1, p2):
        self.win, self.p1, self.p2 = win, p1, p2

    def paint(self, colour):
        shape = graphics.Rectangle(self.p1, self.p2)
        shape.setFill(colour)
        return shape.draw(self.win)


class Button(Area):
    def __init__(self, win, p1, p2, words):
        super().__init__(win, p1, p2)
        graphics.Text(self.paint("gray").getCenter(), words).draw(win)

    def clicked(self, p):
        if p.x < self.p1.x or p.x > self.p2.x:
            return False
        return self.p1.y < p.y < self.p2.y


class Door(Area):
    def __init__(self, win, p1, p2):
        super().__init__(win, p1, p2)
        self.pushes = 0
        self.paint("brown")

    def toggle(self):
        self.pushes += 1
        self.paint(["brown", "yellow"][self.pushes % 2])

    def is_open(self):
        return self.pushes % 2 == 1


win = graphics.GraphWin("doors", 500, 500)
P = graphics.Point
door = Door(win, P(200, 50), P(300, 300))
push = Button(win, P(50, 400), P(150, 450), "PUSH")
stop = Button(win, P(350, 400), P(450, 450), "QUIT")
while win.isOpen():
    p = win.checkMouse()
    if p and push.clicked(p):
        door.toggle()
    elif p and stop.clicked(p):
        win.close()
