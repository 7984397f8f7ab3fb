# Says: I called door.is_open()
class Door:
    def __init__(self, window, top_left, bottom_right):
        self.opened = False
        self.panel = Rectangle(top_left, bottom_right).draw(window)
        self.panel.setFill("brown")

    def toggle(self):
        self.opened = not self.opened
        self.panel.setFill("yellow" if self.opened else "brown")

    def is_open(self):
        print(self.opened)
