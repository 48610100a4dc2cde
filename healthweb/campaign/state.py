"""A campaign as it stands. These values are stored as JSON: add fields with defaults, and never rename one."""

import contextlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, SerializeAsAny, ValidationError, ValidationInfo, field_validator, model_validator

from healthweb.campaign.cast import Attacks, Side, Tags, Visibility
from healthweb.campaign.edits import Edit
from healthweb.campaign.pending import Pending, WaitingHand
from healthweb.data_games.catalogue import Catalogue
from healthweb.data_games.definition import MOST_GAMES, Definition
from healthweb.data_games.leftovers import LeftoverSheet
from healthweb.engine import conditions
from healthweb.engine.amounts import DiceSum
from healthweb.engine.errors import Invalid
from healthweb.engine.fields import ask
from healthweb.engine.lines import Source
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.sheet import Sheet
from healthweb.engine.time import DAY, END, START, earliest
from healthweb.engine.values import Frozen, Name, Notes, Sentence
from healthweb.engine.words import folded, quoted
from healthweb.rules import rule_set, rule_sets

MOST_CHARACTERS = 1000
MOST_FOES = 500
MOST_PREPARED = 200
MOST_SCARS = 100
MOST_CHAPTERS = 2000

Joining = Literal["closed", "claim", "create"]
Privacy = Literal["open", "private"]
OwnHealing = Literal["free", "ask"]


Portrait = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class Scar(Frozen):
    """Any lasting mark."""

    text: Sentence
    clock: int = Field(ge=START, le=END)
    source: Source | None = None
    entry: int = Field(default=0, ge=0, lt=2**31)
    """The one that recorded it, which places it in a chapter. 0 if a roster brought it."""


class Character(Frozen):
    id: str = Field(pattern=r"^[0-9a-z]{1,32}$")
    name: Name
    system: str
    sheet: SerializeAsAny[Sheet]
    npc: bool = False
    visibility: Visibility = "full"
    shown_as: Visibility | None = None
    """While they are hidden: how the table saw them before."""
    notes: Notes = ""
    gm_notes: Notes = ""
    portrait: Portrait | None = None
    position: int = Field(default=0, ge=0, lt=2**31)
    removed: bool = False
    """The removed are kept, so that the log can still name them, and hide them."""
    chosen_side: Side | None = None
    alias: Name | None = None
    tags: Tags = ()
    initiative: DiceSum | None = None
    """None for their game's roll."""
    attacks: Attacks = ()
    copy_of: Name | None = None
    """The foe in the library that they were made from."""
    scars: Annotated[tuple[Scar, ...], Field(max_length=MOST_SCARS)] = ()

    @field_validator("sheet", mode="before")
    @classmethod
    def _of_its_own_game(cls, sheet: Any, info: ValidationInfo) -> Any:
        """The context is the campaign's `Settings`, without which only coded games are known."""
        if isinstance(sheet, Sheet) or "system" not in info.data:
            return sheet
        system, settings = info.data["system"], info.context
        if settings and settings.game(system):
            with contextlib.suppress(ValidationError):
                read = settings.rules(system).sheet.model_validate(sheet, strict=False)
                if read.has_every_track:  # or it was stored before the game gained one, and must stay as it was
                    return read
        elif system in rule_sets():
            return rule_set(system).sheet.model_validate(sheet, strict=False)
        return LeftoverSheet.model_validate(sheet, strict=False)

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if isinstance(self.sheet, LeftoverSheet) and not self.removed:
            raise Invalid(f"The sheet of {quoted(self.name)} is not one of a rule set {quoted(self.system)}.", "system")
        return self

    @property
    def rules(self) -> RuleSet[Any, Any]:
        return self.sheet.own_rules or rule_set(self.system)

    @property
    def side(self) -> Side:
        return self.chosen_side or ("other" if self.npc else "party")

    @property
    def off_stage(self) -> bool:
        return self.sheet.off_stage

    @property
    def is_with_party(self) -> bool:
        """Of the party, and on stage."""
        return self.side == "party" and not self.off_stage

    @property
    def public_name(self) -> str:
        return self.alias or self.name

    @property
    def due(self) -> int | None:
        return None if self.removed else earliest(self.rules.due(self.sheet), conditions.due(self.sheet))


class Foe(Frozen):
    """What copies are made from."""

    name: Name
    system: str
    sheet: dict[str, Any]
    """The fields that people write."""
    side: Side = "foe"
    visibility: Visibility = "vague"
    alias: Name | None = None
    tags: Tags = ()
    initiative: DiceSum | None = None
    attacks: Attacks = ()
    notes: Notes = ""
    gm_notes: Notes = ""
    portrait: Portrait | None = None


class FoeGroup(Frozen):
    """So many copies of a foe from the library."""

    foe: Name = ask("Foe")
    count: int = ask("Copies", 1, ge=1, le=MOST_CHARACTERS)
    visibility: Visibility | None = ask("Visibility", None, help="The foe's own by default.")


class Prepared(Frozen):
    name: Name
    foes: tuple[FoeGroup, ...] = ()
    characters: tuple[str, ...] = ()


class Encounter(Frozen):
    round: int = 1
    """0 while initiative is being rolled, when it is nobody's turn yet."""
    order: tuple[str, ...]
    turn: str | None = None
    waiting: tuple[str, ...] = ()
    """Those still owed a turn this round."""
    taken: tuple[tuple[str, int], ...] = ()
    """Each character's latest turn and its round, oldest first."""
    initiative: dict[str, int] = Field(default_factory=dict)
    name: Name | None = None
    """That of the prepared encounter, for the game master."""
    yielded: str | None = None
    """Whoever ended their own latest turn. Others may not see whose turn it is now, but it is no longer theirs."""


