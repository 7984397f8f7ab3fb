# Says: Your Rectangle `box` was made but never drawn
class Button:
    def __init__(self, window, top_left, bottom_right, label):
        self.a, self.b = top_left, bottom_right
        box = Rectangle(top_left, bottom_right)
        Text(box.getCenter(), label).draw(window)

    def clicked(self, point):
        return self.a.x <= point.x <= self.b.x and self.a.y <= point.y <= self.b.y
