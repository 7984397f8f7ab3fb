from graphics import *


class Door:
    """A rectangle that is brown when it is shut, and yellow when it is open."""

    pass  # YOUR CODE HERE
