"""The difference between two JSON objects, in a form that can be applied in either direction."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

Json = dict[str, Any]

SHORT_TEXT = 80
"""Text up to this long is replaced whole."""


class Edit(NamedTuple):
    path: str
    """Keys joined with dots, such as "sheet.lethal"."""
    before: Any
    after: Any
    at: int | None = None
    """For a list or a long text: where the stretch `before` gives way to the stretch `after`."""


def between(before: Json, after: Json) -> tuple[Edit, ...]:
    return tuple(_differences("", before, after))


def apply(value: Json, edits: Sequence[Edit]) -> None:
    """In place. If the edits do not fit, it raises `LookupError` or `TypeError`."""
    for edit in edits:
        _put(value, edit.path, edit.at, edit.before, edit.after)


def revert(value: Json, edits: Sequence[Edit]) -> None:
    for edit in reversed(edits):
        _put(value, edit.path, edit.at, edit.after, edit.before)


def _put(value: Json, path: str, at: int | None, old: Any, new: Any) -> None:
    key, _, deeper = path.partition(".")
    if deeper:
        value[key] = dict(value[key])  # it may be the very object that an earlier edit holds
        _put(value[key], deeper, at, old, new)
    else:
        value[key] = new if at is None else value[key][:at] + new + value[key][at + len(old) :]


def _differences(prefix: str, before: Json, after: Json) -> Iterator[Edit]:
    for key, new in after.items():
        path, old = prefix + key, before[key]
        if old == new:
            continue
        if _same_shape(old, new):
            yield from _differences(f"{path}.", old, new)
        elif isinstance(old, list) and isinstance(new, list):
            yield from _list_edits(path, old, new)
        elif isinstance(old, str) and isinstance(new, str) and len(old) > SHORT_TEXT:
            start, old, new = _trimmed(old, new)
            yield Edit(path, old, new, start)
        else:
            yield Edit(path, old, new)


def _same_shape(old: Any, new: Any) -> bool:
    both_objects = isinstance(old, dict) and isinstance(new, dict)
    return both_objects and old.keys() == new.keys() and all(key and "." not in key for key in old)


def _list_edits(path: str, before: list[Any], after: list[Any]) -> Iterator[Edit]:
    start, before, after = _trimmed(before, after)
    matcher = SequenceMatcher(None, list(map(json.dumps, before)), list(map(json.dumps, after)))
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            yield Edit(path, before[old_start:old_end], after[new_start:new_end], start + new_start)


def _trimmed(before: Sequence[Any], after: Sequence[Any]) -> tuple[int, Any, Any]:
    """Where two sequences begin to differ, and each without the start and the end that they share."""
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    return start, before[start : len(before) - end], after[start : len(after) - end]


def _shared_start(first: Sequence[Any], second: Sequence[Any]) -> int:
    differing = (place for place, (left, right) in enumerate(zip(first, second, strict=False)) if left != right)
    return next(differing, min(len(first), len(second)))
