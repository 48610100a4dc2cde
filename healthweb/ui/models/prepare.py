"""The library of foes, and prepared encounters."""

from dataclasses import dataclass, field

from healthweb.ui.models.forms import Option


@dataclass
class FoeRow:
    name: str
    initials: str
    alias: str
    about: str
    """Its attacks and initiative, and its game if that is not the campaign's."""
    tags: list[str]


@dataclass
class Found:
    """The library under a search."""

    foes: list[FoeRow]
    more: int
    """How many others match."""


@dataclass
class Member:
    name: str
    count: int = 0
    note: str = ""


@dataclass
class EncounterRow:
    name: str
    size: str
    members: list[Member]


@dataclass
class GroupRow:
    foe: str
    count: int
    visibility: list[Option]


@dataclass
class EncounterForm:
    name: str
    groups: list[GroupRow]
    characters: list[Option]
    size: str


@dataclass
class Prepare:
    library_size: int

    # While the Prepare tab is on show.
    library: Found | None = None
    encounters: list[EncounterRow] = field(default_factory=list)

    # For the open dialog.
    offered: Found | None = None
    form: EncounterForm | None = None
