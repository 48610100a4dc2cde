"""The shared screen's line of news."""

import itertools

from healthweb.engine.lines import Line
from healthweb.engine.ruleset import WORDS
from healthweb.engine.words import count
from healthweb.ui.views.values import EntryView
from healthweb.ui.views.view import View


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
