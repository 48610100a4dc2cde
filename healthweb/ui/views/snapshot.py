"""One revision of a campaign, in parts. A part that has not changed is the very object that it was before."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from healthweb.campaign.access import GM, TABLE, Viewer
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import Entry
from healthweb.campaign.pending import Pending
from healthweb.campaign.state import Character, Settings
from healthweb.engine.conditions import turn_deadlines
from healthweb.store.saved import RECENT, Saved
from healthweb.ui.views import own_logs
from healthweb.ui.views.characters import character_view
from healthweb.ui.views.console_log import ConsoleLog
from healthweb.ui.views.entries import entry_view
from healthweb.ui.views.own_logs import EntriesAbout, OwnLog
from healthweb.ui.views.replaced import replaced
from healthweb.ui.views.values import CharacterView, ClockView, EntryView

T = TypeVar("T")
Waiting = tuple[Pending, str | None]
"""With whoever's hand is waiting for it."""
Viewed = tuple[Entry, EntryView | None]
Presenter = Callable[[CharacterView], Any]


class Identity(NamedTuple):
    """All that others' lines and lists show of a character."""

    name: str
    system: str
    npc: bool
    visibility: str
    removed: bool
    alias: str | None
    off_stage: bool
    side: str


class Snapshot:
    def __init__(self, saved: Saved, previous: "Snapshot | None" = None) -> None:
        campaign = saved.campaign
        if previous and previous.saved.revision > saved.revision:
            previous = None

        def part(name: str, value: T) -> T:
            before: Any = getattr(previous, name, None)
            return before if before is value or before == value else value

        self.saved = saved
        self.characters: Mapping[str, Character] = campaign.characters
        self.recent = saved.recent
        self.marks = saved.marks
        self.keys = part("keys", saved.keys)
        same_keys = previous and previous.keys is self.keys
        self.has_staff: bool = previous.has_staff if previous and same_keys else bool(saved.holders("staff"))
        self.settings: Settings = part("settings", campaign.settings)
        self.prompts = part("prompts", campaign.prompts)
        self.redo = part("redo", campaign.redo)
        self.pending = part("pending", campaign.pending)
        self.hands = part("hands", campaign.hands)
        self.opponents = campaign.opponents
        self.waiting_on: Mapping[str, tuple[Waiting, ...]] = self._waiting_on(previous)
        """What is pending, by each of its parties."""
        self.now: int = part("now", campaign.clock)
        self.clock: ClockView = part("clock", clock_view(saved))

        self.changed = self._changed_since(previous)
        """The characters whose views may differ from the previous snapshot's."""
        reads_alike = previous and _reading_of(previous.settings) == _reading_of(self.settings)
        self.cast: Mapping[str, Identity] = self._cast(previous.cast if previous and reads_alike else {})
        """A change of privacy or of the calendar replaces it, since they too change what every line shows."""
        if previous and self.cast is not previous.cast:
            # A condition's end may name someone else.
            self.changed |= {key for key, character in self.characters.items() if turn_deadlines(character.sheet)}
        words = dict(zip(self.changed, map(Draft(campaign).word, self.changed), strict=True))
        self.dead: frozenset[str] = part("dead", _who_are("Dead", previous.dead if previous else frozenset(), words))
        self.down: frozenset[str] = part("down", _who_are("Down", previous.down if previous else frozenset(), words))
        self.own_logs: dict[str, OwnLog] = {}
        self.latest_by: Mapping[str, Entry | None] = previous.latest_by if previous else {}
        self.older_news: tuple[Entry, ...] = previous.older_news if previous else ()
        """These two are the previous snapshot's until `take_console_log`, which comes before any console is drawn."""

        self.character_views: dict[Viewer, dict[str, CharacterView | None]] = {GM: {}, TABLE: {}}
        self.own_views: dict[str, CharacterView | None] = {}
        """Characters as their own players see them."""
        self.entry_views: dict[Viewer, dict[int, Viewed]] = {GM: {}, TABLE: {}}
        """Snapshots with the same cast share these. A view goes when its entry is no longer at hand, and all
        go if reading older entries has made them too many."""
        self.own_entry_views: dict[Viewer, dict[int, Viewed]] = {}
        """Of each player's own log. Snapshots with the same cast share this one mapping."""
        self.rosters: dict[Viewer, dict[str, CharacterView]] = {}
        self._earlier_rosters: dict[Viewer, dict[str, CharacterView]] = {}
        self.presented: dict[tuple[Viewer, Presenter], dict[str, Any]] = {}
        self._earlier_presented: dict[tuple[Viewer, Presenter], dict[str, Any]] = {}
        if previous:
            self._keep_views(previous)

    def follow_own_logs(self, previous: "Snapshot") -> None:
        cast_changed = self.cast is not previous.cast
        self.own_logs = own_logs.follow(previous.own_logs, previous.saved, self.saved, cast_changed=cast_changed)

    def take_console_log(self, log: ConsoleLog) -> None:
        self.latest_by, self.older_news = log.latest_by, log.older_news or ()

    def load_own_log(self, character: str, entries_about: EntriesAbout) -> None:
        if character not in self.own_logs:
            at_hand = self._recent_by_subject.get(character, ())
            self.own_logs[character] = own_logs.load(self.saved, character, at_hand, entries_about)

    @cached_property
    def _recent_by_subject(self) -> dict[str, list[Entry]]:
        return own_logs.by_subject(self.saved)

    def character_view(self, viewer: Viewer, character: str) -> CharacterView | None:
        if character not in self.characters:
            return None
        if character == viewer.character:
            known = self.own_views
        else:
            viewer = GM if viewer.is_gm else TABLE
            known = self.character_views[viewer]
        if character not in known:
            like = self.character_views[TABLE].get(character) or self.own_views.get(character)
            known[character] = character_view(self.saved.campaign, viewer, character, like)
        return known[character]

    def everyone(self, viewer: Viewer) -> Mapping[str, CharacterView]:
        viewer = _sharing(viewer)
        if viewer not in self.rosters:
            earlier = self._earlier_rosters.get(viewer)
            stale = self.characters if earlier is None else self.changed
            seen = (self.character_view(viewer, key) for key in stale)
            self.rosters[viewer] = (earlier or {}) | {view.id: view for view in seen if view}
        return self.rosters[viewer]

    def each(self, viewer: Viewer, present: Presenter) -> dict[str, Any]:
        """What `present` makes of everyone. It is run only for those who have changed, and if it makes the same of
        them as before, the result is the very object that it was."""
        viewer = _sharing(viewer)
        if (viewer, present) not in self.presented:
            everyone, earlier = self.everyone(viewer), self._earlier_presented.get((viewer, present))
            if earlier is None:
                made = {key: present(character) for key, character in everyone.items()}
            else:
                fresh = {key: present(everyone[key]) for key in self.changed if key in everyone}
                made = earlier if fresh.items() <= earlier.items() else earlier | fresh
            self.presented[viewer, present] = made
        return self.presented[viewer, present]

    def entry_view(self, viewer: Viewer, entry: Entry) -> EntryView | None:
        return next(self.readable(viewer, [entry]), None)

    def readable(self, viewer: Viewer, entries: Iterable[Entry]) -> Iterator[EntryView]:
        """Views of those in which the viewer may read something."""
        known = self.entry_views.get(_sharing(viewer), {})
        return (view for _, view in self._with_views(known, viewer, entries) if view)

    def own_log_views(self, player: Viewer, entries: Iterable[Entry]) -> list[Viewed]:
        seen = list(self._with_views(dict(self.own_entry_views.get(player, {})), player, entries))
        self.own_entry_views[player] = {viewed[0].id: viewed for viewed in seen}
        return seen

    def _with_views(self, known: dict[int, Viewed], viewer: Viewer, entries: Iterable[Entry]) -> Iterator[Viewed]:
        for entry in entries:
            found = known.get(entry.id)
            if found is None or found[0] is not entry:
                found = known[entry.id] = entry, entry_view(self.saved.campaign, viewer, entry)
            yield found

    def _waiting_on(self, previous: "Snapshot | None") -> Mapping[str, tuple[Waiting, ...]]:
        if previous and previous.pending is self.pending and previous.hands is self.hands:
            return previous.waiting_on
        found: dict[str, tuple[Waiting, ...]] = {}
        for key, waiting in self.pending.items():
            thrower = self.hands[key].character if key in self.hands else None
            for character in waiting.parties:
                found[character] = (*found.get(character, ()), (waiting, thrower))
        before = previous.waiting_on if previous else {}
        return {key: before[key] if before.get(key) == own else own for key, own in found.items()}

    def _changed_since(self, previous: "Snapshot | None") -> set[str]:
        """A view is made from the character's record, the house rules, the privacy and their place in a fight."""
        if previous is None or _rules_of(previous.settings) != _rules_of(self.settings):
            return set(self.characters)
        changed = set(replaced(previous.characters, self.characters))
        if previous.settings is not self.settings:
            changed |= {key for key, _ in _places(previous.settings) ^ _places(self.settings)}
        return changed

    def _cast(self, before: Mapping[str, Identity]) -> Mapping[str, Identity]:
        if all(before.get(key) == _identity(self.characters[key]) for key in self.changed):
            return before
        return {key: _identity(character) for key, character in self.characters.items()}

    def _keep_views(self, previous: "Snapshot") -> None:
        self.own_views = _without(previous.own_views, self.changed)
        if self.cast is previous.cast:
            self.own_entry_views, self._earlier_rosters = previous.own_entry_views, previous.rosters.copy()
            self._earlier_presented = previous.presented.copy()
        for viewer in (GM, TABLE):
            self.character_views[viewer] = _without(previous.character_views[viewer], self.changed)
            if self.cast is previous.cast:
                entries = self.entry_views[viewer] = previous.entry_views[viewer]
                for number in range(previous.saved.campaign.last_entry, self.saved.campaign.last_entry)[:RECENT]:
                    entries.pop(number + 1 - RECENT, None)
                if len(entries) > 2 * RECENT:
                    self.entry_views[viewer] = {}


