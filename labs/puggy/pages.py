"""Given code: the game's page. The handout lists the methods that you need."""

import time

import storage
from frame import ACCENT, FAINT, GAME, NAMES, Frame
from side_pages import SidePages

_COUNTERS = {"rounds": "Rounds completed", "longest": "Longest sequence", "score": "Score"}


class Page:
    """The window, open at the game. `pugs` is the list of its four Pugs, from left to right.

    `actions` are the functions that the other pages and the Save button call, by name.
    """

    def __init__(self, width: int, height: int, settings=None, **actions) -> None:
        self._frame = frame = Frame(width, height)
        self._side_pages = SidePages(frame, settings, actions)
        self._actions, self._game = actions, None
        self.pugs = [frame.pug(135 + 210 * look, 350, 68, look) for look in range(4)]
        self._headline = frame.text(450, 195, "", 22, bold=True)
        self._note = frame.text(450, 572, "", 13, ACCENT)
        self._button = frame.button(450, 515, 200, 54, "Start", strong=True, size=17)
        self._save = frame.button(790, 515, 140, 40, "Save score", size=12)
        self._counters = {}
        self._shapes = [self._headline, self._note, self._button, self._save]
        for column, (key, title) in enumerate(_COUNTERS.items()):
            x = 230 + 220 * column
            self._counters[key] = frame.text(x, 113, "0", 24, bold=True)
            self._shapes += [self._counters[key], frame.text(x, 143, title, 12, FAINT)]
        for look, name in enumerate(NAMES):
            self._shapes.append(frame.text(135 + 210 * look, 463, name, 12, FAINT))
        self._shapes += self.pugs
        frame.show(GAME, self._shapes)

    def next_click(self) -> int | str:
        """Wait for a click on a pug or the big button. Return 0, 1, 2, 3 or "button".

        Clicks wait in a queue, so one that was made earlier is returned at once.
        """
        while True:
            click = self._frame.next_click()
            for number, pug in enumerate(self.pugs):
                if pug.contains(click):
                    return number
            if self._button.contains(click):
                return "button"
            if not self._actions:
                continue
            if self._save.contains(click):
                self._save_so_far()
            elif (tab := self._frame.tab_at(click)) not in (None, GAME):
                self._side_pages.visit(tab)
                self._frame.show(GAME, self._shapes)

    def forget_clicks(self) -> None:
        """Throw away the clicks that are waiting in the queue."""
        self._frame.forget_clicks()

    def set_button(self, label: str) -> None:
        """Change the words on the big button."""
        with self._frame.changing():
            self._button.setLabel(label)

    def set_headline(self, words: str) -> None:
        """Show a message above the pugs."""
        with self._frame.changing():
            self._headline.setText(words)

    def set_note(self, words: str) -> None:
        """Show a smaller message below the button."""
        with self._frame.changing():
            self._note.setText(words)

    def show_progress(self, game: dict) -> None:
        """Show the game's rounds, longest sequence and score."""
        if not isinstance(game, dict):
            raise TypeError(f"show_progress needs the game dict, not {game!r}")
        self._game = game
        with self._frame.changing():
            for key, counter in self._counters.items():
                counter.setText(game[key])

    def wait_for_start(self) -> None:
        """Wait until Start is pressed. Until then, the pugs hop when they are clicked."""
        self._game = None
        self.set_button("Start")
        if damage := storage.damage():
            self.set_note(damage)
        while (click := self.next_click()) != "button":
            self.pugs[click].highlight(0.25)

    def get_ready(self, game: dict) -> None:
        """Set the page up for the next round."""
        self.show_progress(game)
        self.set_button("Watch...")
        self.set_headline("Watch the pugs, then copy them")
        self.set_note("")

    def pause(self, seconds: float) -> None:
        """Leave the page as it is for a moment."""
        time.sleep(seconds)

    def _save_so_far(self):
        if not self._game or not self._game["score"]:
            self.set_note("Win a round, and you can save your score and play on.")
            return
        self._actions["save_so_far"](self._game)
        score = self._game["score"]
        if self._game.get("saved") == score and str(score) in storage.read_scores():
            self.set_note(f"Your score of {score} is saved. Play on!")
        else:
            self.set_note("Your score was not saved. Is the extension save_so_far written?")
