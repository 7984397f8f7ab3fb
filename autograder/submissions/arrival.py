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
DOWNLOADED = (
    "download"  # ordered by when the platform made the zip, which is the same for all in it
)
FORMAT_1 = "format 1"  # that kept no order, so any version that is new to labkit is later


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
    is_whole: bool = True  # False for a slip, such as an empty file: any other version goes first
    # Only the exchange knows the rest.
    time: Moment | None = None
    uid: int = 0
    secret: bytes = b""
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
        return f"{self.key}:{self.digest}"

    @property
    def short_version(self) -> str:
        return f"{self.key}:{self.digest[:8]}"

    def holding(self, work: Work) -> "Arrival":
        """This arrival, now that its work has been read."""
        if work.made and not self.ordered_by:
            return replace(
                self, digest=work.digest(), ordered_by="time", order=work.made.timestamp()
            )
        return replace(self, digest=work.digest())


def latest(arrivals: Sequence[Arrival]) -> Arrival:
    return finalists(arrivals)[0]


def finalists(arrivals: Sequence[Arrival]) -> list[Arrival]:
    """The last by each source's own order; where it has none, the last that was new to labkit.

    `arrivals` are as received, and the newest finalist comes first. The others are those that may
    yet be later than it.
    """
    first_seen: dict[str, int] = {}
    for position, arrival in enumerate(arrivals):
        first_seen.setdefault(arrival.version, position)
    in_order = {arrival.version for arrival in arrivals if arrival.ordered_by not in ("", FORMAT_1)}
    last = {}
    for arrival in sorted(
        arrivals, key=lambda arrival: (arrival.order, first_seen[arrival.version])
    ):
        if arrival.ordered_by not in ("", FORMAT_1, DOWNLOADED):
            last[arrival.ordered_by] = arrival  # this order runs across a team's members too
        elif arrival.ordered_by == DOWNLOADED or arrival.version not in in_order:
            last[f"{arrival.ordered_by} {arrival.platform} {arrival.id}"] = arrival
    newest, *others = sorted(last.values(), key=lambda arrival: -first_seen[arrival.version])
    return [newest, *(other for other in others if not _supersedes(newest, other))]


def _supersedes(new: Arrival, old: Arrival) -> bool:
    """Does receiving `new` after `old` settle it? It does if the instructor chose to give it."""
    if new.digest == old.digest or FORMAT_1 in (new.ordered_by, old.ordered_by):
        return True
    if (new.platform, new.id) == (old.platform, old.id):
        return DOWNLOADED not in (new.ordered_by, old.ordered_by)
    return new.platform in ("file", "submitted") or new.platform == "folder" != old.platform
