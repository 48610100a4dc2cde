"""What a printed card has, to be marked in pencil."""

from dataclasses import dataclass, field


@dataclass
class Tally:
    """A labelled run of boxes. With too many to count it has none, and gets a line to write on."""

    label: str
    note: str = ""
    marks: list[str] = field(default_factory=list)
    """What is already in each box, or nothing."""


@dataclass
class PencilSheet:
    standing: str
    """How they are, and when that was."""
    track: list[Tally]
    pools: list[Tally]
    """Crossed off as they are spent."""
    numbers: str
