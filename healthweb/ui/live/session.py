"""What one tab is entitled to, and what it has open, as one value."""

from dataclasses import dataclass, field

from healthweb.campaign.access import TABLE, Viewer
from healthweb.campaign.log import Entry
from healthweb.engine.errors import BadKey
from healthweb.service.keys import viewer_of
from healthweb.store.saved import Saved
from healthweb.ui.models.chronicle import Chronicle
from healthweb.ui.models.log import Notice
from healthweb.ui.models.sheets import SheetForm
from healthweb.ui.tab_state import Mode, Page, TabState


@dataclass(frozen=True, eq=False)
class Session:
    """All that a tab's model depends on besides the campaign. Each change replaces it, which is how one is noticed."""

    state: TabState
    key_digest: str = ""
    mode: Mode | None = None
    viewer: Viewer = TABLE
    notice: Notice | None = None

    # For the open dialog. The page hands back no copy of these.
    sheet: SheetForm | None = None
    issued_key: str = field(default="", repr=False)
    history: tuple[Entry, ...] = ()

    chronicle: Chronicle | None = None
    """As it was last read for this viewer."""


def access(page: Page, key_digest: str, saved: Saved | None) -> tuple[Mode, Viewer]:
    """The screen and the overlay never have a key."""
    if saved is None:
        return "missing", TABLE
    if page in ("screen", "overlay"):
        return "watching", TABLE
    try:
        viewer = viewer_of(saved, key_digest)
    except BadKey:
        viewer = TABLE
    if page == "gm":
        return ("console", viewer) if viewer.is_gm else ("locked", TABLE)
    if page == "story":
        return "reading", viewer if viewer.character else TABLE
    if viewer.character:
        return "seated", viewer
    key = saved.keys.get(key_digest)
    return "waiting" if key and key.role == "request" else "lobby", TABLE
