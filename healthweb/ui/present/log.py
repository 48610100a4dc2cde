"""Log entries."""

from collections.abc import Container, Sequence

from healthweb.engine.lines import Line
from healthweb.engine.time import moment
from healthweb.engine.words import count
from healthweb.ui.models.log import Logged, Reason
from healthweb.ui.present.caching import once_each
from healthweb.ui.views.values import GRAVE, EntryView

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
        shown.append(Reason(line.text, rule, moment(line.at) if earlier and line.at else "", line.credit))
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
