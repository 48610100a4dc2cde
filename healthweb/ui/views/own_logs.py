"""The entries about each player's character, which in a crowd soon fall out of those kept at hand."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from healthweb.campaign.access import Viewer
from healthweb.campaign.log import Entry
from healthweb.campaign.state import Campaign
from healthweb.store.saved import RECENT, Saved
from healthweb.ui.views.entries import lines_for

OWN_ENTRIES = 12

EntriesAbout = Callable[[Saved, str, int], Sequence[Entry]]
"""Reads from the database at most so many of the latest entries about a character, oldest first."""


class OwnLog(NamedTuple):
    entries: tuple[Entry, ...] = ()
    """Newest first. Those that the player cannot read take no room, or gaps would show."""
    readable: frozenset[int] = frozenset()
    """The ids of those that they can."""

    @property
    def is_full(self) -> bool:
        return len(self.readable) == OWN_ENTRIES


def by_subject(saved: Saved) -> dict[str, list[Entry]]:
    """The entries at hand about each character, newest first."""
    found: dict[str, list[Entry]] = {}
    for entry in reversed(saved.recent.values()):
        for character in entry.subjects:
            found.setdefault(character, []).append(entry)
    return found


def load(saved: Saved, character: str, at_hand: Iterable[Entry], entries_about: EntriesAbout) -> OwnLog:
    """`at_hand` is their part of `by_subject`. The database is read only if older entries could add to those."""
    log = _fill(saved.campaign, character, at_hand)
    if log.is_full or len(saved.recent) == saved.campaign.last_entry:
        return log
    most = OWN_ENTRIES
    while True:
        found = entries_about(saved, character, most)
        log = _fill(saved.campaign, character, reversed(found))
        if log.is_full or len(found) < most:
            return log
        most *= 4


def follow(logs: Mapping[str, OwnLog], old: Saved, new: Saved, *, cast_changed: bool) -> dict[str, OwnLog]:
    """The logs at a later revision. Any that cannot be worked out from what is at hand is left out."""
    if not 0 <= new.campaign.last_entry - old.campaign.last_entry <= RECENT:
        return {}
    longer: dict[str, list[Entry]] = {character: [] for character in logs} if cast_changed else {}
    for number in range(new.campaign.last_entry, old.campaign.last_entry, -1):
        for character in new.recent[number].subjects & logs.keys():
            longer.setdefault(character, []).append(new.recent[number])
    followed = dict(logs)
    for character, written in longer.items():
        known = (*written, *logs[character].entries)
        readable = frozenset() if cast_changed else logs[character].readable
        log = followed[character] = _fill(new.campaign, character, known, readable)
        if cast_changed and not log.is_full and len(known) >= OWN_ENTRIES:
            del followed[character]  # hiding someone has made room for older entries
    if new.marks is not old.marks:
        for character, log in followed.items():
            if (marked := with_marks(log.entries, new.marks)) is not log.entries:
                followed[character] = OwnLog(marked, log.readable)
    return followed


def with_marks(entries: tuple[Entry, ...], marks: Mapping[int, bool]) -> tuple[Entry, ...]:
    """The same entries, each undone or not as it is now."""
    if all(marks.get(entry.id, entry.undone) == entry.undone for entry in entries):
        return entries
    return tuple(entry.but(undone=marks.get(entry.id, entry.undone)) for entry in entries)


def _fill(
    campaign: Campaign, character: str, newest_first: Iterable[Entry], known_readable: Container[int] = ()
) -> OwnLog:
    """As many as fill a player's log."""
    player, kept, readable = Viewer("player", character), [], []
    for entry in newest_first:
        kept.append(entry)
        if entry.id in known_readable or lines_for(campaign, player, entry):
            readable.append(entry.id)
            if len(readable) == OWN_ENTRIES:
                break
    return OwnLog(tuple(kept), frozenset(readable))
