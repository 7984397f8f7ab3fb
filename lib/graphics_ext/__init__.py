"""Characters and controls for graphics.py. Each is used like a Circle."""

from graphics_ext.button import Button
from graphics_ext.frog import Frog
from graphics_ext.grid import Grid
from graphics_ext.group import Group
from graphics_ext.pug import Pug
from graphics_ext.snowman import Snowman

__all__ = ["Button", "Frog", "Grid", "Group", "Pug", "Snowman"]
