"""The entries about a player's own character, which in a crowd soon fall out of those kept at hand."""

from collections.abc import Iterable

from sqlalchemy import Engine

from healthweb.campaign.access import Viewer
from healthweb.campaign.log import Entry
from healthweb.campaign.state import Campaign
from healthweb.store.logbook import Logbook
from healthweb.ui.live.news import News
from healthweb.ui.live.tab import Tab
from healthweb.ui.present import log

OWN_ENTRIES = 12


def follow(engine: Engine, tab: Tab, news: News, *, afresh: bool) -> None:
    me, campaign = tab.viewer.character or "", news.saved.campaign
    old_entry_undone = me in news.characters and not news.entries
    behind = afresh or news.gap or old_entry_undone
    if not behind:
        known = tab.entries | {entry.id: entry for entry in news.entries if me in entry.subjects}
        tab.entries, full = latest(campaign, tab.viewer, known.values())
        behind = news.cast and not full and len(known) >= OWN_ENTRIES
    most = OWN_ENTRIES
    while behind:
        found = Logbook(engine, news.saved).about(me, most)
        tab.entries, full = latest(campaign, tab.viewer, found)
        behind, most = not full and len(found) == most, most * 4


def latest(campaign: Campaign, viewer: Viewer, entries: Iterable[Entry]) -> tuple[dict[int, Entry], bool]:
    """The latest that fill a player's log, and whether they do. The unreadable take no room, or gaps would show."""
    kept, room = [], OWN_ENTRIES
    for entry in sorted(entries, key=lambda entry: -entry.id):
        if room:
            kept.append(entry)
            room -= bool(log.lines_for(campaign, viewer, entry))
    return {entry.id: entry for entry in reversed(kept)}, not room
