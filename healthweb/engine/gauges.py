"""The gauges that games' cards are built from."""

from collections.abc import Sequence
from typing import Any

from healthweb.engine.card import Gauge
from healthweb.engine.words import listed

MOST_PIPS = 12
MARKS = {"*": "aggravated", "X": "lethal", "/": "bashing"}


def boxes(marks: str, *, label: str = "", spoken: str = "", bands: Sequence[int] = (), stepped: bool = False) -> Gauge:
    """`bands` are the sizes of the track's bands, where it has any."""
    said = listed(f"{marks.count(mark)} {kind}" for mark, kind in MARKS.items() if mark in marks) or "No marks"
    breaks = "".join("1".ljust(size, "0") for size in bands if size)
    return Gauge(
        "boxes", label, marks, breaks=breaks, stepped=stepped, spoken=spoken or f"{said} in {len(marks)} boxes"
    )


def bar(label: str, value: int, most: int, colour: Any, *, extra: int = 0, extra_label: str = "") -> Gauge:
    spoken = f"{label} {value} of {most}" + (f", {extra_label} {extra}" if extra else "")
    return Gauge("bar", label, colour=colour, value=value, extra=extra, most=most, spoken=spoken)


def pips(label: str, value: int, most: int, colour: Any) -> Gauge:
    """Too many to count at a glance become a bar."""
    if most > MOST_PIPS:
        return bar(label, value, most, colour)
    return Gauge("pips", label, ("o" * value).ljust(most, "."), colour=colour, spoken=f"{label} {value} of {most}")
