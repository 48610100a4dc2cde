"""Dates in the Gregorian calendar, for any year."""

import contextlib
import datetime
from typing import Annotated

from pydantic import AfterValidator, WithJsonSchema

Calendar = int | None
"""The number of the date on which the clock began, where 1 is 1 January of the year 1. None for no dates."""

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
LONGEST_YEAR = 6
"""In digits."""

# Python's dates end with the year 9999. The calendar repeats every 400 years, weekdays included.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097


def day_number(text: str) -> int:
    """Of a date such as "1999-03-12"."""
    parts = text.split("-")
    if len(parts) == 3 and all(part.isascii() and part.isdecimal() for part in parts):
        year, month, day = parts
        if 4 <= len(year) <= LONGEST_YEAR and len(month) <= 2 and len(day) <= 2 and int(year):
            cycles, within = divmod(int(year) - 1, _CYCLE_YEARS)
            with contextlib.suppress(ValueError):
                return cycles * _CYCLE_DAYS + datetime.date(within + 1, int(month), int(day)).toordinal()
    raise ValueError("must be a real date, as year, month and day: 1999-03-12")


def _parts(number: int) -> tuple[int, int, int]:
    cycles, within = divmod(number - 1, _CYCLE_DAYS)
    date = datetime.date.fromordinal(within + 1)
    return cycles * _CYCLE_YEARS + date.year, date.month, date.day


def as_typed(number: int) -> str:
    """The reverse of `day_number`."""
    return "{:04}-{:02}-{:02}".format(*_parts(number))


def in_words(number: int) -> str:
    """As "12 March 1999"."""
    year, month, day = _parts(number)
    return f"{day} {MONTHS[month - 1]} {year}"


def weekday(number: int) -> str:
    return WEEKDAYS[(number - 1) % len(WEEKDAYS)]


def _checked(text: str) -> str:
    return as_typed(day_number(text.strip()))


Date = Annotated[
    str, AfterValidator(_checked), WithJsonSchema({"type": "string", "pattern": r"^[0-9]{4,6}-[0-9]{2}-[0-9]{2}$"})
]
