"""How much one run of a student's program may use."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Positive = Annotated[int, Meta(gt=0)]
LimitName = Literal[
    "drawing_calls", "output_characters", "virtual_seconds", "memory_mb", "cpu_seconds",
    "scratch_mb", "reply_mb", "blocked_seconds", "wall_seconds",
]  # fmt: skip

# New objects between two looks for garbage. A check makes many more than Python's usual 700.
RARE_COLLECTIONS = 10_000


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    drawing_calls: Positive = 50_000
    output_characters: Positive = 1_000_000
    virtual_seconds: Positive = 36_000
    memory_mb: Positive = 160
    cpu_seconds: Positive = 2
    scratch_mb: Positive = 32
    reply_mb: Positive = 16
    blocked_seconds: Positive = 1
    wall_seconds: Positive = 60
