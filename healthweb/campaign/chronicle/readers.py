"""Who may read a row of the index. Each keeps as much of its line as the one filter looks at."""

from typing import Any, NamedTuple

from healthweb.campaign import views
from healthweb.campaign.access import Viewer
from healthweb.campaign.state import Campaign
from healthweb.engine.lines import Line, Source, StandIn, mention, mentioned

_NONE = "-"


def readers_of(line: Line) -> str:
    source = line.source
    flags = ("e" if line.echo else "") + ("f" if line.of_fight else "") + ("s" if source and source.secret else "")
    in_stand_in = " ".join(mentioned(line.stand_in.text)) if line.stand_in else _NONE
    by = source.by or "" if source else _NONE
    return ",".join((line.audience, line.subject or "", flags, " ".join(mentioned(line.text)), in_stand_in, by))


def in_short(readers: str, subject: str, by: str) -> str:
    """For a row that holds those two ids already."""
    short = readers.replace(subject, "@")
    return short.replace(by, "^") if by else short


def in_full(short: str, subject: str, by: str) -> str:
    return short.replace("^", by).replace("@", subject)


def _outline(readers: str) -> Line:
    """A line with no words, which the filter treats as it would the real one."""
    parts: list[Any] = readers.split(",")
    audience, subject, flags, in_text, in_stand_in, by = parts
    return Line(
        text="".join(map(mention, in_text.split())),
        audience=audience,
        subject=subject or None,
        echo="e" in flags,
        of_fight="f" in flags,
        stand_in=None if in_stand_in == _NONE else StandIn(text="".join(map(mention, in_stand_in.split()))),
        source=None if by == _NONE else Source(by=by or None, secret="s" in flags),
    )


class Reading(NamedTuple):
    """What a viewer gets of a line."""

    stood_in: bool
    credited: bool
    about: frozenset[str]
    """Its subject, and whoever they see named in it or credited with it."""


class Readings(dict[str, Reading | None]):
    """By a row's `readers`. None for what the viewer may not read."""

    def __init__(self, campaign: Campaign, viewer: Viewer) -> None:
        self._campaign, self._viewer = campaign, viewer

    def __missing__(self, readers: str) -> Reading | None:
        self[readers] = None
        # Another server may have indexed entries, and so characters, that this one has yet to read.
        outline = _outline(readers)
        if self._campaign.characters.keys() >= _named(outline, credited=True):
            for line in views.readable(self._campaign, self._viewer, [outline]):
                credited = line.source is not None and views.may_credit(self._campaign, self._viewer, line.source)
                self[readers] = Reading(line.stand_in is not None, credited, _named(line, credited=credited))
        return self[readers]


def _named(line: Line, *, credited: bool) -> frozenset[str]:
    by = line.source.by if credited and line.source else None
    return frozenset(filter(None, (line.subject, by, *mentioned(line.text))))
