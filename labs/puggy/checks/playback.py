"""Runs `play_sequence` on four pugs in a window of their own."""

from checks import data
from checks.watching import Watcher


def watch_playback(student, sequence):
    window = student.window(640, 220)
    pugs = [student.make("Pug", student.point(95 + 150 * n, 115), 48, n) for n in range(4)]
    for pug in pugs:
        pug.draw(window)
    watcher, since = Watcher(student, window), student.moment
    given_pugs, given = list(pugs), list(sequence)
    run = student.start("play_sequence", given_pugs, given)
    run.description = f"I called play_sequence(pugs, {list(sequence)})."
    run.finish()
    data.expect_unchanged(given, sequence, "sequence")
    data.expect_unchanged(given_pugs, pugs, "pugs")
    return watcher, watcher.flashes(since)
