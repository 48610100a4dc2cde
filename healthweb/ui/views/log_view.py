"""The part of a `View` that reads the log."""

import itertools
from collections.abc import Iterator

from healthweb.campaign.log import Entry
from healthweb.ui.views.base_view import BaseView
from healthweb.ui.views.entries import own_entry_views
from healthweb.ui.views.own_logs import with_marks
from healthweb.ui.views.values import (
    EntryView,
)


class LogView(BaseView):
    def latest_entries(self) -> Iterator[EntryView]:
        """Newest first, as far back as is kept at hand."""
        snapshot = self._read("recent", "cast")
        return filter(None, (snapshot.entry_view(self._viewer, entry) for entry in reversed(snapshot.recent.values())))

    def entries(self, older: tuple[Entry, ...]) -> list[EntryView]:
        """Entries that were read from the database some time ago, as they stand now."""
        snapshot = self._read("marks", "cast")
        seen = (snapshot.entry_view(self._viewer, entry) for entry in with_marks(older, snapshot.marks))
        return list(filter(None, seen))

    def own_entries(self) -> list[EntryView]:
        """A player's own log, newest first."""
        log = self._read_key("own_logs", self.own_id) or ()
        snapshot = self._read("cast")
        return own_entry_views(snapshot.saved.campaign, self._viewer, snapshot.own_log_views(self._viewer, log))

    def entry(self, number: int, older: tuple[Entry, ...]) -> EntryView | None:
        """One that is on the viewer's page: among the latest, in their own log, or in `older`."""
        at_hand = self.own_entries() if self.own_id else itertools.chain(self.entries(older), self.latest_entries())
        return next((entry for entry in at_hand if entry.id == number), None)

    def last_undoable(self) -> EntryView | None:
        """The topmost that has an Undo beside it, whether or not it changed anything."""
        self._viewer.require_gm("undo anyone's entry")
        return next((entry for entry in self.latest_entries() if entry.can_undo), None)

    @property
    def can_redo(self) -> bool:
        return self.is_gm and bool(self._read("redo").redo)
