"""Log entries."""

import itertools
from collections.abc import Container, Sequence

from healthweb.engine.lines import Line
from healthweb.engine.ruleset import WORDS
from healthweb.engine.time import moment
from healthweb.engine.words import count
from healthweb.ui.models.log import Logged, Reason
from healthweb.ui.present.caching import once_each
from healthweb.ui.views.values import GRAVE, EntryView
from healthweb.ui.views.view import View

MOST_UNFOLDED = 12
"""Up to so many lines are shown whole, in their own order."""
FEWEST_SHOWN = 5
MOST_SHOWN = 30


def all_reasons(lines: Sequence[Line], now: int) -> list[Reason]:
    """Each rule is linked once, and each moment before `now` named once."""
    shown, linked, when = [], {""}, None
    for line in lines:
        earlier = line.at is not None and line.at != when and (line.at != now or when is not None)
        when = line.at if earlier else when
        rule = "" if line.rule in linked else f"/rules#{line.rule}"
        linked.add(line.rule)
        shown.append(Reason(line.text, rule, moment(line.at) if earlier and line.at else ""))
    return shown


def reasons(lines: Sequence[Line], now: int, players: Container[str | None] = ()) -> list[Reason]:
    """Of many lines: any opening about everyone, the gravest with `players` first, and one line for the rest."""
    if len(lines) <= MOST_UNFOLDED:
        return all_reasons(lines, now)
    opening = [] if lines[0].subject else [lines[0]]
    ranked = sorted(lines[len(opening) :], key=lambda line: (-line.gravity, line.subject not in players))
    grave = sum(line.gravity >= GRAVE for line in ranked)
    kept = min(max(grave, FEWEST_SHOWN), MOST_SHOWN)
    shown = all_reasons([*opening, *ranked[:kept]], now)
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
    headline, *rest = reasons(entry.lines, entry.at, entry.players)
    return Logged(entry.id, headline, rest, entry.undone, entry.can_undo)


def latest(view: View, most: int) -> list[str]:
    """For the shared screen: a line for each of the last few entries, oldest first."""
    standing = (entry for entry in view.latest_entries() if not entry.undone)
    return [_in_a_line(view, entry) for entry in itertools.islice(standing, most)][::-1]


def _in_a_line(view: View, entry: EntryView) -> str:
    """The line that matters most. An opening about everyone ("Time passes…") stays in front of it."""
    opening, *rest = entry.lines
    if not rest:
        return opening.text
    if opening.rule:
        return max(
            entry.lines, key=lambda line: (line.gravity, bool(line.gravity) and line.subject in entry.players)
        ).text

    def rank(line: Line) -> tuple[int, int, bool, int]:
        worst_off = WORDS.index(view.word_of(line.subject)) if line.subject else 0
        return line.gravity, worst_off, line.subject in entry.players, line.at or 0

    gravest = max(rest, key=rank)
    others = len({line.subject for line in rest} - {None, opening.subject, gravest.subject})
    more = f" (And news of {count(others, 'other')}.)" if others else ""
    return f"{opening.text} {gravest.text}{more}"
