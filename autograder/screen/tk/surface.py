"""One window of the recording: a canvas, or a top-level window that has none."""

from typing import TYPE_CHECKING

from autograder.model.recording import Close, SetWindow
from autograder.model.scene import Item
from autograder.screen.journal import journal, printable
from autograder.screen.loop import loop

if TYPE_CHECKING:
    from autograder.screen.tk.widget import Misc

open_surfaces: dict[int, "Surface"] = {}


class Surface:
    def __init__(self, owner: "Misc") -> None:
        self.owner = owner
        self.id = 0  # until it opens
        self.loose_items: dict[int, Item] = {}  # widgets on show that are not canvas items
        self.widgets: dict[int, Misc] = {}  # what each item of type "window" shows
        self._recorded: SetWindow | None = None

    def open(self) -> int:
        if not self.id:
            self.id = journal.next_number("window")
            open_surfaces[self.id] = self
            loop.listener = None
            self.refresh()
        return self.id

    def refresh(self) -> None:
        """Record any change to the title, size or background."""
        if self.id not in open_surfaces:
            return
        owner = self.owner
        width, height = (max(0, min(side, 32767)) for side in owner._tk_surface_size())
        title = printable(owner.winfo_toplevel()._tk_title)
        look = SetWindow(self.id, title, width, height, owner._tk_colour("background"))
        if look != self._recorded:
            self._recorded = look
            journal.draw(look)

    def close(self) -> None:
        if open_surfaces.pop(self.id, None):
            journal.draw(Close(self.id))
