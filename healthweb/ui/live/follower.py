"""What one tab has been sent, and what it alone must be sent next."""

import time
from dataclasses import dataclass
from typing import Any

from healthweb.ui.live.connection import Connection
from healthweb.ui.live.difference import Changes, difference, erased
from healthweb.ui.live.session import Session
from healthweb.ui.live.shown_forms import ShownForms
from healthweb.ui.live.tab import Tab
from healthweb.ui.models.log import Opened
from healthweb.ui.page_models.base import Frame
from healthweb.ui.page_models.story import Chronicled
from healthweb.ui.present import console, phone, screen
from healthweb.ui.present.opened import opened
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.tracking import Cache
from healthweb.ui.views.view import View


@dataclass(frozen=True)
class Surroundings:
    """What the console and the screen show of the server itself."""

    origins: tuple[str, ...]
    """Its addresses, for links, best first."""
    online: frozenset[str]
    """The characters whose phones are connected."""


class Follower:
    def __init__(self, tab: Tab, connection: Connection) -> None:
        self.tab, self.connection = tab, connection
        self.session: Session | None = None
        """The one last sent."""
        self.forms = ShownForms()
        self._frame: Frame | None = None
        self._own: Any = None
        self._cache, self._opened_cache = Cache(), Cache()

    @property
    def stamp(self) -> str:
        """The one last sent, for a tab that has the chronicle open."""
        return self._own.stamp if isinstance(self._own, Chronicled) else ""

    def has_moved(self, session: Session) -> bool:
        """Whether it has come into another mode, or another seat, since it was last sent anything."""
        sent = self.session
        return sent is not session and (sent is None or (sent.mode, sent.viewer) != (session.mode, session.viewer))

    def keep_if_current(self, snapshot: Snapshot | None, session: Session, surroundings: Surroundings | None) -> bool:
        if session is not self.session or (snapshot and not self._cache.holds(snapshot, (session, surroundings))):
            return False
        if snapshot and _has_opened(session) and not self._opened_cache.holds(snapshot, (session,)):
            return False
        if snapshot:
            self.forms.still_true(snapshot, session.state, self._cache.reads)
        return True

    def update(self, snapshot: Snapshot | None, session: Session, surroundings: Surroundings | None) -> Changes:
        changes: Changes = {}
        now = self._frame.now if self._frame else None
        if self.has_moved(session):
            changes, self._own, self._cache, now = erased(self._own), None, Cache(), time.time()
        own = snapshot and View.render(self._cache, snapshot, session.viewer, _own_part, session, surroundings)
        if snapshot and own:
            changes |= difference(self._own, own)
            is_asking = session.state.dialog in ("other", "answer")
            if "panel" in changes or "time" in changes or (is_asking and "asks" in changes):
                is_open = session.mode == "console" or session.state.dialog == "act" or is_asking
                self.forms.changed(snapshot, session.state, self._cache.reads, is_open=is_open)
            else:
                self.forms.still_true(snapshot, session.state, self._cache.reads)
        frame = Frame(mode=session.mode, tab=session.state, notice=session.notice, version=self.forms.version, now=now)
        if snapshot and _has_opened(session):
            frame.opened = View.render(self._opened_cache, snapshot, session.viewer, _opened, session)
        changes |= difference(self._frame, frame)
        self.session, self._frame, self._own = session, frame, own
        return changes


def _has_opened(session: Session) -> bool:
    return bool(session.state.opened) and session.mode in ("console", "seated")


def _opened(view: View, session: Session) -> Opened | None:
    return opened(view, session.state, view.entry(session.state.opened, session.history))


def _own_part(view: View, session: Session, surroundings: Surroundings) -> Any:
    match session.mode:
        case "console":
            history = view.entries(session.history) if session.history else ()
            content = console.DialogContent(session.sheet, session.issued_key, history, session.chronicle)
            return console.own(view, session.state, content, surroundings.origins, surroundings.online)
        case "watching":
            return screen.own(view, surroundings.origins[0])
        case "reading":
            return Chronicled(chronicle=session.chronicle, stamp=view.story_stamp)
        case "seated":
            return phone.seated_own(view, session.state)
        case "lobby" | "waiting":
            return phone.lobby_own(view, session.state, session.key_digest)
    return None
