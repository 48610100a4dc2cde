"""One model for each page: all that its components can read.

A model is sent in parts, which are its base classes. A `…Shared` part is made and encoded once for all the tabs in one
mode, and an `…Own` part for each tab. `Frame` comes from the tab itself.
"""

from dataclasses import dataclass, field
from typing import Any

from healthweb.ui import models
from healthweb.ui.tab_state import Mode, TabState

KEPT: Any = object()
"""In place of a value that went over an earlier connection, and that the page still has."""
PREFIX = "prefix"
"""Marks a mapping whose items travel one by one, each as "PREFIX-KEY", so that a hit sends one card and not all."""


@dataclass(kw_only=True)
class Frame:
    mode: Mode | None = None
    tab: TabState | None = None
    notice: models.Notice | None = None
    now: float | None = None
    """The server's real time when the tab came into this mode, to count down by."""


@dataclass(kw_only=True)
class Problem:
    """For a tab that is in no campaign."""

    problem: str


@dataclass(kw_only=True)
class Heading:
    head: models.Head


@dataclass(kw_only=True)
class CampaignPage(Frame, Problem, Heading):
    """What the shell round every campaign's page reads."""


@dataclass(kw_only=True)
class Party(Heading):
    order: list[str]
    cards: dict[str, models.Card] = field(metadata={PREFIX: "c"})


# The console


@dataclass(kw_only=True)
class ConsoleShared(Party):
    log: list[int]
    entries: dict[int, models.Logged] = field(metadata={PREFIX: "e"})
    undo: models.Undoable | None
    redo: bool
    requests: list[models.SeatRequest]
    coming: list[models.Upcoming]
    questions: list[models.Question]
    away: str
    filters: list[models.Count]


@dataclass(kw_only=True)
class ConsoleOwn:
    panel: models.Panel | None
    found: list[str] | None
    """The roster under a search or a filter; None for all of it."""
    online: int

    # Each dialog's, while it is open.
    sheet: models.SheetForm | None = None
    sheet_portrait: str | None = None
    time: models.Form | None = None
    inside: list[models.Named] | None = None
    outside: list[models.Named] | None = None
    share: models.Share | None = None
    handover: models.Handover | None = None
    history: list[models.Logged] | None = None


@dataclass(kw_only=True)
class ConsoleModel(CampaignPage, ConsoleShared, ConsoleOwn):
    pass


# The shared screen, and the overlay


@dataclass(kw_only=True)
class ScreenShared(Party):
    pages: list[list[str]]
    latest: list[str]
    tally: list[models.Count] | None = None
    danger: str | None = None


@dataclass(kw_only=True)
class ScreenMoment:
    """Sent once, as it happens: a screen that joins later has missed it."""

    moment: models.Notice


@dataclass(kw_only=True)
class ScreenOwn:
    join: models.JoinCode | None


@dataclass(kw_only=True)
class ScreenModel(CampaignPage, ScreenShared, ScreenMoment, ScreenOwn):
    pass


# The phone. Once it is seated, its shared part is `Party`.


@dataclass(kw_only=True)
class LobbyShared(Heading):
    joining: str
    seat_order: list[str]
    seats: dict[str, models.Seat] = field(metadata={PREFIX: "s"})


@dataclass(kw_only=True)
class LobbyOwn:
    lost_key: bool = False
    asking: models.SeatRequest | None = None
    sheet: models.SheetForm | None = None


@dataclass(kw_only=True)
class SeatedOwn:
    me: models.Me | None
    panel: models.Panel | None


@dataclass(kw_only=True)
class PhoneModel(CampaignPage, Party, SeatedOwn, LobbyShared, LobbyOwn):
    pass


# The other pages


@dataclass(kw_only=True)
class Invitations:
    invitations: list[models.Invitation]


@dataclass(kw_only=True)
class CardsModel(CampaignPage, Invitations):
    pass


@dataclass(kw_only=True)
class Welcome:
    needs_creator_key: bool


@dataclass(kw_only=True)
class StartModel(Welcome, Problem):
    pass
