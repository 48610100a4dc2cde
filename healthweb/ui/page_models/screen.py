"""The shared screen, and the overlay."""

from dataclasses import dataclass, field

from healthweb.ui.models.cards import Count
from healthweb.ui.models.log import Notice
from healthweb.ui.models.seats import JoinCode
from healthweb.ui.page_models.base import CampaignPage, Party


@dataclass(kw_only=True)
class ScreenShared(Party):
    private: bool = False
    """In a private game, nothing but `head` is filled in."""
    pages: list[list[str]] = field(default_factory=list)
    """Of those who get a whole card."""
    foes: list[list[str]] = field(default_factory=list)
    others: list[list[str]] = field(default_factory=list)
    """Those on neither side are listed under the foes. While there are none, they get cards."""
    fallen: list[str] = field(default_factory=list)
    strip: list[list[str]] = field(default_factory=list)
    """The overlay's pages."""
    following: list[str] = field(default_factory=list)
    """The names of those whose turns come next."""
    awaited: str = ""
    """In round 0, those who have yet to give their initiative."""
    latest: list[str] = field(default_factory=list)
    tally: list[Count] | None = None
    danger: str | None = None


@dataclass(kw_only=True)
class ScreenMoment:
    """Sent once, as it happens: a screen that joins later has missed it."""

    moment: Notice | None


@dataclass(kw_only=True)
class ScreenOwn:
    join: JoinCode | None
    by_card: bool = False
    """Joining is closed, and a private game's screen says that cards seat people."""


@dataclass(kw_only=True)
class ScreenModel(CampaignPage, ScreenShared, ScreenMoment, ScreenOwn):
    pass
