"""The shared screen, and the overlay."""

from dataclasses import dataclass

from healthweb.ui.models.cards import Count
from healthweb.ui.models.log import Notice
from healthweb.ui.models.seats import JoinCode
from healthweb.ui.page_models.base import CampaignPage, Party


@dataclass(kw_only=True)
class ScreenShared(Party):
    pages: list[list[str]]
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
