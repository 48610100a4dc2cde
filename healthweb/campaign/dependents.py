"""What rests on an entry: the later entries that must go, wholly or in part, before it can be undone or redone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from healthweb.campaign.log import CATCH_UP, CLOCK, TAKE_BACK, Change, Entry
from healthweb.campaign.recording import presence
from healthweb.campaign.state import Campaign
from healthweb.engine.lines import Line


@dataclass(frozen=True)
class Portion:
    """An entry, or as much of one as changed `parts`. Only the running clock's are ever divided, by character."""

    entry: Entry
    parts: frozenset[str]

    @classmethod
    def whole(cls, entry: Entry) -> "Portion":
        return cls(entry, frozenset(entry.changed))

    @property
    def is_whole(self) -> bool:
        return self.parts.issuperset(self.entry.changed)

    @property
    def lines(self) -> Sequence[Line]:
        return self.entry.lines if self.is_whole else [line for line in self.entry.lines if line.subject in self.parts]

    def of(self, change: Change) -> Change:
        if self.is_whole:
            return change
        return change.but(
            characters={key: made for key, made in change.characters.items() if key in self.parts},
            prompts={
                key: pair
                for key, pair in change.prompts.items()
                if any(prompt and prompt.character in self.parts for prompt in pair)
            },
        )


class Footprint:
    """All that some entries changed, and so what a later one may rest on."""

    def __init__(self, campaign: Campaign) -> None:
        self._absent = {presence(key) for key, character in campaign.characters.items() if character.removed}
        self.changed: set[str] = set()
        self.timed = False
        self._needs_back: set[str] = set()

    def add(self, portion: Portion) -> None:
        self.changed |= portion.parts
        self.timed |= portion.entry.timed
        self._needs_back |= self._absent.intersection(portion.entry.used)

    def bears(self, later: Entry) -> bool:
        touches = not self.changed.isdisjoint(later.changed + later.used)
        return (self.timed and not later.only_asks) or touches or not self._needs_back.isdisjoint(later.changed)


@dataclass
class Dependents:
    portions: list[Portion] = field(default_factory=list)
    """Oldest first."""
    catch_ups: list[int] = field(default_factory=list)
    """These are worked out afresh, so they need only be marked."""


def still_in_force(entry: Entry, later: Iterable[Entry]) -> Portion:
    """An entry, less whatever the standing entries after it say has been taken back."""
    gone = (part for record in later for part in record.took_back.get(entry.id, ()))
    return Portion(entry, frozenset(entry.changed).difference(gone))


def dependents(campaign: Campaign, moved: Sequence[Portion], later: Sequence[Entry]) -> Dependents:
    """Of the standing entries `later`, those that rest on the `moved`, directly or through one another."""
    found, footprint = Dependents(), Footprint(campaign)
    records = [entry for entry in later if entry.action == TAKE_BACK]
    waiting = sorted(moved, key=lambda portion: -portion.entry.id)
    for entry in sorted(later, key=lambda entry: entry.id):
        while waiting and waiting[-1].entry.id < entry.id:
            footprint.add(waiting.pop())
        if entry.action == CATCH_UP:
            if footprint.timed or footprint.changed.issuperset(entry.changed):
                found.catch_ups.append(entry.id)
        elif entry.action != TAKE_BACK and footprint.bears(entry):
            portion = _resting(campaign, footprint, still_in_force(entry, records))
            if portion.parts or entry.by != CLOCK:
                found.portions.append(portion)
                footprint.add(portion)
    return found


def _resting(campaign: Campaign, footprint: Footprint, portion: Portion) -> Portion:
    """The clock deals with each character alone, so what it did to the others can stand."""
    entry = portion.entry
    by_character = entry.by == CLOCK and all(part in campaign.characters for part in entry.changed)
    if by_character and not footprint.timed and footprint.changed.isdisjoint(entry.used):
        return Portion(entry, portion.parts & footprint.changed)
    return portion
