"""The phone."""

from dataclasses import dataclass, field

from healthweb.ui.models.cards import Card, Head
from healthweb.ui.models.challenges import Challenges
from healthweb.ui.models.forms import Panel
from healthweb.ui.models.log import Logged
from healthweb.ui.models.requests import Requests
from healthweb.ui.models.seats import Me, Seat, Waiting
from healthweb.ui.models.sheets import SheetForm
from healthweb.ui.page_models.base import PREFIX, CampaignPage, Heading


@dataclass(kw_only=True)
class LobbyShared(Heading):
    joining: str
    seat_order: list[str]
    seats: dict[str, Seat] = field(metadata={PREFIX: "s"})


@dataclass(kw_only=True)
class LobbyOwn:
    lost_key: bool = False
    asking: Waiting | None = None
    sheet: SheetForm | None = None


@dataclass(kw_only=True)
class SeatedShared(Heading):
    cards: dict[str, Card] = field(metadata={PREFIX: "c"})
    party: list[str]
    foes: list[str]
    others: list[str]
    fallen: list[str]
    initiative: dict[str, int]
    private: bool


@dataclass
class OwnFight:
    """In a private game the turn order is for those in it, so it is not in the shared part."""

    head: Head
    order: list[str]
    initiative: dict[str, int]


@dataclass(kw_only=True)
class SeatedOwn:
    me: Me | None
    panel: Panel | None
    fight: OwnFight | None
    asks: Requests | None
    challenges: Challenges | None
    log: list[int]
    entries: dict[int, Logged] = field(metadata={PREFIX: "e"})


@dataclass(kw_only=True)
class PhoneModel(CampaignPage, SeatedShared, SeatedOwn, LobbyShared, LobbyOwn):
    pass
