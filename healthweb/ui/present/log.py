"""Log entries."""

import itertools
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from healthweb.engine.calendar import Calendar
from healthweb.engine.lines import Line
from healthweb.engine.time import moment
from healthweb.engine.words import count
from healthweb.ui.models.log import Logged, Reason, Undoable
from healthweb.ui.present.caching import once_each
from healthweb.ui.views.values import GRAVE, EntryView
from healthweb.ui.views.view import View

MOST_UNFOLDED = 12
"""Up to so many lines are shown whole, in their own order."""
FEWEST_SHOWN = 5
MOST_SHOWN = 30
MOST_GRAVE = 3
"""So many grave lines of an entry show without being asked for."""
ENTRIES = 30


def all_reasons(lines: Sequence[Line], now: int, calendar: Calendar) -> list[Reason]:
    """Each rule is linked once, and each moment before `now` named once."""
    shown, linked, when = [], {""}, None
    for line in lines:
        earlier = line.at is not None and line.at != when and (line.at != now or when is not None)
        when = line.at if earlier else when
        rule = "" if line.rule in linked else f"/rules#{line.rule}"
        linked.add(line.rule)
        shown.append(Reason(line.text, rule, moment(line.at, calendar) if earlier and line.at else "", line.credit))
    return shown


def reasons(
    lines: Sequence[Line], now: int, players: Container[str | None] = (), calendar: Calendar = None
) -> list[Reason]:
    """Of many lines: any opening about everyone, the gravest with `players` first, and one line for the rest."""
    if len(lines) <= MOST_UNFOLDED:
        return all_reasons(lines, now, calendar)
    opening = [] if lines[0].subject else [lines[0]]
    ranked = sorted(lines[len(opening) :], key=lambda line: (-line.gravity, line.subject not in players))
    grave = sum(line.gravity >= GRAVE for line in ranked)
    kept = min(max(grave, FEWEST_SHOWN), MOST_SHOWN)
    shown = all_reasons([*opening, *ranked[:kept]], now, calendar)
    return [*shown, _fold(ranked[kept:])] if ranked[kept:] else shown


def _fold(lines: Sequence[Line]) -> Reason:
    about = len({line.subject for line in lines} - {None})
    grave = len({line.subject for line in lines if line.gravity >= GRAVE})
    text = f"And {count(len(lines), 'more line')}"
    if about > 1:
        text += f" about {count(about, 'character')}"
    if grave:
        text += f", with grave news of {grave:,}"
    return Reason(text, folded=True)


@once_each
def logged(entry: EntryView) -> Logged:
    lines, news = entry.lines, _news(entry.lines)
    subjects = {line.subject for line in news if line.subject and not line.aside}
    if lines[0].tells_turn and len(subjects) == 1:
        lines = (news[0], *(line for line in lines if line is not news[0]))
    headline, *rest = reasons(lines, entry.at, entry.players, entry.calendar)
    headline.credit = next((line.credit for line in lines if line.credit), "")
    gravest_first = sorted(lines, key=lambda line: -line.gravity)
    grave = {line.subject: line.text for line in reversed(gravest_first) if line.gravity >= GRAVE}.values()
    for reason in [reason for reason in (headline, *rest) if reason.text in grave][:MOST_GRAVE]:
        reason.grave = True
    others = len(subjects - {lines[0].subject})
    also = f"and {count(others, 'other')}" if others and lines[0].subject and not lines[0].tells_turn else ""
    only_turn = lines[0].tells_turn and not news
    return Logged(entry.id, headline, rest, entry.undone, entry.can_undo, also, only_turn)


def _news(lines: Sequence[Line]) -> list[Line]:
    """What the table is told has happened. What a game's rules do harmlessly as every turn begins is no news."""
    told = [line for line in lines if line.audience in ("all", "table") and not line.tells_turn]
    return [line for line in told if line.gravity or not line.rule] if lines[0].tells_turn else told


def on_the_console(view: View) -> list[EntryView]:
    """The latest entries. Of bare turns and challenges' moves, just the newest and the one that Undo would take."""
    needed = filter(None, (next(view.latest_entries(), None), view.last_undoable()))
    telling = itertools.islice((entry for entry in view.news() if not logged(entry).only_turn), ENTRIES)
    shown = {entry.id: entry for entry in (*needed, *telling)}
    return [shown[number] for number in sorted(shown, reverse=True)[:ENTRIES]]


@once_each
def _signed(entry: EntryView) -> Logged:
    return replace(logged(entry), author=entry.author)


def with_authors(view: View, entries: Iterable[EntryView]) -> list[Logged]:
    """A game master who has no staff need not be told which entries are their own."""
    has_staff = view.has_staff
    return [_signed(entry) if has_staff or not view.is_by_the_house(entry) else logged(entry) for entry in entries]


def undoable(entry: EntryView | None) -> Undoable | None:
    return Undoable(entry.id, logged(entry).headline.text) if entry else None
