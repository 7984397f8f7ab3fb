"""What a check did to one load of a program, in order: how far it had got at each moment."""

import zlib
from typing import Literal

from msgspec import Struct

from autograder.model.recording import Recording

# "call" and "input" are the check's doing. The last three are where the program paused.
Kind = Literal["call", "input", "stand-in", "running", "waiting", "finished"]


class Milestone(Struct, frozen=True, array_like=True, gc=False):
    kind: Kind
    name: str  # of the function, or the kind of input
    details: int  # a checksum of the arguments, or of what was typed or clicked
    moment: int
    time: float


class Trail(Struct):
    recording: Recording
    chances: list[int]  # the moments at which random numbers were drawn
    milestones: list[Milestone] = []

    def add(self, kind: Kind, time: float, name: str = "", details: str = "") -> None:
        checksum = zlib.crc32(details.encode(errors="replace"))
        self.milestones.append(Milestone(kind, name, checksum, len(self.recording.events), time))
