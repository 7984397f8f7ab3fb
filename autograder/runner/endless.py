"""Tells an animation that never ends from a program that is stuck."""

from autograder.model.recording import Delete, Move, Put, Recording

_LEAST_CHANGES = 100


def is_animation(recording: Recording, limit: str) -> bool:
    """`limit` is the one that stopped the program."""
    if limit in ("drawing_calls", "virtual_seconds"):  # it kept drawing or sleeping to the last
        return any(type(event) is Put for event in recording.events)
    if limit in ("cpu_seconds", "output_characters", "reply_mb"):
        return sum(type(event) in (Move, Delete) for event in recording.events) >= _LEAST_CHANGES
    return False
