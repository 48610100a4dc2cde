"""The printable cards, the start page, and the builder."""

from dataclasses import dataclass

from healthweb.ui.models.builder import Workbench
from healthweb.ui.models.printed import PencilSheet
from healthweb.ui.models.seats import Invitation
from healthweb.ui.page_models.base import CampaignPage, Problem


@dataclass(kw_only=True)
class Invitations:
    invitations: list[Invitation]


@dataclass(kw_only=True)
class Tracks:
    tracks: dict[str, PencilSheet] | None
    """By character, if they are to be printed."""
    print_order: str
    """A new one each time that the page should print."""


@dataclass(kw_only=True)
class CardsModel(CampaignPage, Invitations, Tracks):
    pass


@dataclass(kw_only=True)
class Welcome:
    needs_creator_key: bool


@dataclass(kw_only=True)
class Refused(Problem):
    attempt: str
    """New each time, so that the same words are shown again."""


@dataclass(kw_only=True)
class StartModel(Welcome, Refused):
    pass


@dataclass(kw_only=True)
class Bench:
    bench: Workbench


@dataclass(kw_only=True)
class BuilderModel(Bench, Welcome, Refused):
    """In a campaign, it has a `CampaignPage` round it."""
