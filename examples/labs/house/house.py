"""Draw a house from five clicks."""

from graphics import *

pass  # YOUR CODE HERE
