"""The part of a `View` that reads the log."""

import hashlib
import itertools
from collections.abc import Iterator

from healthweb.campaign.access import GM, TABLE
from healthweb.campaign.log import CLOCK, Entry
from healthweb.ui.views.base_view import BaseView
from healthweb.ui.views.entries import is_routine_move, own_entry_views
from healthweb.ui.views.own_logs import with_marks
from healthweb.ui.views.values import EntryView

LATEST_IN_A_STAMP = 10
THE_HOUSE = (GM.signature, CLOCK)


class LogView(BaseView):
    def latest_entries(self) -> Iterator[EntryView]:
        """Newest first, as far back as is kept at hand."""
        snapshot = self._read("recent", "cast")
        return snapshot.readable(self._viewer, reversed(snapshot.recent.values()))

    def news(self) -> Iterator[EntryView]:
        """For staff: the latest entries but for challenges' routine moves, however many of those there have been."""
        self._viewer.require_gm("read the whole log")
        snapshot = self._read("recent", "marks", "cast")
        entries = itertools.chain(reversed(snapshot.recent.values()), snapshot.older_news)
        return snapshot.readable(self._viewer, itertools.filterfalse(is_routine_move, entries))

    def has_moves_since(self, number: int) -> bool:
        """Whether `news` has left out any entry later than this one."""
        self._viewer.require_gm("read the whole log")
        later = itertools.takewhile(lambda entry: entry.id > number, reversed(self._read("recent").recent.values()))
        return any(map(is_routine_move, later))

    def entries(self, older: tuple[Entry, ...]) -> list[EntryView]:
        """Entries that were read from the database some time ago, as they stand now."""
        snapshot = self._read("marks", "cast")
        return list(snapshot.readable(self._viewer, with_marks(older, snapshot.marks)))

    def own_entries(self) -> list[EntryView]:
        """A player's own log, newest first."""
        snapshot = self._read("cast")
        seen = snapshot.own_log_views(self._viewer, self._own_log())
        return own_entry_views(snapshot.saved.campaign, self._viewer, seen)

    def _own_log(self) -> tuple[Entry, ...]:
        log = self._read_key("own_logs", self.own_id)
        return log.entries if log else ()

    @property
    def story_stamp(self) -> str:
        """It changes when the viewer's chronicle may have, and never for what is kept from them."""
        snapshot = self._read("recent", "marks", "cast", "settings")
        campaign = snapshot.saved.campaign
        if self.is_gm:
            return f"{campaign.last_entry} {campaign.redo}"
        in_the_open = snapshot.readable(TABLE, reversed(snapshot.recent.values()))
        entries = [*itertools.islice(in_the_open, LATEST_IN_A_STAMP), *(self.own_entries() if self.own_id else ())]
        sights = [
            (key, name, self._viewer.sight(campaign, campaign.characters[key])) for key, name in self.names.items()
        ]
        seen = [(entry.id, entry.undone) for entry in entries], sights, len(campaign.chapters)
        if not self.is_kept_apart:  # a correction changes a card, and writes no line for the table
            seen += ([character.facts for character in self._read("characters").everyone(TABLE).values()],)
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]

    def entry(self, number: int, older: tuple[Entry, ...]) -> EntryView | None:
        """One that is on the viewer's page: among the latest, in their own log, or in `older`."""
        older += self._snapshot.older_news if self.is_gm else ()
        at_hand = self.own_entries() if self.own_id else itertools.chain(self.entries(older), self.latest_entries())
        return next((entry for entry in at_hand if entry.id == number), None)

    def last_undoable(self) -> EntryView | None:
        """The topmost that has an Undo beside it, whether or not it changed anything."""
        self._viewer.require_gm("undo anyone's entry")
        return next((entry for entry in self.latest_entries() if entry.can_undo), None)

    def own_last_undoable(self) -> EntryView | None:
        """The same among the viewer's own entries, however old it is. Other people's entries do not disturb it."""
        self._viewer.require_gm("undo from the console")
        entry = self._read_key("latest_by", self._viewer.signature)
        return self._read("cast").entry_view(self._viewer, entry) if entry else None

    @staticmethod
    def is_by_the_house(entry: EntryView) -> bool:
        """By the game master in person, or by the clock."""
        return entry.by in THE_HOUSE

    @property
    def can_redo(self) -> bool:
        return self.is_gm and bool(self._read("redo").redo)
