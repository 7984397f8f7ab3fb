"""Open and shut a door with a button."""

from button import Button
from door import Door
from graphics import *


def main():
    pass  # YOUR CODE HERE


main()
