"""Finds the name that a misspelt one was meant to be."""

from collections.abc import Iterable


def likely_name(name: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """The closest known name, ignoring case, spaces and underscores; empty if none is close."""
    import difflib  # only a failure needs it

    by_letters = {_letters(each): each for each in sorted(known, reverse=True) if each != name}
    close = difflib.get_close_matches(_letters(name), by_letters, n=1, cutoff=cutoff)
    return by_letters[close[0]] if name and close else ""


def _letters(name: str) -> str:
    return name.lower().replace("_", "").replace(" ", "")
