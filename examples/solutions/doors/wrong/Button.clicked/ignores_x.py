# Says: clicked
class Button:
    def __init__(self, window, top_left, bottom_right, label):
        self.a, self.b = top_left, bottom_right
        Text(Rectangle(top_left, bottom_right).draw(window).getCenter(), label).draw(window)

    def clicked(self, point):
        return self.a.y <= point.y <= self.b.y
