from graphics import *


class Door:
    """A rectangle that is brown when it is shut, and yellow when it is open."""

    ### BEGIN SOLUTION
    def __init__(self, window, top_left, bottom_right):
        self.opened = False
        self.panel = Rectangle(top_left, bottom_right).draw(window)
        self.panel.setFill("brown")

    def toggle(self):
        self.opened = not self.opened
        self.panel.setFill("yellow" if self.opened else "brown")

    def is_open(self):
        return self.opened

    ### END SOLUTION
