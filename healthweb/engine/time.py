"""Game time, in whole seconds since midnight of the campaign's first day."""

from healthweb.engine.calendar import Calendar, in_words, weekday
from healthweb.engine.fields import ask
from healthweb.engine.values import Frozen
from healthweb.engine.words import count

TURN = 3
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MONTH = 30 * DAY
YEAR = 365 * DAY

START = 20 * HOUR
DAWN = 6 * HOUR
DUSK = 18 * HOUR
LONGEST = 10_000 * YEAR
"""The longest single advance."""
END = 2**52
"""The clock stops here, so that every deadline is exact in a browser and fits 64 bits."""

_UNITS = ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))


class Span(Frozen):
    """A length of time, as its parts added up."""

    turns: int = ask("Turns", 0, ge=0, le=LONGEST // TURN)
    minutes: int = ask("Minutes", 0, ge=0, le=LONGEST // MINUTE)
    hours: int = ask("Hours", 0, ge=0, le=LONGEST // HOUR)
    days: int = ask("Days", 0, ge=0, le=LONGEST // DAY)
    years: int = ask("Years", 0, ge=0, le=LONGEST // YEAR)

    @property
    def seconds(self) -> int:
        return self.turns * TURN + self.minutes * MINUTE + self.hours * HOUR + self.days * DAY + self.years * YEAR


class Stopwatch(Frozen):
    """Time served toward something that can be paused. It changes only when started or stopped."""

    served: int = 0
    since: int | None = None

    def read(self, now: int) -> int:
        return self.served + (0 if self.since is None else now - self.since)

    def run(self, running: bool, now: int) -> "Stopwatch":
        if running == (self.since is not None):
            return self
        return Stopwatch(served=self.read(now), since=now if running else None)

    def lap(self, now: int) -> "Stopwatch":
        """Keep the reading, but count on from `now`, so that a shortened wait cannot end in the past."""
        return self if self.since is None else Stopwatch(served=self.read(now), since=now)

    def reaches(self, seconds: int) -> int | None:
        """When it will read `seconds`; None while stopped."""
        return None if self.since is None else self.since + max(0, seconds - self.served)


def earliest(*deadlines: int | None) -> int | None:
    first = None
    for deadline in deadlines:
        if deadline is not None and (first is None or deadline < first):
            first = deadline
    return first


def in_units(seconds: int, unit: int) -> int | float:
    """Exact hours or days for a fact: 3, or 3.5."""
    return seconds / unit if seconds % unit else seconds // unit


def turns_in(seconds: int) -> int:
    """Turns, counting a begun one whole."""
    return -(-seconds // TURN)


def duration(seconds: int, round_seconds: int = TURN) -> str:
    """The two largest units, rounded to the nearest: "11 days 4 hours". Under a minute it counts turns or rounds."""
    if seconds < MINUTE:
        is_whole_rounds = round_seconds != TURN and seconds % round_seconds == 0
        return count(seconds // round_seconds, "round") if is_whole_rounds else count(turns_in(seconds), "turn")
    smaller = [size for size, _ in _UNITS if size <= seconds][1]
    seconds = (seconds + smaller // 2) // smaller * smaller
    parts = []
    for size, unit in _UNITS:
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(count(number, unit))
    return " ".join(parts)


def day_of(clock: int, calendar: Calendar = None) -> str:
    """As "12 March 1999", or with no calendar "Night 3". A night keeps its number past midnight."""
    if calendar is not None:
        return in_words(calendar + clock // DAY)
    years, days = divmod((clock - DAWN) // DAY, YEAR // DAY)
    part = "Day" if DAWN <= clock % DAY < DUSK else "Night"
    return f"Year {years + 1:,}, {part.lower()} {days + 1}" if years else f"{part} {days + 1}"


def time_of_day(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def moment(clock: int, calendar: Calendar = None) -> str:
    """The clock as the table reads it: "Night 3, 23:41", or "Fri 12 March 1999, 23:41"."""
    opening = "" if calendar is None else f"{weekday(calendar + clock // DAY)} "
    return f"{opening}{day_of(clock, calendar)}, {time_of_day(clock)}"
