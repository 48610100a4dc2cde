"""A rule set: everything that the rest of the product may ask of one game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, get_args

from healthweb.engine.action import Action
from healthweb.engine.card import Face, Facts, plain_face
from healthweb.engine.conditions import COMMON
from healthweb.engine.contest import Contest
from healthweb.engine.play import H, Look, Play, S
from healthweb.engine.time import TURN

Event = Literal["turn_begins", "turn_ends", "leaves_encounter", "scene_ends", "downtime", "story_ends"]
Word = Literal["Unhurt", "Hurt", "Badly hurt", "Down", "Dead"]
WORDS: tuple[Word, ...] = get_args(Word)
"""From best to worst."""


class Harm(NamedTuple):
    """How far down their track a character is. It may tell no more than the facts do."""

    share: float
    """From 0, unhurt, to 1, the end of the track."""
    level: str


class Health(NamedTuple):
    word: Word
    harm: Harm


@dataclass(frozen=True)
class Passage:
    """The stretch of time that is passing. A rule may deal with all that repeats before `until` in one go."""

    until: int
    feeding: bool = False
    memory: dict[object, Any] = field(default_factory=dict, compare=False)
    """For a rule to note what it has seen in this stretch. All the characters share it."""


@dataclass(frozen=True)
class Coming:
    """Something that the clock will do. `what` follows a name, and a countdown follows it: "dies", "may wake"."""

    at: int
    what: str
    danger: bool = False
    in_turns: bool = False
    """The game counts it down in turns."""
    everyone: str = ""
    """For what comes to many at once: the one heading that stands for them all, such as "Dusk"."""


@dataclass(frozen=True)
class Advice:
    """What the wounds mean, for the character's own player. With `at`, a countdown follows the heading."""

    heading: str
    text: str = ""
    at: int | None = None
    danger: bool = False


@dataclass(frozen=True)
class Demo:
    """A character for the demo, and the commands that leave them mid-fight."""

    name: str
    sheet: Mapping[str, Any] = field(default_factory=dict)
    commands: Sequence[Mapping[str, Any]] = ()
    npc: bool = False
    """A foe, who is kept in the demo's library."""
    initiative: str | None = None
    attacks: Sequence[Mapping[str, Any]] = ()


@dataclass(frozen=True)
class Remedy:
    """What Pass time offers for someone whom the time would harm."""

    name: Literal["stabilize", "care"]
    label: str
    commands: Sequence[Mapping[str, Any]]
    """The game's own actions, with no dice to roll. Any that is not on offer when its turn comes is skipped."""


def _is_a_usual_mark(heading: str) -> bool:
    return heading in ("Scar", "Flaw", "Derangement")


def _no_words(*_: Any) -> str:
    return ""


def _nothing(*_: Any) -> None:
    return None


def _none(*_: Any) -> tuple[()]:
    return ()


@dataclass(frozen=True, eq=False)
class RuleSet(Generic[S, H]):
    name: str
    """As the API spells it."""
    title: str
    """Short, for buttons."""
    game: str
    """The game that it follows, in full."""
    blurb: str
    sheet: type[S]
    house: type[H]
    """Its own house rules. Another game may use the same names."""
    actions: Sequence[type[Action]]
    """The commonest first."""
    facts: Callable[[Look[S, H]], dict[str, Any]]
    """All that the table may know, `status` included. Cards are drawn from these alone."""
    word: Callable[[Look[S, H]], Word]
    """All that the table knows of a vague character. "Dead" also means no turns and no actions."""
    settle: Callable[[Play[S, H], S | None], None] = _nothing
    """Make a sheet consistent once it is made (None), or edited or put under other house rules (the sheet before)."""
    due: Callable[[S], int | None] = _nothing
    """When the clock next changes this sheet."""
    fall_due: Callable[[Play[S, H], Passage], None] = _nothing
    """Apply what is due at `play.now`. Afterwards `due` must be later, or None."""
    events: Mapping[Event, Callable[[Play[S, H]], None]] = field(default_factory=dict)
    """Only `leaves_encounter` is called for the dead."""
    coming: Callable[[Look[S, H]], Sequence[Coming]] = _none
    healed_at: Callable[[Look[S, H]], int | None] = _nothing
    """When time alone will have healed the character; None if unhurt, or if it never will."""
    advice: Callable[[Look[S, H]], Sequence[Advice]] = _none
    filters: Callable[[Look[S, H]], Sequence[str]] = _none
    """Headings under which a long roster lists the character, such as "In torpor"."""
    feeds: bool = False
    """Whether `Passage.feeding` matters to this game, so that pages ask."""
    demo: Sequence[Demo] = ()
    reference: Path | None = None
    """Markdown. A line's `rule` is one of its `##` headings."""
    place: int = 100
    """Where it stands in a list of games."""
    harm: Callable[[Look[S, H]], Harm] | None = None
    """What the log keeps of a character's history. Without it, that goes by `word`."""
    face: Callable[[Facts], Face] = plain_face
    """Its card. Without one, the card lists the facts' numbers."""
    round_seconds: int = TURN
    """How far a round moves the clock, in a campaign of this game."""
    correct: Callable[[Play[S, H], S, Collection[str]], None] = _nothing
    """What a correction implies for the fields left alone. It gets the sheet before and the names typed."""
    suggested_house: Mapping[str, bool | int] = field(default_factory=dict)
    """House rules that the start page sets for a new campaign. The API's defaults are those of `house`."""
    initiative: str = "1d10"
    """The roll of a character who has none of their own."""
    tends_off_stage: bool = False
    """Its rules read `Sheet.off_stage`, and `settle` is called when that changes. Otherwise, whatever the clock would
    worsen for someone off stage is put back afterwards."""
    reference_text: str = ""
    """In place of `reference`, for a game that has no file."""
    contest: Contest[S, H] | None = None
    """Its challenges between two phones, if it has any."""
    played_live: bool = False
    """The start page asks whether a new campaign is a live game."""
    leaves_mark: Callable[[str], bool] = _is_a_usual_mark
    """Whether the answer to a question with this heading is a lasting mark."""
    bills: Mapping[str, str] = field(default_factory=dict)
    """Fields of the sheet that add up a cost which the table may know, each with its words: "${:,} in care"."""
    remedies: Sequence[Remedy] = ()
    setback: Callable[[Facts, Facts], str] = _no_words
    """What a stretch of time would do to someone, from their facts before and after it: "starve"."""
    why_unhealed: Callable[[Look[S, H]], str] = _no_words
    """For someone hurt who has no `healed_at`, in a few words: "not resting"."""
    past_the_track: Sequence[str] = ()
    """Levels of `harm` that lie beyond the end of its track, the mildest first: "Dying", "Dead"."""

    def is_a_reprieve(self, before: str, after: str) -> bool:
        """Whether the second level is a step back from the first, which their equal shares of harm cannot tell."""
        return before in self.past_the_track and after not in self.past_the_track[self.past_the_track.index(before) :]

    def harm_of(self, look: Look[S, H]) -> Harm:
        return self.health_of(look).harm

    def health_of(self, look: Look[S, H]) -> Health:
        word = self.word(look)
        share, level = self.harm(look) if self.harm else (WORDS.index(word) / (len(WORDS) - 1), word)
        share = 1.0 if word == "Dead" or share >= 1 else round(float(share), 4) if share > 0 else 0.0
        return Health(word, Harm(share, level))

    @cached_property
    def action(self) -> dict[str, type[Action]]:
        """Its own actions and the common ones, by name."""
        own = {action.about.name: action for action in self.actions}
        return own | {action.about.name: action for action in COMMON if action.about.name not in own}
