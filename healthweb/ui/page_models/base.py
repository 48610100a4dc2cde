"""What the models of all a campaign's pages have."""

from dataclasses import dataclass, field
from typing import Any

from healthweb.ui.models.cards import Card, Head
from healthweb.ui.models.log import Notice, Opened
from healthweb.ui.tab_state import Mode, TabState

KEPT: Any = object()
"""In place of a value that went over an earlier connection, and that the page still has."""


PREFIX = "prefix"
"""Marks a mapping whose items travel one by one, each as "PREFIX-KEY", so that a hit sends one card and not all."""


@dataclass(kw_only=True)
class Frame:
    mode: Mode | None = None
    tab: TabState | None = None
    notice: Notice | None = None
    opened: Opened | None = None
    version: int | None = None
    """Changes whenever its form does. Apply hands it back, to say which form the person saw."""
    now: float | None = None
    """The server's real time when the tab came into this mode, to count down by."""


@dataclass(kw_only=True)
class Problem:
    """For a tab that is in no campaign."""

    problem: str


@dataclass(kw_only=True)
class Heading:
    head: Head


@dataclass(kw_only=True)
class CampaignPage(Frame, Problem, Heading):
    """What the shell round every campaign's page reads."""


@dataclass(kw_only=True)
class Party(Heading):
    order: list[str]
    cards: dict[str, Card] = field(metadata={PREFIX: "c"})
