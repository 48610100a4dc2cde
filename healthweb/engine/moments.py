"""The game times that a sheet holds. They are told by their fields' names."""

from collections.abc import Callable
from typing import Any

from healthweb.engine.fields import specs
from healthweb.engine.sheet import Sheet

NAMES = ("at", "until", "since", "timers")
"""A field holds a time, or several, if its name is one of these or ends in one, as `dies_at` does."""


def with_moments(sheet: Sheet, change: Callable[[int], int]) -> dict[str, Any]:
    """The sheet as JSON, with each time changed. The fields that people write hold none."""
    written = {spec.name for spec in specs(type(sheet))}
    fields = sheet.model_dump(mode="json")
    return fields | _changed({name: value for name, value in fields.items() if name not in written}, change, False)


def _changed(value: Any, change: Callable[[int], int], is_time: bool) -> Any:
    if isinstance(value, dict):
        # A condition's `until` may be a turn of someone's, whose count is no time.
        holds_times = is_time and all(type(part) is int for part in value.values())
        return {
            name: _changed(part, change, holds_times or name.rpartition("_")[2] in NAMES)
            for name, part in value.items()
        }
    if isinstance(value, list):
        return [_changed(part, change, is_time) for part in value]
    return change(value) if is_time and type(value) is int else value
