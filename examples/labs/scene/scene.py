from graphics import *

# YOUR CODE HERE
