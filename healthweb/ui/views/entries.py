"""Log entries, as one viewer reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from healthweb.campaign.access import Viewer
from healthweb.campaign.commands.challenges import OfferChallenge, Overbid, Retest, Throw, WithdrawChallenge
from healthweb.campaign.commands.roster import ReleaseSeat
from healthweb.campaign.log import CLOCK, Entry
from healthweb.campaign.pending import CHALLENGE
from healthweb.campaign.state import Campaign
from healthweb.campaign.undo import bar_to_player
from healthweb.campaign.views import author_of, read_lines, readable
from healthweb.engine.lines import Line
from healthweb.ui.views.values import EntryView

_MOVES = frozenset(move.action for move in (OfferChallenge, Throw, Retest, Overbid, WithdrawChallenge))


def is_undoable(entry: Entry) -> bool:
    """For staff. Even a roll that changed nothing can be undone, since it may have raised a question."""
    if entry.action == Throw.action and entry.idle:
        return False  # its hand waits outside the log, and would stay thrown
    return not entry.undone and entry.by != CLOCK and entry.action != ReleaseSeat.action


def is_routine_move(entry: Entry) -> bool:
    """A step of a challenge that is no outcome, and changed no sheet."""
    return entry.action in _MOVES and all(part.startswith(CHALLENGE) for part in entry.changed)


def entry_view(campaign: Campaign, viewer: Viewer, entry: Entry) -> EntryView | None:
    lines = read_lines(campaign, viewer, lines_for(campaign, viewer, entry))
    can_undo = viewer.is_gm and is_undoable(entry)
    subjects = {line.subject for line in lines if line.subject and line.audience == "table"}
    players = frozenset(key for key in subjects if not campaign.characters[key].npc)
    author, by = (author_of(campaign, entry), entry.by) if viewer.is_gm else ("", "")
    if not lines:
        return None
    return EntryView(
        entry.id,
        entry.at,
        tuple(lines),
        entry.undone,
        can_undo,
        players,
        author,
        by,
        entry.in_private,
        campaign.settings.calendar,
    )


def lines_for(campaign: Campaign, viewer: Viewer, entry: Entry) -> Sequence[Line]:
    """A phone's log is only of its own character, under any opening about everyone ("Time passes…")."""
    if not viewer.character:
        return entry.lines
    own = readable(campaign, viewer, (line for line in entry.lines if line.subject == viewer.character))
    return [entry.lines[0], *own] if own and entry.lines[0].subject is None else own


def own_entry_views(
    campaign: Campaign, player: Viewer, newest_first: Iterable[tuple[Entry, EntryView | None]]
) -> list[EntryView]:
    """Only the last change that a person made to their character can be undone, and only by its author."""
    seen, changed_since = [], False
    for entry, view in newest_first:
        if view:
            changes_them = not entry.undone and entry.by != CLOCK and player.character in entry.changed
            can_undo = changes_them and not changed_since and not bar_to_player(campaign, player.signature, entry)
            seen.append(replace(view, can_undo=True) if can_undo else view)
            changed_since |= changes_them
    return seen
