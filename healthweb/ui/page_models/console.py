"""The console."""

from dataclasses import dataclass, field

from healthweb.ui.models.cards import Count, Named
from healthweb.ui.models.challenges import Challenges
from healthweb.ui.models.forms import Form, Panel
from healthweb.ui.models.log import Logged, Question, Undoable, Upcoming
from healthweb.ui.models.prepare import Prepare
from healthweb.ui.models.requests import Requests
from healthweb.ui.models.seats import Handover, SeatRequest, Share
from healthweb.ui.models.sheets import SheetForm
from healthweb.ui.models.table import Ending, Fight, Group, Reminder, Startable
from healthweb.ui.page_models.base import PREFIX, CampaignPage, Party
from healthweb.ui.page_models.story import Chronicled


@dataclass(kw_only=True)
class ConsoleShared(Party):
    groups: list[Group]
    fight: Fight | None
    reminders: list[Reminder]
    log: list[int]
    entries: dict[int, Logged] = field(metadata={PREFIX: "e"})
    moves_left_out: bool
    """Whether the log skips any of challenges' moves."""
    undo: Undoable | None
    """None once there are staff, when each console has its `own_undo`."""
    redo: bool
    requests: list[SeatRequest]
    coming: list[Upcoming]
    questions: list[Question]
    away: str
    filters: list[Count]
    awaiting: int
    """How many things wait for staff to answer."""
    announced: str
    private_game: bool
    needs_cards: bool
    """It is a private game that nobody can join, and nobody has been invited to it."""


@dataclass(kw_only=True)
class ConsoleOwn(Chronicled):
    panel: Panel | None
    asks: Requests | None
    challenges: Challenges | None
    found: list[str] | None
    """The roster under a search or a filter; None for all of it."""
    online: int
    own_undo: Undoable | None
    staff_name: str
    """Empty on the game master's own console."""
    prepare: Prepare | None = None
    offers_chapter: bool = False

    # Each dialog's, while it is open.
    sheet: SheetForm | None = None
    sheet_portrait: str | None = None
    time: Form | None = None
    offers_downtime: bool = False
    inside: list[Named] | None = None
    outside: list[Named] | None = None
    startable: list[Startable] | None = None
    ending: Ending | None = None
    share: Share | None = None
    handover: Handover | None = None
    history: list[Logged] | None = None
    resting: list[Logged] | None = None
    """An entry that is to be undone, and then all that rests on it."""


@dataclass(kw_only=True)
class ConsoleModel(CampaignPage, ConsoleShared, ConsoleOwn):
    pass
