"""Finding what has changed in a mapping whose other values are the very objects that they were."""

import itertools
import operator
from collections.abc import Iterator, Mapping
from typing import TypeVar

K = TypeVar("K")


def replaced(old: Mapping[K, object], new: Mapping[K, object]) -> Iterator[K]:
    """The keys of `new` that are not in `old`, or hold another object there. Every hit asks this of a whole crowd."""
    return itertools.compress(new, map(operator.is_not, new.values(), map(old.get, new)))
