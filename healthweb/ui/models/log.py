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


@dataclass
class Undoable:
    entry: int
    text: str


@dataclass
class Notice:
    text: str
    serial: int
    bad: bool = False
