"""Caching on the identity of a view."""

import functools
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

V = TypeVar("V")
T = TypeVar("T")


def once_each(present: Callable[[V], T]) -> Callable[[V], T]:
    """Keeps the result for as long as its one argument lives. Callers share that result, and must not change it."""
    results: WeakKeyDictionary[V, T] = WeakKeyDictionary()

    @functools.wraps(present)
    def cached(view: V) -> T:
        try:
            return results[view]
        except KeyError:
            return results.setdefault(view, present(view))

    return cached
