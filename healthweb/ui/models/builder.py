"""The builder: a game's form, the card that tries it out, and what saving it would do."""

from dataclasses import dataclass, field
from typing import Literal

from healthweb.ui.models.cards import Card
from healthweb.ui.models.forms import Outcome


@dataclass
class Press:
    """A button that changes the sketch, which `builder.js` keeps."""

    label: str
    sets: str = ""
    """Answers, as JSON."""
    move: str = ""
    """What it does to the live card, as JSON."""
    on: bool = False
    spoken: str = ""
    place: str = ""
    focus: str = ""
    """The place that takes the focus afterwards."""


@dataclass
class Entry:
    """One thing asked: a box to type in, buttons, or both."""

    place: str
    label: str
    kind: Literal["text", "sentence", "paragraphs", "number", "span", "choice", "moves"]
    value: str = ""
    usual: str = ""
    """What an empty box stands for."""
    note: str = ""
    options: list[Press] = field(default_factory=list)
    problem: str = ""


@dataclass
class Caution:
    """What the rules allow, but is seldom meant."""

    text: str
    remedy: Press


@dataclass
class Block:
    place: str
    kind: Literal["plain", "list", "item"] = "plain"
    heading: str = ""
    note: str = ""
    asks: list[Entry] = field(default_factory=list)
    folded: list[Entry] = field(default_factory=list)
    tools: list[Press] = field(default_factory=list)
    problem: str = ""
    caution: Caution | None = None


@dataclass
class Section:
    """The game itself, or one track."""

    place: str
    title: str
    blocks: list[Block] = field(default_factory=list)
    folded: list[Block] = field(default_factory=list)
    fold_label: str = ""
    note: str = ""
    tools: list[Press] = field(default_factory=list)


@dataclass
class GameForm:
    serial: str
    """Another sketch has another, and so gets new boxes."""
    sections: list[Section] = field(default_factory=list)
    tools: list[Press] = field(default_factory=list)
    problem: str = ""
    """What is wrong, and where."""
    cautions: list[Caution] = field(default_factory=list)
    """Those of all its blocks, to be read again before saving."""


@dataclass
class Trial:
    card: Card
    clock: str
    asks: list[Entry]
    lines: list[str]
    questions: list[str]
    has_moves: bool


@dataclass
class Saving:
    """In a campaign."""

    label: str
    asks: list[Entry] = field(default_factory=list)
    problem: str = ""
    tools: list[Press] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    fatal: str = ""
    is_ready: bool = False
    seen: str = ""
    """Stands for the preview. Save hands it back, to say which the person saw."""


@dataclass
class Origin:
    """A game to start from."""

    name: str
    title: str
    about: str
    can_remove: bool = False


@dataclass
class Workbench:
    """With no form, it offers the games to start from."""

    shipped: list[Origin] = field(default_factory=list)
    own: list[Origin] = field(default_factory=list)
    form: GameForm | None = None
    trial: Trial | None = None
    saving: Saving | None = None
    campaign: Entry | None = None
    """The name of the campaign that it will begin."""
