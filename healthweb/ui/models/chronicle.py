"""A character's history, a chapter's recap, and what a search found."""

from dataclasses import dataclass, field
from typing import Literal

from healthweb.ui.models.cards import Card
from healthweb.ui.models.forms import Option
from healthweb.ui.models.log import Reason


@dataclass
class Label:
    """On the plot. `x` and `y` are percentages of its width and height."""

    text: str
    x: float = 0
    y: float = 0
    room: int = 0
    """How wide the plot must be for it to fit: 0 on a phone, 1 on a tablet, 2 on a laptop."""
    side: Literal["start", "middle", "end"] = "start"
    """Which of its parts is at `x`."""
    tone: Literal["", "now", "good", "bad", "wait"] = ""


@dataclass
class Plot:
    """Its paths are drawn in a box of 100 by 100."""

    line: str
    area: str
    ahead: str
    """The forecast."""
    ends_well: bool
    is_crowded: bool
    now: float | None
    levels: list[Label]
    dots: list[Label]
    causes: list[Label]
    days: list[Label]


@dataclass
class Dated:
    when: str
    text: str
    note: str = ""


@dataclass
class History:
    card: Card
    plot: Plot
    summary: str
    outlook: str
    as_text: list[Dated]
    injuries: list[Dated]
    sees_scars: bool
    scars: list[Dated]
    stretches: list[Option]
    """For a long history: which part of it to plot."""


@dataclass
class Sentence:
    who: str
    rest: str
    grave: bool = False


@dataclass
class Passage:
    heading: str
    sentences: list[Sentence]


@dataclass
class ChapterLink:
    number: int
    heading: str


@dataclass
class OpenChapter:
    heading: str
    days: str
    passages: list[Passage]
    routine: str
    standing: list[Sentence]
    to_copy: str
    """The table's version, as Markdown."""


@dataclass
class Find:
    entry: int
    when: str
    lines: list[Reason]
    more: str = ""
    undone: bool = False


@dataclass
class Chronicle:
    stamp: str
    problem: str = ""
    may_write: bool = False
    cast: list[Option] = field(default_factory=list)
    more_cast: str = ""
    history: History | None = None
    chapter: OpenChapter | None = None
    chapters: list[ChapterLink] = field(default_factory=list)
    """The others, the latest first."""
    is_searching: bool = False
    finds: list[Find] = field(default_factory=list)
    finds_before: int = 0
    """The entry before which to look for more, if there may be more."""
