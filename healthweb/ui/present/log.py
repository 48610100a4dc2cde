"""Log entries, and what the clock will do next."""

import heapq
from collections.abc import Iterable, Mapping, Sequence

from healthweb.campaign.access import Viewer
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import CLOCK, Entry
from healthweb.campaign.state import Campaign
from healthweb.campaign.views import read_lines
from healthweb.engine.lines import Line
from healthweb.engine.ruleset import Coming
from healthweb.engine.time import moment
from healthweb.engine.words import count
from healthweb.store.saved import Saved
from healthweb.ui.models import Item, Logged, Reason

MOST_REASONS = 30
MOST_COMING = 5


def reasons(campaign: Campaign, viewer: Viewer, lines: Iterable[Line], now: int) -> list[Reason]:
    """Each rule is linked once, and each moment before `now` named once."""
    read = read_lines(campaign, viewer, lines)
    shown, linked, when = [], {""}, None
    for line in read[:MOST_REASONS]:
        earlier = line.at is not None and line.at != when and (line.at != now or when is not None)
        when = line.at if earlier else when
        rule = "" if line.rule in linked else f"/rules#{line.rule}"
        linked.add(line.rule)
        shown.append(Reason(line.text, rule, moment(line.at) if earlier and line.at else ""))
    if len(read) > MOST_REASONS:
        shown.append(Reason(f"And {count(len(read) - MOST_REASONS, 'more line')}."))
    return shown


def logged(campaign: Campaign, viewer: Viewer, entry: Entry) -> Logged | None:
    lines = entry.lines
    if viewer.character:
        lines = tuple(line for line in lines if line.subject == viewer.character)
    said = reasons(campaign, viewer, lines, entry.at)
    if not said:
        return None
    mine = entry.by != CLOCK if viewer.is_gm else entry.by == viewer.character
    return Logged(entry.id, said[0], said[1:], entry.undone, can_undo=mine and not entry.undone and not entry.idle)


def last_undoable(saved: Saved) -> Entry | None:
    """What the console's Undo button names."""
    return next(
        (one for one in reversed(saved.recent.values()) if not (one.undone or one.idle or one.by == CLOCK)), None
    )


def coming_for(campaign: Campaign, character: str) -> Sequence[Coming]:
    one = campaign.characters[character]
    return () if one.removed else one.rules.coming(Draft(campaign).look(character))


def coming_up(campaign: Campaign, by_character: Mapping[str, Sequence[Coming]]) -> list[Item]:
    """The soonest few, but a danger is never crowded out by things that are merely sooner."""
    events = {
        (event.at, event.everyone or character, event.what * (not event.everyone)): (event, character)
        for character, coming in by_character.items()
        for event in coming
    }
    dangers = heapq.nsmallest(MOST_COMING - 1, (key for key, (event, _) in events.items() if event.danger))
    others = heapq.nsmallest(
        MOST_COMING - len(dangers), (key for key, (event, _) in events.items() if not event.danger)
    )
    return [
        Item(
            character,
            event.everyone or f"{campaign.name_of(character)} {event.what}",
            "turns" * event.in_turns,
            event.at,
            event.danger,
        )
        for event, character in (events[key] for key in sorted(dangers + others))
    ]
