"""Log entries, and what the clock will do next."""

import heapq
import itertools
from collections.abc import Iterable, Mapping, Sequence

from healthweb.campaign.access import TABLE, Viewer
from healthweb.campaign.commands.roster import ReleaseSeat
from healthweb.campaign.draft import Draft
from healthweb.campaign.log import CLOCK, Entry
from healthweb.campaign.state import Campaign
from healthweb.campaign.views import readable
from healthweb.engine.lines import Line, mention, with_names
from healthweb.engine.ruleset import WORDS, Coming
from healthweb.engine.time import moment
from healthweb.engine.words import count
from healthweb.store.saved import Saved
from healthweb.ui.models import Item, Logged, Reason

MOST_REASONS = 30
MOST_COMING = 5


def reasons(campaign: Campaign, viewer: Viewer, lines: Iterable[Line], now: int) -> list[Reason]:
    """Each rule is linked once, and each moment before `now` named once."""
    read = readable(campaign, viewer, lines)
    shown, linked, when = [], {""}, None
    for line in read[:MOST_REASONS]:
        earlier = line.at is not None and line.at != when and (line.at != now or when is not None)
        when = line.at if earlier else when
        rule = "" if line.rule in linked else f"/rules#{line.rule}"
        linked.add(line.rule)
        shown.append(
            Reason(with_names(line.text, campaign.name_of), rule, moment(line.at) if earlier and line.at else "")
        )
    if len(read) > MOST_REASONS:
        shown.append(Reason(f"And {count(len(read) - MOST_REASONS, 'more line')}."))
    return shown


def lines_for(campaign: Campaign, viewer: Viewer, entry: Entry) -> Sequence[Line]:
    """A phone's log is only of its own character, under any opening about everyone ("Time passes…")."""
    if not viewer.character:
        return entry.lines
    own = readable(campaign, viewer, (line for line in entry.lines if line.subject == viewer.character))
    return [entry.lines[0], *own] if own and entry.lines[0].subject is None else own


def logged(campaign: Campaign, viewer: Viewer, entry: Entry) -> Logged | None:
    said = reasons(campaign, viewer, lines_for(campaign, viewer, entry), entry.at)
    if not said:
        return None
    # Even a roll that changed nothing can be undone, since it may have raised a question.
    undoable = viewer.is_gm and not entry.undone and entry.by != CLOCK and entry.action != ReleaseSeat.action
    return Logged(entry.id, said[0], said[1:], entry.undone, can_undo=undoable)


def own_log(campaign: Campaign, viewer: Viewer, entries: Iterable[Entry]) -> list[Logged]:
    """From a player's `entries`, newest first. Only the last change can be undone, and only by its author."""
    shown = [(entry, item) for entry in entries if (item := logged(campaign, viewer, entry))]
    for entry, item in shown:
        if not entry.undone and viewer.character in entry.changed:
            item.can_undo = entry.by == viewer.character
            break
    return [item for _, item in shown]


def latest(campaign: Campaign, entries: Iterable[Entry], most: int) -> list[str]:
    """For the shared screen, from `entries` newest first: a line for each of the last few, oldest first."""
    told = (lines for entry in entries if not entry.undone and (lines := readable(campaign, TABLE, entry.lines)))
    return [_in_a_line(campaign, lines) for lines in itertools.islice(told, most)][::-1]


def _in_a_line(campaign: Campaign, lines: Sequence[Line]) -> str:
    """What opens an entry about everyone ("Time passes…") is followed by how it ended for whoever is worst off."""
    opening, *rest = lines
    if opening.rule or not rest:
        return with_names(opening.text, campaign.name_of)
    draft = Draft(campaign)
    gravest = max(rest, key=lambda line: (WORDS.index(draft.word(line.subject)) if line.subject else 0, line.at or 0))
    others = len({line.subject for line in rest} - {None, opening.subject, gravest.subject})
    more = f" (And news of {count(others, 'other')}.)" if others else ""
    return with_names(f"{opening.text} {gravest.text}{more}", campaign.name_of)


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
            with_names(event.everyone or f"{mention(character)} {event.what}", campaign.name_of),
            "turns" * event.in_turns,
            event.at,
            event.danger,
        )
        for event, character in (events[key] for key in sorted(dangers + others))
    ]
