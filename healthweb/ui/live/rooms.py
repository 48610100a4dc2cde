"""The part of a model that all the tabs in one mode share. It is made and encoded once for them all."""

import itertools
from collections.abc import Callable
from typing import Any

from healthweb.campaign.access import GM, TABLE, Viewer
from healthweb.ui.live.difference import Changes, difference
from healthweb.ui.live.store import delta_frame
from healthweb.ui.models.log import Notice
from healthweb.ui.page_models.base import Heading
from healthweb.ui.page_models.screen import ScreenMoment
from healthweb.ui.present import cards, console, phone, screen
from healthweb.ui.tab_state import Mode
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.tracking import Cache
from healthweb.ui.views.view import View


class Room:
    def __init__(self, present: Callable[[View], Any], viewer: Viewer = TABLE) -> None:
        self._present, self._viewer, self._cache = present, viewer, Cache()
        self.model: Any = None
        self._whole: str | None = None

    def update(self, snapshot: Snapshot) -> Changes:
        old, self.model = self.model, View.render(self._cache, snapshot, self._viewer, self._present)
        changes = {} if old is None or old is self.model else self._changes(old)
        if changes:
            self._whole = None
        return changes

    def whole(self) -> str:
        """For tabs that join."""
        self._whole = self._whole or delta_frame(self._everything())
        return self._whole

    def _everything(self) -> Changes:
        return difference(None, self.model)

    def _changes(self, old: Any) -> Changes:
        return difference(old, self.model)


class ScreenRoom(Room):
    def __init__(self) -> None:
        super().__init__(screen.shared)
        self._serials = itertools.count(1)

    def _everything(self) -> Changes:
        """A screen that rejoins must drop its last moment, or it would take a new one with that serial for the same."""
        return super()._everything() | difference(None, ScreenMoment(moment=None))

    def _changes(self, old: Any) -> Changes:
        changes = super()._changes(old)
        if text := screen.moment(old, self.model):
            changes |= difference(None, ScreenMoment(moment=Notice(text, next(self._serials))))
        elif changes.get("private"):
            changes |= difference(None, ScreenMoment(moment=None))
        return changes


ROOMS: dict[Mode | None, Callable[[], Room]] = {
    "seated": lambda: Room(phone.party),
    "watching": ScreenRoom,
    "lobby": lambda: Room(phone.lobby_shared),
    "waiting": lambda: Room(phone.lobby_shared),
    "reading": lambda: Room(lambda view: Heading(head=cards.head(view))),
    "console": lambda: Room(console.shared, GM),
}
"""In the order in which they are served. The console's is the costliest to make, and has the fewest readers."""