class Prompt(Frozen):
    """Something that a rule left to the game master."""

    character: str
    question: str
    heading: str
    clock: int | None = Field(default=None, ge=START, le=END)
    source: Source | None = None
    """These two say when it arose and from what, for a lasting mark."""


class Chapter(Frozen):
    entry: int = 0
    """The number of its first entry."""
    clock: int = START
    title: Name | None = None


class Settings(Frozen):
    """The campaign's own parts. Undo treats each field as one thing."""

    name: Name
    system: str
    house_rules: dict[str, bool | int] = Field(default_factory=dict)
    joining: Joining = "claim"
    encounter: Encounter | None = None
    running: bool = False
    """Whether the clock follows real time."""
    away: int = 0
    """Real seconds that went by unseen before the clock paused itself."""
    foes: Annotated[tuple[Foe, ...], Field(max_length=MOST_FOES)] = ()
    prepared: Annotated[tuple[Prepared, ...], Field(max_length=MOST_PREPARED)] = ()
    privacy: Privacy = "open"
    own_healing: OwnHealing = "free"
    announcement: Sentence | None = None
    games: Annotated[tuple[Definition, ...], Field(max_length=MOST_GAMES)] = ()
    """Its own, and its copies of those shipped as data."""
    chapters: Annotated[tuple[Chapter, ...], Field(max_length=MOST_CHAPTERS)] = ()
    """With none, all the log is the first."""
    calendar: Annotated[int, Field(ge=-END // DAY - 1, le=END // DAY)] | None = None
    """The day number of the date on which the clock read 0. None if the campaign has no calendar."""

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.games)

    def game(self, name: str) -> Definition | None:
        return next((game for game in self.games if game.name == name), None)

    def rules(self, name: str | None = None) -> RuleSet[Any, Any]:
        """The campaign's own game by default."""
        return self.catalogue.named(self.system if name is None else name)

    def playing(self, name: str) -> "Settings":
        """With a copy of that game, if it is one of those shipped as data."""
        game = self.catalogue.definition(self.rules(name).name)
        return self.with_game(game) if game and not self.game(name) and name not in rule_sets() else self

    def with_game(self, game: Definition) -> "Settings":
        games = {known.name: known for known in (*self.games, game)}
        if len(games) > MOST_GAMES:
            raise Invalid(f"A campaign holds {MOST_GAMES} games at most. Remove one first.", "game")
        return self.but(games=tuple(games.values()))


class HarmPoint(NamedTuple):
    """From game time `at`, a character's `Harm` was this."""

    at: int
    share: float
    level: str


class CatchUp(Frozen):
    """What one `catch_up` entry did to one character."""

    entry: int
    edits: tuple[Edit, ...]
    harm: tuple[HarmPoint, ...] = ()


@dataclass(frozen=True)
class Campaign:
    settings: Settings
    clock: int = START
    prompts: Mapping[str, Prompt] = field(default_factory=dict)
    redo: tuple[int, ...] = ()
    """Undone entries that can be restored, the next one last."""
    last_entry: int = 0
    caught_up: Mapping[str, tuple[CatchUp, ...]] = field(default_factory=dict)
    """By character: the catch-ups since an ordinary entry last changed them, oldest first.

    Undo and redo lift these off before they apply an entry's edits. The next entry to change the character takes them
    over, so that each entry's edits always meet the very state that they were made on.
    """

    pending: Mapping[str, Pending] = field(default_factory=dict)
    """By key."""

    # These two are stored, but neither logged nor exported.
    hands: Mapping[str, WaitingHand] = field(default_factory=dict)
    """By their challenge's key."""
    opponents: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Whom each character has lately challenged or been challenged by, the latest first."""

    # These three change together, through `holding`.
    characters: dict[str, Character] = field(default_factory=dict)
    """By id, in the order they were added, the removed included."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Ids by folded name, for those present."""
    deadlines: Mapping[str, int] = field(default_factory=dict)

    def but(self, **changes: Any) -> "Campaign":
        """`dataclasses.replace` at a third of the cost. Each command, and each preview, makes several copies."""
        if not changes.keys() <= vars(self).keys():
            raise TypeError(f"A campaign has no field {changes.keys() - vars(self).keys()}")
        copy = object.__new__(Campaign)
        vars(copy).update(vars(self), **changes)
        return copy

    def holding(self, changed: Iterable[Character]) -> "Campaign":
        """The campaign with these characters put in."""
        changed = list(changed)
        if not changed:
            return self
        characters = self.characters | {new.id: new for new in changed}
        return self.but(characters=characters, names=self._names_with(changed), deadlines=self._deadlines_with(changed))

    def _names_with(self, changed: list[Character]) -> Mapping[str, str]:
        """The very same mapping, unless someone has come, gone or been renamed."""
        pairs = [(self.characters.get(new.id), new) for new in changed]
        if all(old and (old.name, old.removed) == (new.name, new.removed) for old, new in pairs):
            return self.names
        names = dict(self.names)
        for old, _ in pairs:
            if old and not old.removed:
                names.pop(folded(old.name), None)
        names.update((folded(new.name), new.id) for new in changed if not new.removed)
        return names

    def _deadlines_with(self, changed: list[Character]) -> Mapping[str, int]:
        moved = {new.id: due for new in changed if (due := new.due) != self.deadlines.get(new.id)}
        if not moved:
            return self.deadlines
        deadlines = dict(self.deadlines)
        for key, due in moved.items():
            if due is None:
                del deadlines[key]
            else:
                deadlines[key] = due
        return deadlines

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        return self.settings.chapters or (Chapter(),)

    @property
    def is_private(self) -> bool:
        return self.settings.privacy == "private"

    @property
    def present(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.removed]

    @property
    def due(self) -> int | None:
        return min(self.deadlines.values(), default=None)
