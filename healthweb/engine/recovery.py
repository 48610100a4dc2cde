"""For games whose wounds heal a level at a time, faster under care, and worsen daily until they are treated."""

from collections.abc import Sequence
from typing import TypeVar

from healthweb.engine.time import DAY, Stopwatch

Row = TypeVar("Row")


def row_under_care(table: Sequence[Row], row: Row, rows_up: int) -> Row:
    """Care reads the table of healing times some rows higher, but never above its first."""
    return table[max(0, table.index(row) - rows_up)]


def time_to_heal(level_times: Sequence[int], healing: Stopwatch, now: int) -> int:
    """Seconds until every level has healed. The last heals first, and `healing` is the time already spent on it."""
    return sum(level_times) - min(level_times[-1], healing.read(now)) if level_times else 0


def next_worsening(worsening: bool, deadline: int | None, now: int) -> int | None:
    """When an untreated wound next worsens. A deadline that is already set is kept."""
    return (deadline or now + DAY) if worsening else None
