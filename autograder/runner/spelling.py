"""Finds the name that a misspelt one was meant to be."""

from collections.abc import Iterable


def likely_name(name: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """The closest known name, ignoring case, spaces and underscores; empty if none is close."""
    import difflib  # only a failure needs it

    by_letters = {_letters(other): other for other in sorted(known, reverse=True) if other != name}
    close = difflib.get_close_matches(_letters(name), by_letters, n=1, cutoff=cutoff)
    return by_letters[close[0]] if name and close else ""


def one_slip_from(name: str, known: Iterable[str]) -> str:
    """A known name that differs only in case, in underscores or by one letter; or empty."""
    letters = _letters(name)
    near = [other for other in known if abs(len(_letters(other)) - len(letters)) <= 1]
    return likely_name(name, near, cutoff=0.75)


def _letters(name: str) -> str:
    return name.lower().replace("_", "").replace(" ", "")
