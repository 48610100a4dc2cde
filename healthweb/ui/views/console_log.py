"""What consoles need of the log, which in a crowd soon falls out of the entries kept at hand."""

import itertools
from collections.abc import Callable, Iterable

from healthweb.campaign.log import Entry
from healthweb.store.saved import RECENT, Saved
from healthweb.ui.views.entries import is_routine_move, is_undoable
from healthweb.ui.views.own_logs import with_marks

MOST_NEWS = 30
"""As many as a console lists."""
MOST_SEARCHED = 1000
"""So many older entries are looked through for news."""

OlderEntries = Callable[[Saved, str | None], Iterable[Entry]]
"""Reads from the database the entries before those at hand, newest first: everyone's, or one author's."""


def latest_by(saved: Saved, author: str, older: Iterable[Entry]) -> Entry | None:
    """The latest of theirs that can be undone. `older` is read only if none is at hand."""
    entries = itertools.chain(reversed(saved.recent.values()), older)
    return next((entry for entry in entries if entry.by == author and is_undoable(entry)), None)


def _news(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(itertools.islice(itertools.filterfalse(is_routine_move, entries), MOST_NEWS))


class ConsoleLog:
    """Of one revision. It goes on from an earlier one's where it can, so that a hit reads nothing from the database."""

    def __init__(self, saved: Saved, earlier: "ConsoleLog | None", older_entries: OlderEntries) -> None:
        self.saved, self._older_entries = saved, older_entries
        self.latest_by: dict[str, Entry | None] = {}
        """By author, for those whose consoles are open."""
        if earlier and not 0 <= saved.campaign.last_entry - earlier.saved.campaign.last_entry <= RECENT:
            earlier = None
        self._latest_before = earlier.latest_by.copy() if earlier and earlier.saved.marks is saved.marks else {}
        self.older_news: tuple[Entry, ...] | None = self._older_news(earlier)
        """Newest first, once challenges' moves have crowded other entries out of those at hand."""

    def load_latest_by(self, author: str) -> None:
        if author in self.latest_by:
            return
        known = self._latest_before
        older = filter(None, [known[author]]) if author in known else self._older_entries(self.saved, author)
        self.latest_by[author] = latest_by(self.saved, author, older)

    def _older_news(self, earlier: "ConsoleLog | None") -> tuple[Entry, ...] | None:
        saved, recent = self.saved, self.saved.recent
        if earlier and earlier.older_news is not None:
            dropped = (entry for entry in reversed(earlier.saved.recent.values()) if entry.id not in recent)
            return with_marks(_news(itertools.chain(dropped, earlier.older_news)), saved.marks)
        if len(recent) < RECENT or len(_news(reversed(recent.values()))) == MOST_NEWS:
            return None
        return _news(itertools.islice(self._older_entries(saved, None), MOST_SEARCHED))
