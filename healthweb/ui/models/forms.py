"""An action's form, and its preview."""

from dataclasses import dataclass, field
from typing import Literal

from healthweb.engine.card import Gauge
from healthweb.ui.models.cards import Card
from healthweb.ui.models.log import Reason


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
    fold: Option | None = None
    """Beside the label: it shows the rows that are seldom wanted."""


@dataclass
class Outcome:
    was: str
    card: Card


@dataclass
class Die:
    face: int
    success: bool


@dataclass
class Result:
    """Of a roll that changed nothing."""

    verdict: str
    dice: list[Die]
    lines: list[str]


@dataclass
class Form:
    help: str = ""
    rows: list[Row] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)
    missing: str = ""
    problem: str = ""
    fatal: str = ""
    left_out: str = ""
    deed: str = ""
    """What Apply will do: "Deal 3 lethal to Ilse Marrow"."""
    bound: str = ""
    """While dice are still to be rolled, which end of their range the outcomes show: "at worst"."""
    result: Result | None = None
    serial: int = 0
    """Changes when the boxes should take the values given here, in place of what was typed."""


@dataclass
class Note:
    heading: str
    text: str


@dataclass
class Track:
    """One character as they stand, or as the open form would leave them."""

    card: Card
    """Without `boxes`."""
    boxes: Gauge | None = None
    was: str = ""
    bound: str = ""
    tappable: bool = False


@dataclass
class Condition:
    name: str
    counter: int = 0
    ends: str = ""
    at: int | None = None
    reminder: str = ""


@dataclass
class Panel:
    """The chosen characters, and what can be done to them."""

    title: str
    subtitle: str = ""
    groups: list[Option] = field(default_factory=list)
    actions: list[Option] = field(default_factory=list)
    form: Form | None = None
    closed: str = ""
    """In place of the form: why it is no longer open."""
    notes: list[Note] = field(default_factory=list)
    single: bool = False
    hidden: bool = False
    off_stage: bool = False
    alias: str = ""
    character: str = ""
    """The id of the one who is chosen. This and the rest are empty for a group."""
    track: Track | None = None
    conditions: list[Condition] = field(default_factory=list)
