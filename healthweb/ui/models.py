"""The pieces of the pages' models. Empty fields are left out on the way, so components must not count on one."""

from dataclasses import dataclass, field
from typing import Literal

from healthweb.engine.card import Face
from healthweb.engine.ruleset import Advice


@dataclass
class Card(Face):
    id: str = ""
    name: str = ""
    initials: str = ""
    portrait: str = ""
    status: str = ""
    word: str = ""
    """How they are doing, in the few words that every game shares."""
    vague: bool = False
    badge: str = ""
    """For the game master: how the table sees this character."""


@dataclass
class Head:
    name: str
    code: str
    clock: int | None = None
    epoch: float | None = None
    """In place of `clock` while it runs: the real time at which it would have read 0."""
    round: int = 0
    turn: str = ""
    turn_name: str = ""
    next_name: str = ""
    title: str = ""
    """The window's."""


@dataclass
class Reason:
    text: str
    rule: str = ""
    when: str = ""


@dataclass
class Logged:
    id: int
    headline: Reason
    reasons: list[Reason]
    undone: bool = False
    can_undo: bool = False


@dataclass
class Option:
    """A button that answers `name` with `value`."""

    name: str
    value: str
    label: str
    on: bool = False
    example: str = ""
    key: str = ""


@dataclass
class Box:
    """A box whose text answers `name`."""

    name: str
    label: str
    value: str = ""
    keyboard: Literal["", "numeric", "decimal"] = ""
    wanted: bool = False
    """It has just been asked for, and takes the cursor."""


@dataclass
class Row:
    name: str
    label: str
    note: str = ""
    options: list[Option] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    kind: str = ""


@dataclass
class Outcome:
    was: str
    card: Card


@dataclass
class Form:
    help: str = ""
    rows: list[Row] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)
    missing: str = ""
    problem: str = ""
    fatal: str = ""
    serial: int = 0
    """Changes when the boxes should take the values given here, in place of what was typed."""


@dataclass
class Note:
    heading: str
    text: str


@dataclass
class Panel:
    """The chosen characters, and what can be done to them."""

    title: str
    subtitle: str = ""
    groups: list[Option] = field(default_factory=list)
    actions: list[Option] = field(default_factory=list)
    form: Form | None = None
    notes: list[Note] = field(default_factory=list)
    single: bool = False
    hidden: bool = False


@dataclass
class Input:
    """One box of a form that is sent whole."""

    name: str
    label: str
    kind: Literal["text", "number", "switch", "choice", "area"]
    value: str = ""
    help: str = ""
    options: list[Option] = field(default_factory=list)
    key: str = ""


@dataclass
class Section:
    heading: str
    inputs: list[Input]


@dataclass
class SheetForm:
    title: str
    name: str = ""
    games: list[Option] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    was: str = ""
    """The values that the form opened with, so that saving it changes only what was edited."""


@dataclass
class Named:
    id: str
    name: str


@dataclass
class Seat:
    id: str
    name: str
    taken: bool
    status: Literal["", "Online", "Seated", "Free"] = ""


@dataclass
class SeatRequest:
    character: str
    name: str
    number: str


@dataclass
class Question:
    id: str
    text: str


@dataclass
class Count:
    """How many characters come under a heading."""

    heading: str
    number: int


@dataclass
class Upcoming:
    text: str
    at: int
    unit: Literal["", "turns"]
    danger: bool


@dataclass
class Undoable:
    entry: int
    text: str


@dataclass
class JoinCode:
    address: str
    qr: str


@dataclass
class Invitation:
    character: str
    name: str
    qr: str


@dataclass
class Notice:
    text: str
    serial: int
    bad: bool = False


@dataclass
class Share:
    join: str
    qr: str
    screen: str
    overlay: str
    origins: list[Option]
    seats: list[Seat]
    joining: list[Option]


@dataclass
class Handover:
    """A link with a key in it."""

    title: str
    link: str
    qr: str


@dataclass
class Me:
    card: Card
    advice: list[Advice]
    sheet: str
    notes: str
    log: list[Logged]
    my_turn: bool
