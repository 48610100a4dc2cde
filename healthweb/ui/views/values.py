"""The values that a `View` hands out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from healthweb.campaign import remedies
from healthweb.campaign.gravity import Gravity
from healthweb.engine.calendar import Calendar
from healthweb.engine.card import Face, Facts
from healthweb.engine.lines import Line
from healthweb.engine.ruleset import Coming, RuleSet, Word

HARMED = Gravity.HARMED
TURNED = Gravity.TURNED
GRAVE = Gravity.DOWN
"""A line of this gravity or more is not routine."""
TREATMENTS = remedies.TREATMENTS


@dataclass(frozen=True, eq=False)
class Lasting:
    """It stays the same object for as long as it holds true, so what presenters make of it can be kept with it."""

    presented: dict[object, Any] = field(default_factory=dict, init=False, repr=False)


@dataclass(frozen=True)
class ConditionView:
    name: str
    value: int | None = None
    note: str = ""
    at: int | None = None
    """When it ends, if by the clock."""
    ends: str = ""
    """Or else when it ends, in a few words: "this scene", "2 rounds", "end of Dante's turn"."""
    by_turn: bool = False


@dataclass(frozen=True, eq=False)
class CharacterView(Lasting):
    """As of the last change to their sheet: only the deadlines among its facts stay true as time goes by."""

    id: str
    name: str
    word: Word | Literal[""] = ""
    """Empty for someone known only by name, as in a private game."""
    side: str = ""
    portrait: str = ""

    # For those who see their track.
    system: str = ""
    npc: bool = False
    facts: Facts | None = None
    face: Face | None = None
    """What their game draws from the facts."""
    conditions: Sequence[ConditionView] = ()

    # For their player and the game master.
    sheet: Mapping[str, Any] | None = None
    scars: Sequence[Mapping[str, Any]] = ()
    notes: str = ""
    off_stage: bool = False
    initiative: str = ""
    attacks: Sequence[Mapping[str, Any]] = ()

    # For the game master.
    visibility: str = ""
    shown_as: str | None = None
    gm_notes: str = ""
    alias: str = ""
    tags: Sequence[str] = ()
    coming: Sequence[Coming] = ()
    filters: Sequence[str] = ()

    game: RuleSet[Any, Any] | None = None

    @property
    def rules(self) -> RuleSet[Any, Any]:
        assert self.game is not None, "someone shown as a word has no game that the viewer knows of"
        return self.game


@dataclass(frozen=True, eq=False)
class EntryView(Lasting):
    id: int
    at: int
    lines: tuple[Line, ...]
    """Those that the viewer may read, with today's names written in. There is at least one."""
    undone: bool
    can_undo: bool
    players: frozenset[str] = frozenset()
    """Those of its subjects whom the viewer knows to be players' characters."""
    author: str = ""
    """For staff: a name."""
    by: str = ""
    """For staff: the author's signature."""
    in_private: bool = False
    calendar: Calendar = None


@dataclass(frozen=True)
class ClockView:
    time: int | None = None
    epoch: float | None = None
    """In place of `time` while it runs: the real time at which it would have read 0."""


@dataclass(frozen=True)
class EncounterView:
    round: int
    order: Sequence[str]
    turn: str | None
    initiative: Mapping[str, int]
    name: str = ""


@dataclass(frozen=True)
class Placing:
    """What decides which list a character is in."""

    side: str
    off_stage: bool
    is_down: bool
    is_dead: bool


@dataclass(frozen=True)
class SeatView:
    character: str
    name: str
    npc: bool
    taken: bool


@dataclass(frozen=True)
class SeatRequestView:
    character: str
    name: str
    number: str


@dataclass(frozen=True)
class Preview:
    changes: Sequence[tuple[CharacterView, CharacterView]]
    """Each character whom the viewer would see change, before and after, in the roster's order."""
    lines: Sequence[Line]
    clock: int
    result: Mapping[str, Any]
    """With dice for an amount it has `least` and `most`, and the changes are those of the most."""


@dataclass(frozen=True)
class RequestView:
    id: str
    asker: str
    character: str | None
    """None for a call to staff."""
    summary: str
    command: Mapping[str, Any]
    """The action and its fields, for whoever may answer."""
    may_answer: bool
    needs_staff: bool


@dataclass(frozen=True)
class ChallengeView:
    id: str
    challenger: str
    opponent: str
    category: str
    stakes: Mapping[str, Any] | None
    state: str
    winner: str | None
    hands: Mapping[str, str]
    """By character, at the latest throw that was decided."""
    has_thrown: str | None
    """Whoever's hand is waiting."""
    moves: Mapping[str, Sequence[str]]
    """The commands open to each character for whom the viewer may act."""
    risked: Mapping[str, int]
    """The Traits that each of those has at risk."""
