"""Characters, and the line above them."""

from dataclasses import dataclass

from healthweb.engine.card import Face


@dataclass
class Card(Face):
    id: str = ""
    name: str = ""
    initials: str = ""
    portrait: str = ""
    status: str = ""
    word: str = ""
    """How they are doing, in the few words that every game shares."""
    side: str = ""
    vague: bool = False
    alias: str = ""
    """For the game master: the name that the table knows."""
    off_stage: bool = False
    badge: str = ""
    """For the game master: how the table sees this character."""


@dataclass
class Head:
    name: str
    code: str
    clock: int | None = None
    epoch: float | None = None
    """In place of `clock` while it runs: the real time at which it would have read 0."""
    fighting: bool = False
    round: int = 0
    """0 while initiative is being rolled."""
    turn: str = ""
    turn_name: str = ""
    next_name: str = ""
    title: str = ""
    """The window's."""
    announcement: str = ""
    calendar: str = ""
    """As text, since 0 is a calendar too."""
    round_seconds: int = 0


@dataclass
class Named:
    id: str
    name: str


@dataclass
class Count:
    """How many characters come under a heading."""

    heading: str
    number: int