def _sharing(viewer: Viewer) -> Viewer:
    """Staff all see the same."""
    return GM if viewer.staff else viewer


def _who_are(word: str, before: frozenset[str], changed: Mapping[str, str]) -> frozenset[str]:
    return before.difference(changed).union(key for key, now in changed.items() if now == word)


def _without(views: dict[Any, T], stale: Iterable[object]) -> dict[Any, T]:
    """It copies before it reads, since a rendering thread may be adding to the original."""
    kept = views.copy()
    for key in stale:
        kept.pop(key, None)
    return kept


def clock_view(saved: Saved) -> ClockView:
    clock = saved.campaign.clock
    return ClockView(time=clock) if saved.anchor is None else ClockView(epoch=round(saved.anchor - clock, 1))


def _identity(character: Character) -> Identity:
    return Identity(
        character.name,
        character.system,
        character.npc,
        character.visibility,
        character.removed,
        character.alias,
        character.off_stage,
        character.side,
    )


def _rules_of(settings: Settings) -> object:
    return settings.house_rules, _reading_of(settings)


def _reading_of(settings: Settings) -> object:
    return settings.privacy, settings.calendar


def _places(settings: Settings) -> set[tuple[str, bool]]:
    encounter = settings.encounter
    return {(character, character == encounter.turn) for character in encounter.order} if encounter else set()
