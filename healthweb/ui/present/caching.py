"""Caching on the identity of a view."""

import functools
from collections.abc import Callable
from typing import TypeVar

from healthweb.ui.views.values import Lasting

V = TypeVar("V", bound=Lasting)
T = TypeVar("T")


def once_each(present: Callable[[V], T]) -> Callable[[V], T]:
    """Keeps the result with its one argument. Callers share that result, and must not change it."""

    @functools.wraps(present)
    def cached(view: V) -> T:
        try:
            return view.presented[present]
        except KeyError:
            return view.presented.setdefault(present, present(view))

    return cached
