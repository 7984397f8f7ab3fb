"""Says how a wrong list, string or dict differs from the right one."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

_MOST_ITEMS, _MOST_NAMED = 2000, 5
_PLAIN_TO_SEE = 2  # items; anyone can compare two values this short


def difference(value: Any, right: Any) -> str:
    """One sentence, or "" if the two values say it well enough."""
    if type(value) is not type(right) or not isinstance(value, list | tuple | str | dict):
        return ""
    if not _PLAIN_TO_SEE < max(len(value), len(right)) <= _MOST_ITEMS or not value or not right:
        return ""
    if isinstance(value, dict):
        return _of_dicts(value, right)
    if isinstance(value, str):
        return _of_strings(value, right)
    return _of_lists(value, right)


def _of_dicts(value: dict[Any, Any], right: dict[Any, Any]) -> str:
    if value.keys() != right.keys():
        return _lacking_and_extra(list(value), list(right), "key ")
    key = next(key for key in right if value[key] != right[key])
    return f"The value of {key!r} should be {right[key]!r}, not {value[key]!r}."


def _of_strings(value: str, right: str) -> str:
    if value.lower() == right.lower():
        return "Only the capitals differ."
    if value.split() == right.split():
        return "Only the spaces differ."
    if len(value) != len(right):
        is_alike = set(value) == set(right)
        return f"It has {len(value)} characters, not {len(right)}." if is_alike else ""
    places = [str(at) for at in range(len(value)) if value[at] != right[at]]
    return f"They differ at position {' and '.join(places)}." if len(places) <= 2 else ""


def _of_lists(value: Sequence[Any], right: Sequence[Any]) -> str:
    if list(value) == [str(item) for item in right]:
        return "Its items are strings."
    if value == right[::-1]:
        return "It is back to front."
    if value[: len(right)] == right:
        return f"It is too long: it has {_listed(value[len(right) :])} on its end."
    if value[-len(right) :] == right:
        return f"It is too long: it has {_listed(value[: -len(right)])} in front."
    if value == right[: len(value)]:
        return f"It is too short: it lacks {_listed(right[len(value) :])} at its end."
    return _lacking_and_extra(value, right) or "It has the right items in the wrong order."


def _lacking_and_extra(value: Sequence[Any], right: Sequence[Any], noun: str = "") -> str:
    found, wanted = Counter(map(repr, value)), Counter(map(repr, right))
    lacking, extra = list((wanted - found).elements()), list((found - wanted).elements())
    sentences = []
    if lacking:
        sentences.append(f"It lacks {noun}{_joined(lacking)}.")
    if extra:
        sentences.append(f"It has an extra {noun}{_joined(extra)}.")
    return " ".join(sentences)


def _listed(items: Sequence[Any]) -> str:
    return _joined([repr(item) for item in items])


def _joined(words: list[str]) -> str:
    more = f" and {len(words) - _MOST_NAMED} more" if len(words) > _MOST_NAMED else ""
    return ", ".join(words[:_MOST_NAMED]) + more
