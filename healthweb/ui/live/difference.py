"""What a page must be sent to go from one model to the next. Its store is flat, and never drops a key."""

import dataclasses
from functools import cache
from typing import Any

from healthweb.ui.page_models.base import KEPT, PREFIX
from healthweb.ui.views.replaced import replaced

Changes = dict[str, Any]


def item_key(prefix: str, key: object) -> str:
    return f"{prefix}-{key}"


@cache
def prefixes(model: type) -> dict[str, str | None]:
    """Each field's name, with its prefix if its items travel one by one."""
    return {field.name: field.metadata.get(PREFIX) for field in dataclasses.fields(model)}


def difference(old: Any, new: Any) -> Changes:
    """With no `old`, all of `new`: even what is empty, since a page that reconnects may hold an earlier value."""
    changes: Changes = {}
    for name, prefix in prefixes(type(new)).items():
        was, now = getattr(old, name, KEPT), getattr(new, name)
        if now is was or now is KEPT:
            continue
        if prefix:
            changes |= _item_changes(prefix, {} if old is None else was, now)
        elif now != was:
            changes[name] = now
    return changes


def erased(old: Any) -> Changes:
    """For a page that may no longer show it."""
    if old is None:
        return {}
    kept = [name for name, value in vars(old).items() if value is KEPT]
    return dict.fromkeys([*difference(None, old), *kept])


def _item_changes(prefix: str, old: dict[Any, Any], new: dict[Any, Any]) -> Changes:
    """Only pages that had an item are told that it is gone: to any other, its key would count the hidden."""
    changed = [key for key in replaced(old, new) if new[key] != old.get(key)]
    still_there = len(new) - sum(key not in old for key in changed)
    gone = sorted(old.keys() - new.keys()) if still_there < len(old) else ()
    return {item_key(prefix, key): new.get(key) for key in (*changed, *gone)}
