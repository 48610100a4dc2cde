"""The shared screen, and the overlay."""

from dataclasses import dataclass

from healthweb.ui.models.cards import Count
from healthweb.ui.models.log import Notice
from healthweb.ui.models.seats import JoinCode
from healthweb.ui.page_models.base import CampaignPage, Party


@dataclass(kw_only=True)
class ScreenShared(Party):
    pages: list[list[str]]
    """Of those who get a whole card."""
    foes: list[list[str]]
    others: list[list[str]]
    """Those on neither side are listed under the foes. While there are none, they get cards."""
    fallen: list[str]
    strip: list[list[str]]
    """The overlay's pages."""
    following: list[str]
    """The names of those whose turns come next."""
    awaited: str
    """In round 0, those who have yet to give their initiative."""
    latest: list[str]
    tally: list[Count] | None = None
    danger: str | None = None


@dataclass(kw_only=True)
class ScreenMoment:
    """Sent once, as it happens: a screen that joins later has missed it."""

    moment: Notice | None


@dataclass(kw_only=True)
class ScreenOwn:
    join: JoinCode | None


@dataclass(kw_only=True)
class ScreenModel(CampaignPage, ScreenShared, ScreenMoment, ScreenOwn):
    pass
