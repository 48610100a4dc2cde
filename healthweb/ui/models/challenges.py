"""Challenges, as the phone and the console show them."""

from dataclasses import dataclass, field

from healthweb.ui.models.forms import Row


@dataclass
class Move:
    command: str
    label: str
    note: str = ""
    """What it does, and what it costs."""


@dataclass
class Side:
    """What one of the two can do now."""

    character: str
    name: str
    throws: bool
    moves: list[Move]


@dataclass
class ShownHand:
    name: str
    hand: str
    won: bool


@dataclass
class OpenChallenge:
    """One open challenge."""

    id: str
    step: str
    """A move hands it back, to say which throw it was meant for."""
    title: str
    terms: str
    status: str
    hands: list[ShownHand]
    """Empty until both are in."""
    sides: list[Side]
    is_due: bool
    """Whether it waits for the viewer."""


@dataclass
class Closed:
    """How a player's last challenge ended."""

    entry: int
    lines: list[str]


@dataclass
class Offer:
    """The form that opens one. A picker alone has no `deed`."""

    rows: list[Row]
    note: str = ""
    problem: str = ""
    deed: str = ""


@dataclass
class Challenges:
    may_offer: bool = False
    pressing: list[OpenChallenge] = field(default_factory=list)
    """In the phone's dock, or in the console's side column."""
    rest: list[OpenChallenge] = field(default_factory=list)
    """Above the phone's card, or in the console's dialog."""
    offer: Offer | None = None
    closed: Closed | None = None
    total: int = 0
    """This and the rest are for the console."""
    due: int = 0
    more: int = 0
    """Those that its search found, and that are not listed."""
