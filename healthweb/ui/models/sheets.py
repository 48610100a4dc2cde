"""Forms that are sent whole."""

from dataclasses import dataclass, field
from typing import Literal

from healthweb.ui.models.forms import Option


@dataclass
class Input:
    """One box of a form that is sent whole."""

    name: str
    label: str
    kind: Literal["text", "short", "number", "switch", "choice", "area"]
    value: str = ""
    help: str = ""
    options: list[Option] = field(default_factory=list)
    key: str = ""


@dataclass
class Section:
    heading: str
    inputs: list[Input]


@dataclass
class AttackAction:
    """One of a game's harming actions, with the boxes that it would take."""

    name: str
    label: str
    on: bool
    inputs: list[Input]


@dataclass
class AttackRow:
    name: str
    actions: list[AttackAction]


@dataclass
class Attacks:
    system: str
    saved: list[AttackRow]
    blank: AttackRow
    room: int
    """For how many more."""


@dataclass
class SheetForm:
    title: str
    name: str = ""
    games: list[Option] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    folded: list[Section] = field(default_factory=list)
    attacks: Attacks | None = None
    was: str = ""
    """The values that the form opened with, so that saving it changes only what was edited."""
