"""Plays the whole program as a person would: watch the pugs, then click them back."""

from checks.watching import Watcher, button_of


def play_whole_game(student, run, rounds_won):
    """Win some rounds and lose one. Return the run, which may stop early if it is unfinished."""
    window = student.windows[-1] if student.windows else None
    if not window or len(window.shapes("Pug")) < 4 or not window.shapes("Button"):
        return run
    watcher, button = Watcher(student, window), button_of(window)

    def click(target):
        """Click, wait until it is ready for more, and return the pugs that lit up meanwhile."""
        since = student.moment
        run.click(target, wait=0.05)
        run.wait(0.25)
        run.until(lambda: "click" in run.polls, within=120, every=0.4)
        return [flash.pug for flash in watcher.flashes(since)]

    for number in range(rounds_won + 1):
        answer = click(button)
        if not answer:
            return run
        if number == rounds_won:
            answer[-1] = (answer[-1] + 1) % 4
        for pug in answer:
            click(watcher.pugs[pug])
    click(button)
    return run
