"""Given code: the window, navigation bar and footer. There is no need to read it.

Places are written for a 900 x 640 window, and are scaled to the real one.
"""

import sys
import time
from contextlib import contextmanager

from graphics import GraphWin, Point, Rectangle, Text
from graphics_ext import Button, Group, Pug
from graphics_ext.sketch import Sketch

BAR, PAPER, INK = "#f4dfc3", "#faf8f2", "#2a1f1a"
ACCENT, FAINT = "#b5541c", "#7a6a5e"
GAME, SCORES, SETTINGS, HELP = "Play", "High scores", "Settings", "How to play"
TABS = {GAME: (390, 28), SCORES: (520, 58), SETTINGS: (660, 44), HELP: (802, 60)}  # x, half width
NAMES = ["Bonbon", "Professor", "Fizz", "Captain"]
_BAR_HEIGHT, _LOGO_WIDTH = 72, 310


class Paw(Group):
    """The paw print that appears beside the link under the mouse."""

    def __init__(self, center, size):
        super().__init__(center)
        self._size = size

    def _parts(self, flip):
        art = Sketch(self.getCenter(), self._size, flip, "", 1)
        art.oval("pad", (0, 0.42), 0.6, 0.5, ACCENT)
        for toe, spot in enumerate([(-0.85, -0.15), (-0.33, -0.68), (0.33, -0.68), (0.85, -0.15)]):
            art.oval(f"toe {toe}", spot, 0.26, 0.33, ACCENT)
        return art.parts


class PagePug(Pug):
    """A pug that ends the program when its window is closed, so that playback stops too."""

    def highlight(self, seconds=0.5):
        window = self.canvas
        super().highlight(seconds)
        if window and window.isClosed():
            sys.exit()


class Frame:
    """What the four pages share. Once the window is closed, using it ends the program quietly."""

    def __init__(self, width, height):
        if width < 540 or height < 400:
            raise ValueError(f"the window must be at least 540 x 400, not {width} x {height}")
        self._across, self._down = width / 900, height / 640
        self.scale = min(self._across, self._down)
        self.window = GraphWin("Puggy Patterns", width, height, autoflush=False)
        self.window.setBackground(PAPER)
        self._clicks, self._shown, self._hovered, self._paw = [], [], None, None
        for shape in self._bar_and_footer():
            shape.draw(self.window)
        # checkMouse keeps only the last click, and a quick player makes several during one hop.
        self.window.setMouseHandler(self._clicks.append)
        self.window.bind("<Motion>", lambda event: self._hover(Point(event.x, event.y)))
        self.window.bind("<Leave>", lambda event: self._hover(Point(-1, -1)))

    def point(self, x, y):
        return Point(x * self._across, y * self._down)

    def text(self, x, y, words, size=13, color=INK, bold=False):
        text = Text(self.point(x, y), words)
        text.setSize(self._font_size(size))
        text.setTextColor(color)
        text.setStyle("bold" if bold else "normal")
        text.config["width"] = round(840 * self._across)  # longer lines wrap
        return text

    def box(self, left, top, right, bottom, color):
        box = Rectangle(self.point(left, top), self.point(right, bottom))
        box.setFill(color)
        box.setOutline("")
        return box

    def button(self, x, y, width, height, label, strong=False, size=13):
        button = Button(self.point(x, y), width * self._across, height * self._down, label)
        button.setSize(self._font_size(size))
        button.setFill(INK if strong else BAR)
        button.setOutline(INK if strong else "")
        button.setTextColor(PAPER if strong else INK)
        return button

    def pug(self, x, y, radius, look):
        return PagePug(self.point(x, y), radius * self.scale, look)

    def show(self, tab, shapes):
        """Put these shapes in place of the last page's, and underline their tab."""
        x, half = TABS[tab]
        with self.changing():
            for shape in self._shown:
                shape.undraw()
            self._shown = [self.box(x - half, 51, x + half, 55, ACCENT), *shapes]
            for shape in self._shown:
                shape.draw(self.window)

    @contextmanager
    def changing(self):
        """Whatever is drawn inside this appears in one screen update."""
        self._stop_if_closed()
        self.window.autoflush = False
        yield
        self.window.autoflush = True
        self.window.update()

    def next_click(self):
        """Wait for the oldest click that has not been used, and return its Point."""
        while True:
            self._stop_if_closed()
            if self._clicks:
                return self._clicks.pop(0)
            if self.window.checkMouse() is None:
                time.sleep(0.015)

    def forget_clicks(self):
        """Drop the queued clicks, and those that the window has not passed on yet."""
        self._stop_if_closed()
        self.window.update()
        self._clicks.clear()

    def tab_at(self, point):
        """The page that a click here leads to, or None."""
        link = self._link_at(point)
        return GAME if link == "logo" else link

    def _stop_if_closed(self):
        if self.window.isClosed():
            sys.exit()

    def _link_at(self, point):
        x, y = point.getX() / self._across, point.getY() / self._down
        if not 0 <= y <= _BAR_HEIGHT:
            return None
        near = [tab for tab, (middle, half) in TABS.items() if abs(x - middle) <= half + 18]
        return "logo" if 0 <= x <= _LOGO_WIDTH else next(iter(near), None)

    def _hover(self, point):
        link = self._link_at(point)
        if link == self._hovered:
            return
        # Tk is calling this from inside an update, and will show the change itself.
        autoflush, self.window.autoflush = self.window.autoflush, False
        if self._paw:
            self._paw.undraw()
        if link:
            x = _LOGO_WIDTH - 10 if link == "logo" else TABS[link][0] - TABS[link][1] - 13
            self._paw = Paw(self.point(x, 37), 10 * self.scale).draw(self.window)
        self._hovered, self.window.autoflush = link, autoflush

    def _font_size(self, size):
        return max(5, min(36, round(size * self.scale)))

    def _bar_and_footer(self):
        return [
            self.box(0, 0, 900, _BAR_HEIGHT, BAR),
            self.pug(48, 40, 23, 0),
            self.text(184, 37, "Puggy Patterns", 19, bold=True),
            *[self.text(x, 37, tab, 14) for tab, (x, _) in TABS.items()],
            self.box(0, 600, 900, 640, BAR),
            self.text(450, 620, "Puggy Patterns: watch, remember, boop.", 11),
        ]
