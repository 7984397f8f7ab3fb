# Keeps a centre and a size in place of the corners.
class Button:
    def __init__(self, window, top_left, bottom_right, label):
        self.box = Rectangle(top_left, bottom_right)
        self.box.setFill("light blue")
        self.box.draw(window)
        self.middle = self.box.getCenter()
        Text(self.middle, label).draw(window)

    def clicked(self, point):
        corner = self.box.getP2()
        if abs(point.x - self.middle.x) <= corner.x - self.middle.x:
            if abs(point.y - self.middle.y) <= corner.y - self.middle.y:
                return True
        return False
