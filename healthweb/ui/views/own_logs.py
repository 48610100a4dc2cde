"""The entries about each player's character, which in a crowd soon fall out of those kept at hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from healthweb.campaign.access import Viewer
from healthweb.campaign.log import Entry
from healthweb.campaign.state import Campaign
from healthweb.store.saved import RECENT, Saved
from healthweb.ui.views.entries import lines_for

OWN_ENTRIES = 12

OwnLog = tuple[Entry, ...]
"""Newest first."""
EntriesAbout = Callable[[Saved, str, int], Sequence[Entry]]
"""Reads from the database at most so many of the latest entries about a character, oldest first."""


def by_subject(saved: Saved) -> dict[str, list[Entry]]:
    """The entries at hand about each character, newest first."""
    found: dict[str, list[Entry]] = {}
    for entry in reversed(saved.recent.values()):
        for character in entry.subjects:
            found.setdefault(character, []).append(entry)
    return found


def load(saved: Saved, character: str, at_hand: Iterable[Entry], entries_about: EntriesAbout) -> OwnLog:
    """`at_hand` is their part of `by_subject`. The database is read only if older entries could add to those."""
    log, is_full = _fill(saved.campaign, character, at_hand)
    if is_full or len(saved.recent) == saved.campaign.last_entry:
        return log
    most = OWN_ENTRIES
    while True:
        found = entries_about(saved, character, most)
        log, is_full = _fill(saved.campaign, character, reversed(found))
        if is_full or len(found) < most:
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
        known = (*written, *logs[character])
        followed[character], is_full = _fill(new.campaign, character, known)
        if cast_changed and not is_full and len(known) >= OWN_ENTRIES:
            del followed[character]  # hiding someone has made room for older entries
    if new.marks is not old.marks:
        followed = {character: with_marks(log, new.marks) for character, log in followed.items()}
    return followed


def with_marks(entries: tuple[Entry, ...], marks: Mapping[int, bool]) -> tuple[Entry, ...]:
    """The same entries, each undone or not as it is now."""
    if all(marks.get(entry.id, entry.undone) == entry.undone for entry in entries):
        return entries
    return tuple(entry.but(undone=marks.get(entry.id, entry.undone)) for entry in entries)


def _fill(campaign: Campaign, character: str, newest_first: Iterable[Entry]) -> tuple[OwnLog, bool]:
    """As many as fill a player's log, and whether they do. The unreadable take no room, or gaps would show."""
    player, kept, room = Viewer("player", character), [], OWN_ENTRIES
    for entry in newest_first:
        if room:
            kept.append(entry)
            room -= bool(lines_for(campaign, player, entry))
    return tuple(kept), not room
