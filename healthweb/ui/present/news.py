"""The shared screen's line of news."""

import itertools
import re

from healthweb.engine.lines import Line
from healthweb.engine.ruleset import WORDS
from healthweb.engine.words import count
from healthweb.ui.views.values import TURNED, EntryView
from healthweb.ui.views.view import View

_INITIATIVE = re.compile(r" has initiative [−-]?[\d,]+\.$")
AFTER_CREDIT = "\n"
"""Parts who did it from what happened. Users' text in a credit can hold no control characters."""


def latest(view: View, most: int) -> list[str]:
    """A line for each of the last few entries that tell of something, oldest first. None is from a private time."""
    entries = itertools.takewhile(lambda entry: not entry.in_private, view.latest_entries())
    told = (_news(view, entry) for entry in entries if not entry.undone)
    return list(itertools.islice(filter(None, told), most))[::-1]


def _news(view: View, entry: EntryView) -> str:
    lines = [line for line in entry.lines if not (line.tells_turn or _tells_initiative(line))]
    if not lines:
        return ""
    credit = next((line.credit for line in lines if line.credit), "")
    text = _in_a_line(view, entry, lines)
    return f"{credit}{AFTER_CREDIT}{text}" if credit else text


def _tells_initiative(line: Line) -> bool:
    return line.subject is not None and _INITIATIVE.search(line.text) is not None


def _in_a_line(view: View, entry: EntryView, lines: list[Line]) -> str:
    """The line that matters most. An opening about everyone ("Time passes…") stays in front of it."""
    opening, *rest = lines
    if not rest:
        return opening.text
    if opening.rule:
        return max(lines, key=lambda line: (line.gravity, bool(line.gravity) and line.subject in entry.players)).text

    def rank(line: Line) -> tuple[int, int, bool, int]:
        worst_off = WORDS.index(view.word_of(line.subject)) if line.subject else 0
        return line.gravity, worst_off, line.subject in entry.players, line.at or 0

    gravest = max(rest, key=rank)
    if gravest.gravity == TURNED:  # getting up, or a turn for the worse, may be months before how it ended
        gravest = max((line for line in rest if line.subject == gravest.subject), key=lambda line: line.at or 0)
    others = len({line.subject for line in rest} - {None, opening.subject, gravest.subject})
    more = f" (And news of {count(others, 'other')}.)" if others else ""
    return f"{opening.text} {gravest.text}{more}"
