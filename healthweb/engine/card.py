"""A game's card, as plain data that the pages draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Facts = Mapping[str, Any]
Tone = Literal["", "danger", "asleep", "dead"]


@dataclass
class Chip:
    text: str
    at: int | None = None
    """A deadline: the browser counts down to it, after the text."""
    danger: bool = False
    kind: Literal["", "condition", "spent"] = ""


@dataclass
class Gauge:
    """Boxes with marks, a bar, or a row of pips."""

    kind: Literal["boxes", "bar", "pips"]
    label: str = ""
    marks: str = ""
    """For boxes: any of `*`, `X`, `/` and `.`. For pips: `o` for a full one, `.` for an empty one."""
    fresh: str = ""
    """In a preview, `1` under each mark that would change."""
    breaks: str = ""
    """`1` under each box that begins a new band of the track."""
    stepped: bool = False
    """Boxes drawn as the rising steps of a ladder, filled in place of marked."""
    colour: Literal["", "health", "vitality", "blood", "beats"] = ""
    value: int = 0
    extra: int = 0
    """Drawn after the value, in a colour of its own."""
    most: int = 0
    spoken: str = ""
    """What a screen reader says of it."""


@dataclass
class Rung:
    """One line of a track written out in full, as on the player's own phone."""

    mark: str
    label: str
    note: str = ""
    current: bool = False


@dataclass
class Face:
    """What a game's own card shows. It is made from facts alone, and may change only when the sheet does."""

    level: str
    aside: str = ""
    aside_at: int | None = None
    """A deadline, counted down in turns."""
    gauges: list[Gauge] = field(default_factory=list)
    chips: list[Chip] = field(default_factory=list)
    tone: Tone = ""
    moment: str = ""
    """Follows the name on the shared screen, once, when it first appears: "dies"."""
    ladder: list[Rung] = field(default_factory=list)
    """Stands in for the first gauge on the player's own phone."""


def plain_face(facts: Facts) -> Face:
    """For a game with no card of its own: its status, and its numbers as chips."""
    numbers = {name: value for name, value in facts.items() if type(value) is int}
    return Face(
        level=facts["status"].replace("_", " ").capitalize(),
        chips=[Chip(f"{name.replace('_', ' ').capitalize()} {value}") for name, value in numbers.items()],
        tone="dead" if facts["status"] == "dead" else "",
    )
