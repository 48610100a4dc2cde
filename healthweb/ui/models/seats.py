"""Seats, and the links that lead to them."""

from dataclasses import dataclass
from typing import Literal

from healthweb.engine.ruleset import Advice
from healthweb.ui.models.cards import Card
from healthweb.ui.models.forms import Option

SeatStatus = Literal["", "Online", "Seated", "Link not opened", "Free"]


@dataclass
class Seat:
    id: str
    name: str
    taken: bool
    status: SeatStatus = ""


@dataclass
class SeatRequest:
    character: str
    name: str
    number: str


@dataclass
class Waiting:
    """A request for a seat, as the phone that made it sees it."""

    name: str
    """Empty if the character has left the lobby's list, for whatever reason."""
    number: str
    free: bool


@dataclass
class JoinCode:
    address: str
    qr: str
    """Empty while there is no seat to take."""


@dataclass
class Invitation:
    character: str
    name: str
    qr: str
    needs_wifi: bool


@dataclass
class Member:
    id: str
    name: str


@dataclass
class Share:
    advice: str
    """How players get in, at this address and as joining now stands."""
    join: str
    qr: str
    screen: str
    overlay: str
    origins: list[Option]
    seats: list[Seat]
    joining: list[Option]
    staff: list[Member]
    """For the game master alone."""


@dataclass
class Handover:
    """A link with a key in it."""

    title: str
    link: str
    qr: str
    once: bool
    for_staff: bool = False
    """It is the key of a member of staff who has just been added."""


@dataclass
class Turn:
    """A player's place in a fight."""

    is_up: bool
    is_next: bool
    initiative: str
    dice: str
    """Their roll, while they owe a number."""
    reminders: list[str]


@dataclass
class Me:
    card: Card
    advice: list[Advice]
    sheet: str
    notes: str
    hidden: bool
    turn: Turn | None
    pressing: Option | None
