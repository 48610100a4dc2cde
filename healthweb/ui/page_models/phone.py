"""The phone. Once it is seated, its shared part is `Party`."""

from dataclasses import dataclass, field

from healthweb.ui.models.forms import Panel
from healthweb.ui.models.seats import Me, Seat, Waiting
from healthweb.ui.models.sheets import SheetForm
from healthweb.ui.page_models.base import PREFIX, CampaignPage, Heading, Party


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
class SeatedOwn:
    me: Me | None
    panel: Panel | None


@dataclass(kw_only=True)
class PhoneModel(CampaignPage, Party, SeatedOwn, LobbyShared, LobbyOwn):
    pass
