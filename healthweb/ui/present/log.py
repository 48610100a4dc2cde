"""Log entries."""

import itertools
from collections.abc import Sequence

from healthweb.engine.lines import Line
from healthweb.engine.ruleset import WORDS
from healthweb.engine.time import moment
from healthweb.engine.words import count
from healthweb.ui.models.log import Logged, Reason
from healthweb.ui.present.caching import once_each
from healthweb.ui.views.values import EntryView
from healthweb.ui.views.view import View

MOST_REASONS = 30


def reasons(lines: Sequence[Line], now: int) -> list[Reason]:
    """Each rule is linked once, and each moment before `now` named once."""
    shown, linked, when = [], {""}, None
    for line in lines[:MOST_REASONS]:
        earlier = line.at is not None and line.at != when and (line.at != now or when is not None)
        when = line.at if earlier else when
        rule = "" if line.rule in linked else f"/rules#{line.rule}"
        linked.add(line.rule)
        shown.append(Reason(line.text, rule, moment(line.at) if earlier and line.at else ""))
    if len(lines) > MOST_REASONS:
        shown.append(Reason(f"And {count(len(lines) - MOST_REASONS, 'more line')}."))
    return shown


@once_each
def logged(entry: EntryView) -> Logged:
    headline, *rest = reasons(entry.lines, entry.at)
    return Logged(entry.id, headline, rest, entry.undone, entry.can_undo)


def latest(view: View, most: int) -> list[str]:
    """For the shared screen: a line for each of the last few entries, oldest first."""
    standing = (entry for entry in view.latest_entries() if not entry.undone)
    return [_in_a_line(view, entry.lines) for entry in itertools.islice(standing, most)][::-1]


def _in_a_line(view: View, lines: Sequence[Line]) -> str:
    """What opens an entry about everyone ("Time passes…") is followed by how it ended for whoever is worst off."""
    opening, *rest = lines
    if opening.rule or not rest:
        return opening.text
    gravest = max(rest, key=lambda line: (WORDS.index(view.word_of(line.subject)) if line.subject else 0, line.at or 0))
    others = len({line.subject for line in rest} - {None, opening.subject, gravest.subject})
    more = f" (And news of {count(others, 'other')}.)" if others else ""
    return f"{opening.text} {gravest.text}{more}"
