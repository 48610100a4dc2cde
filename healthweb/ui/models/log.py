"""What has happened, and what is coming."""

from dataclasses import dataclass
from typing import Literal


@dataclass
class Reason:
    text: str
    rule: str = ""
    when: str = ""
    credit: str = ""
    """Who did it, and with what."""
    folded: bool = False
    """It stands for the lines that are left out, and opens them."""
    grave: bool = False
    """In the log, it shows without being asked for."""


@dataclass
class Opened:
    """Every line of one entry, or of the open form's preview."""

    id: int
    reasons: list[Reason]


@dataclass
class Logged:
    id: int
    headline: Reason
    reasons: list[Reason]
    undone: bool = False
    can_undo: bool = False
    others: str = ""
    """Whom else it is about, besides the headline's subject: "and 2 others"."""
    only_turn: bool = False
    """The turn moved on, and nothing came of it."""
    author: str = ""


@dataclass
class Question:
    id: str
    text: str


@dataclass
class Upcoming:
    text: str
    at: int
    unit: Literal["", "turns"]
    danger: bool
    by_turn: str = ""
    """In place of `at`: "at the end of their turn"."""


@dataclass
class Undoable:
    entry: int
    text: str


@dataclass
class Notice:
    text: str
    serial: int
    bad: bool = False
