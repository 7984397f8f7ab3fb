from graphics import *


class Button:
    """A rectangle with a label."""

    def __init__(self, window, top_left, bottom_right, label):
        """Draw the rectangle, with the label in its middle."""
        pass  # YOUR CODE HERE

    def clicked(self, point):
        """Return whether the point is in the rectangle."""
        pass  # YOUR CODE HERE
