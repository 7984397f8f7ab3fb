from graphics import *


class Button:
    """A rectangle with a label."""

    def __init__(self, window, top_left, bottom_right, label):
        """Draw the rectangle, with the label in its middle."""
        ### BEGIN SOLUTION
        self.top_left, self.bottom_right = top_left, bottom_right
        box = Rectangle(top_left, bottom_right).draw(window)
        Text(box.getCenter(), label).draw(window)
        ### END SOLUTION

    def clicked(self, point):
        """Return whether the point is in the rectangle."""
        ### BEGIN SOLUTION
        across = self.top_left.getX() <= point.getX() <= self.bottom_right.getX()
        down = self.top_left.getY() <= point.getY() <= self.bottom_right.getY()
        return across and down
        ### END SOLUTION
