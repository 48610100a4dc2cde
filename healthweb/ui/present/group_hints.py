"""One hint for a field that several characters are asked at once."""

from collections.abc import Sequence
from typing import TypeVar

from healthweb.engine.action import Hint

T = TypeVar("T")


def merged(hints: Sequence[Hint]) -> Hint:
    """It offers whatever any of them can take, and says or presumes only what is true of them all."""
    first = hints[0]
    if len(hints) == 1:
        return first
    return Hint(
        note=_common([hint.note for hint in hints]) or "",
        options=_all_options(hints),
        examples={
            key: text for key, text in first.examples.items() if all(hint.examples.get(key) == text for hint in hints)
        },
        describe=first.describe,
        value=_common([hint.value for hint in hints]),
        fixed=all(hint.fixed for hint in hints),
        may_name=first.may_name,
    )


def _common(values: Sequence[T]) -> T | None:
    return values[0] if all(value == values[0] for value in values) else None


def _all_options(hints: Sequence[Hint]) -> list[int | str] | None:
    if any(hint.options is None for hint in hints):
        return None
    options = list(dict.fromkeys(option for hint in hints for option in hint.options or ()))
    return sorted(options) if all(isinstance(option, int) for option in options) else options
