"""What a definition may say. It is stored and published as JSON: add fields with defaults, and never rename one."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from healthweb.engine.amounts import DiceSum
from healthweb.engine.time import TURN, Span
from healthweb.engine.values import Frozen, Name, Notes, Sentence

MOST_GAMES = 20
MOST_TRACKS = 8
MOST_BOXES = 50
MOST_POINTS = 1000
MOST_MARKS = 4
MOST_ROWS = 10
MOST_SLOTS = 10
MOST_LEVELS = 50
MOST_LINES = 10
MOST_ANSWERS = 6
ENDS = ("dead", "down", "ask")
"""Where overflow may go besides another track."""

Status = Literal["down", "dead"]
Occasion = Literal["scene", "downtime", "story"]
Points = Annotated[int, Field(ge=1, le=MOST_POINTS)]
Penalty = Annotated[int, Field(ge=-1000, le=1000)]


class Part(Frozen):
    model_config = ConfigDict(serialize_by_alias=True)


class Mark(Part):
    name: Name
    symbol: Annotated[str, Field(max_length=1)] = "X"


class Stage(Part):
    """What a level and a row both give."""

    name: Name
    penalty: Penalty = 0
    effect: Sentence | None = None
    status: Status | None = None
    ask: Sentence | None = None
    """Put to the game master as it is reached."""


class Level(Stage):
    at: Points | Literal["half", "full"]
    of: Name | None = None
    """Only this mark and worse count."""
    exactly: bool = False
    """It is no lasting level: its `ask` is put when a hit stops just there, with nothing left over."""

    def threshold(self, size: int) -> int:
        """The harm that reaches it, on a track of that size."""
        if isinstance(self.at, int):
            return self.at
        return max(1, size if self.at == "full" else -(-size // 2))


class Clearing(Part):
    on: Occasion
    after: Annotated[int, Field(ge=1, le=100)] = 1
    """How many of those must end."""


class Row(Stage):
    slots: Annotated[int, Field(ge=1, le=MOST_SLOTS)]
    absorbs: Points | None = None
    """An injury can be taken here by choice, in place of so many points of any hit."""
    clears: Clearing | None = None
    """Once it is treated, an injury here goes by itself."""


class Recovery(Part):
    amount: Points | Literal["all"]
    on: Occasion | None = None
    every: Span | None = None
    mark: Name | None = None


class Worsening(Part):
    start: Name = Field(alias="from")
    every: Span


class WhenFull(Part):
    """The track empties as it fills, and something else happens."""

    harms: Name | None = None
    heals: Name | None = None
    amount: Points = 1
    carries: bool = False
    """Points beyond the last begin to fill it again. Otherwise they are dropped."""
    ask: Sentence | None = None


class Answer(Part):
    name: Name
    status: Status | None = None
    """`down` lasts until they are stabilised."""
    dies_in: Span | None = None
    """Unless they are stabilised."""


class Question(Part):
    """It waits on the sheet, for the player or the game master."""

    ask: Sentence
    answers: Annotated[tuple[Answer, ...], Field(min_length=2, max_length=MOST_ANSWERS)]


class Track(Part):
    name: Name
    type: Literal["pool", "boxes", "slots"]
    title: Name | None = None
    size: Points | None = None
    start: Literal["full", "empty"] = "full"
    marks: Annotated[tuple[Mark, ...], Field(max_length=MOST_MARKS)] = ()
    upgrades: bool = False
    rows: Annotated[tuple[Row, ...], Field(max_length=MOST_ROWS)] = ()
    armored: bool = False
    overflow: Name | None = None
    levels: Annotated[tuple[Level, ...], Field(max_length=MOST_LEVELS)] = ()
    recovery: Annotated[tuple[Recovery, ...], Field(max_length=MOST_LINES)] = ()
    worsening: Worsening | None = None
    harm: bool = True
    """False for what is kept track of but hurts nobody, such as stress or a clock."""
    when_full: WhenFull | None = None
    cleared_by: Name | None = None
    """New harm to that track empties this one."""
    on_overflow: Question | None = None

    @property
    def label(self) -> str:
        return self.title or as_label(self.name)

    @property
    def kinds(self) -> tuple[Mark, ...]:
        """Its marks, lightest first. Only boxes have any."""
        return (self.marks or _ONE_MARK) if self.type == "boxes" else ()

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.rows or tuple(level for level in self.levels if not level.exactly)

    @property
    def is_harm(self) -> bool:
        return self.harm and self.start == "full"

    def place_of(self, mark: str | None) -> int | None:
        return next((place for place, kind in enumerate(self.kinds) if kind.name == mark), None)


_ONE_MARK = (Mark(name="mark"),)


class Definition(Part):
    name: Annotated[str, Field(max_length=40)]
    """The API's `system`."""
    title: Name | None = None
    blurb: Sentence | None = None
    credit: Sentence | None = None
    """Whose game it follows, and under what licence."""
    notes: Notes = ""
    """Plain text, for its page of rules."""
    round_seconds: Annotated[int, Field(ge=1, le=3600)] = TURN
    initiative: DiceSum = "1d10"
    down: Name = "Down"
    """The level of someone whom an overflow or an answer has put down."""
    tracks: Annotated[tuple[Track, ...], Field(min_length=1, max_length=MOST_TRACKS)]

    @property
    def label(self) -> str:
        return self.title or as_label(self.name)

    def track(self, name: str | None) -> Track | None:
        return next((track for track in self.tracks if track.name == name), None)

    def way_from(self, track: Track | None) -> list[Track]:
        """It, and each track that its overflow can reach."""
        return [track, *self.way_from(self.track(track.overflow))] if track else []

    def written(self) -> dict[str, Any]:
        """As JSON, without what is left at its default."""
        return self.model_dump(mode="json", exclude_defaults=True)


def as_label(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]
