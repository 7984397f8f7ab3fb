"""An in-memory tkinter with a virtual clock and scripted input. See docs/screen.md."""

from autograder.screen.host import Host, Wanted
from autograder.screen.screen import Screen, install
from autograder.screen.tk.colours import colour_names

__all__ = ["Host", "Screen", "Wanted", "colour_names", "install"]
