"""Given code: the pages of high scores, settings and help. There is no need to read it."""

from functools import partial

import storage
from frame import ACCENT, BAR, FAINT, GAME, HELP, NAMES, SCORES, SETTINGS

_SETTING_ROWS = {
    "difficulty": ("Difficulty", "Your next game starts with 1, 5 or 9 pugs."),
    "mode": ("Mode", "Fresh: a new sequence each round. Classic: the same one grows."),
    "window": ("Window", "This takes effect the next time you start the program."),
}
_RULES = [
    "Press Start, and watch which pugs light up.",
    "Click the same pugs in the same order. Then press Submit.",
    "A right answer scores a point for each pug, and the next sequence is one longer, up to 31.",
    "A wrong answer ends the game. Can you reach the high scores?",
]


class SidePages:
    """Each page gives its shapes, and what a click on some of them does."""

    def __init__(self, frame, settings, actions):
        self._frame, self._settings, self._actions = frame, settings, actions
        self._news, self._is_sure = "", False

    def visit(self, tab):
        """Show this page, and any that the player goes on to, until they go back to the game."""
        pages = {SCORES: self._scores, SETTINGS: self._options, HELP: self._help}
        while tab != GAME:
            shapes, clickable = pages[tab]()
            self._frame.show(tab, [self._frame.text(450, 115, tab, 24, bold=True), *shapes])
            click = self._frame.next_click()
            action = next((act for shape, act in clickable if shape.contains(click)), None)
            self._news, self._is_sure = "", self._is_sure and action == self._reset
            if action:
                action()
            tab = self._frame.tab_at(click) or tab

    def _scores(self):
        frame = self._frame
        best = self._actions["high_scores"](storage.read_scores())
        shapes = [frame.pug(150, 340, 62, 2), frame.pug(750, 340, 62, 3)]
        for place in range(10):
            y, score = 175 + 38 * place, best[place] if place < len(best or []) else "-"
            if place % 2 == 0:
                shapes.append(frame.box(300, y - 19, 600, y + 19, BAR))
            shapes.append(frame.text(345, y, f"{place + 1}.", 15, FAINT))
            shapes.append(frame.text(520, y, str(score), 16, bold=True))
        news = "Write high_scores to fill this page." if best is None else storage.damage()
        return [*shapes, frame.text(450, 566, news, 12, ACCENT)], []

    def _options(self):
        frame, shapes, clickable = self._frame, [], []
        for row, (name, (title, about)) in enumerate(_SETTING_ROWS.items()):
            y = 185 + 100 * row
            shapes += [frame.text(170, y, title, 16, bold=True)]
            shapes += [frame.text(530, y + 42, about, 12, FAINT)]
            choices = storage.CHOICES[name]
            for column, value in enumerate(choices):
                chosen = self._settings.get(name) == value
                x = 530 + 170 * (column - (len(choices) - 1) / 2)
                button = frame.button(x, y, 150, 46, value.title(), strong=chosen)
                clickable.append((button, partial(self._choose, name, value)))
        label = "Click again to erase them all" if self._is_sure else "Reset the scores"
        clickable.append((frame.button(530, 485, 320, 46, label, self._is_sure), self._reset))
        shapes += [frame.text(170, 485, "High scores", 16, bold=True)]
        shapes += [frame.text(450, 556, self._news or storage.damage(), 12, ACCENT)]
        return shapes + [button for button, _ in clickable], clickable

    def _choose(self, name, value):
        self._actions["change_setting"](self._settings, name, value)
        if storage.read_settings()[name] != value:
            self._news = "That choice was not saved."

    def _reset(self):
        if self._is_sure:
            self._actions["reset_scores"]()
            left = storage.read_scores()
            self._news = "The scores were not erased." if left else "The scores are erased."
        self._is_sure = not self._is_sure

    def _help(self):
        frame = self._frame
        shapes = [frame.text(450, 170 + 34 * row, rule) for row, rule in enumerate(_RULES)]
        pugs = [frame.pug(195 + 170 * look, 390, 50, look) for look in range(4)]
        button = frame.button(450, 526, 200, 50, "Show me", strong=True, size=16)
        shapes += [frame.text(195 + 170 * n, 476, name, 12, FAINT) for n, name in enumerate(NAMES)]
        shapes += [*pugs, button, frame.text(450, 575, self._news, 12, ACCENT)]
        hops = [(pug, partial(pug.highlight, 0.25)) for pug in pugs]
        return shapes, [(button, partial(self._demonstrate, pugs)), *hops]

    def _demonstrate(self, pugs):
        example = [0, 2, 2, 3]
        self._news = "To answer that, click Bonbon, then Fizz twice, then Captain."
        self._actions["play_sequence"](pugs, example)
        self._frame.forget_clicks()
