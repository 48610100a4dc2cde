"""The console's table of characters, and the fight that it shows."""

from dataclasses import dataclass
from typing import Literal


@dataclass
class Group:
    """A run of rows that belong together."""

    kind: Literal["fight", "apart", "party", "foe", "other", "off"]
    heading: str
    ids: list[str]


@dataclass
class Fight:
    name: str
    order: list[str]
    initiative: dict[str, int]
    unrolled: int
    """In round 0: how many of the living have no number yet."""


@dataclass
class Reminder:
    condition: str
    note: str


@dataclass
class Startable:
    """A prepared encounter."""

    name: str
    cast: str


@dataclass
class Ending:
    """What clearing the foes would do."""

    dead: str
    living: str
