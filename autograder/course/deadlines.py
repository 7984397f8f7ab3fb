"""Due dates as an instructor writes them, and what lateness costs."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import Annotated

from msgspec import Meta, Struct

_WRITTEN = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?([+-]\d\d:\d\d)?)?")


class LatePolicy(Struct, frozen=True, forbid_unknown_fields=True):
    percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0  # of full marks, per day begun
    grace_minutes: Annotated[int, Meta(ge=0, le=100_000)] = 0
    most_days: Annotated[int, Meta(ge=0)] | None = None  # work later than this scores nothing

    def days_late(self, deadline: datetime, handed_in: datetime) -> int:
        """Days begun since the deadline, by the course's clocks: one may be 23 or 25 hours long."""
        moment = handed_in.astimezone(timezone.utc) - timedelta(minutes=self.grace_minutes)
        if moment <= deadline:
            return 0
        days = max((moment - deadline).days, 1)
        while moment > _later_reading(deadline + timedelta(days=days)):
            days += 1
        return days

    def penalty(self, days: int, score: float, max_score: float) -> float:
        """The points to take off, never more than were earned."""
        if self.most_days is not None and days > self.most_days:
            return score
        return min(score, round(max_score * self.percent_per_day * days / 100, 2))


def deadline_from(written: object, zone: tzinfo) -> datetime:
    """A date alone, or 23:59, means the very end of that day. Raises ValueError."""
    if isinstance(written, str) and _WRITTEN.fullmatch(written.strip()):
        written = (datetime if ":" in written else date).fromisoformat(written.strip())
    if not isinstance(written, date) or not 2000 <= written.year < 3000:
        raise ValueError("it is not a date")
    moment = written if isinstance(written, datetime) else datetime.combine(written, time.max)
    if moment.time() == time(23, 59):
        moment = datetime.combine(moment, time.max, moment.tzinfo)
    return moment.astimezone(zone) if moment.tzinfo else _later_reading(moment.replace(tzinfo=zone))


def _later_reading(moment: datetime) -> datetime:
    """When the clocks change, a time can happen twice or never. The student gets the benefit."""
    return max(moment.replace(fold=0), moment.replace(fold=1), key=datetime.timestamp)
