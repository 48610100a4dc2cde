"""One open page, for as long as its socket lasts."""

from dataclasses import dataclass, field
from typing import Any, Literal

from healthweb.campaign.access import TABLE, Viewer
from healthweb.campaign.log import Entry
from healthweb.engine.errors import BadKey
from healthweb.service.keys import Caller, viewer_of
from healthweb.store.saved import Saved
from healthweb.ui.choices import Choices
from healthweb.ui.models import Me, Notice

Page = Literal["gm", "play", "screen", "overlay"]
Mode = Literal["console", "seated", "lobby", "waiting", "watching", "locked", "missing"]


@dataclass(eq=False)
class Tab:
    socket: Any
    page: Page
    caller: Caller
    origin: str
    choices: Choices = field(default_factory=Choices)

    # Worked out afresh from the key, whenever keys change.
    mode: Mode | None = None
    viewer: Viewer = TABLE

    sent: dict[str, Any] = field(default_factory=dict)
    """What this page alone has been sent."""
    busy: bool = False
    """While one of its handlers runs."""
    notice: Notice | None = None
    issued: str = field(default="", repr=False)
    """A key that the game master has just made, to hand over."""
    entries: dict[int, Entry] = field(default_factory=dict)
    """A player's own log, or the page of history that the game master has open."""
    me: Me | None = None
    """A player's own character as last rendered, until news of it comes."""
    applied_at: float = 0
    """When the form was last applied, if it has not been touched since."""
    digits: tuple[str, float] = ("", 0)
    """The field that digit keys go to, and when the last was pressed."""

    def tell(self, text: str, *, bad: bool = False) -> None:
        self.notice = Notice(text, self.notice.serial + 1 if self.notice else 1, bad)

    def standing(self, saved: Saved | None) -> tuple[Mode, Viewer]:
        """What this page's key entitles it to now. The screen and the overlay never have one."""
        if saved is None:
            return "missing", TABLE
        if self.page in ("screen", "overlay"):
            return "watching", TABLE
        try:
            viewer = viewer_of(saved, self.caller.digest)
        except BadKey:
            viewer = TABLE
        if self.page == "gm":
            return ("console", viewer) if viewer.is_gm else ("locked", TABLE)
        if viewer.character:
            return "seated", viewer
        key = saved.keys.get(self.caller.digest)
        return "waiting" if key and key.role == "request" else "lobby", TABLE
