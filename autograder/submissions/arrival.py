"""An arrival: one piece of work as it was received, and what its source said of it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from autograder.files.digests import digest
from autograder.model.release import Moment
from autograder.submissions.work import Work

Platform = Literal[
    "canvas", "moodle", "blackboard", "brightspace", "github", "gradescope", "exchange",
    "submitted",  # the instructor put it in the course's submitted/
    "folder",  # one of a class's folders or files, which is named after its student
    "file",  # given alone, or among files that keep their own names
]  # fmt: skip


class Arrival(Struct, frozen=True, omit_defaults=True):
    platform: Platform
    id: str  # the platform's lasting id for a person or group; a folder's or a file's name
    name: str = ""
    keys: tuple[str, ...] = ()  # the sender's logins, numbers and addresses
    source: str = ""  # the platform's own name for this upload
    ordered_by: str = ""  # two arrivals can be compared by `order` only if this is the same
    order: float = 0
    is_late: bool = False  # by the platform's flag
    digest: str = ""  # of the work; empty until that has been read
    # Only the exchange knows the rest.
    time: Moment | None = None
    uid: int = 0
    secret: bytes = b""
    is_whole: bool = True
    remarks: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """What a match is about: the sender if the platform knows them, or else this work."""
        if self.platform == "folder":
            return f"{self.id}-{self.digest[:8]}"
        if self.platform in ("file", "submitted"):  # partners may each send the same files
            return f"{self.id}-{digest(f'{self.digest} {self.order:f}'.encode())[:8]}"
        if self.platform == "exchange":
            return self.id
        return f"{self.platform}-{self.id}"

    @property
    def version(self) -> str:
        """What a repair, a withdrawal or a mark is about: these files, from this sender."""
        return f"{self.key} {self.digest}"

    def holding(self, work: Work) -> "Arrival":
        """This arrival, now that its work has been read."""
        if work.made and not self.ordered_by:
            return replace(
                self, digest=work.digest(), ordered_by="time", order=work.made.timestamp()
            )
        return replace(self, digest=work.digest())


def latest(arrivals: Sequence[Arrival]) -> Arrival:
    """The last by the source's own order. Where there is none, the last that was new to labkit.

    `arrivals` are in the order in which they were received.
    """
    first_seen: dict[str, int] = {}
    for position, arrival in enumerate(arrivals):
        first_seen.setdefault(arrival.version, position)
    in_order = {arrival.version for arrival in arrivals if arrival.ordered_by}
    finalists = {
        arrival.ordered_by: arrival
        for arrival in sorted(arrivals, key=lambda one: (one.order, first_seen[one.version]))
        if arrival.ordered_by or arrival.version not in in_order
    }
    return max(finalists.values(), key=lambda arrival: first_seen[arrival.version])
