"""The part of a `View` that knows who sits where."""

from healthweb.service.keys import digest
from healthweb.service.seats import request_number
from healthweb.ui.views.base_view import BaseView
from healthweb.ui.views.values import (
    SeatRequestView,
    SeatView,
)


class SeatsView(BaseView):
    @property
    def seats(self) -> list[SeatView]:
        """The table sees only players' characters."""
        snapshot = self._read("keys", "cast")
        taken = set(snapshot.saved.holders("seat").values())
        seats = (SeatView(key, name, snapshot.cast[key].npc, key in taken) for key, name in self.names.items())
        return [seat for seat in seats if self.is_gm or not seat.npc]

    @property
    def seat_requests(self) -> list[SeatRequestView]:
        self._viewer.require_gm("see who asks for a seat")
        return [asked for key in self._read("keys").saved.holders("request") if (asked := self.seat_request(key))]

    def seat_request(self, key_digest: str) -> SeatRequestView | None:
        key = self._read("keys").keys.get(key_digest)
        if key is None or key.role != "request" or key.character is None:
            return None
        return SeatRequestView(key.character, self.name_of(key.character) or "", request_number(key_digest))

    def seat_of(self, key: str) -> str | None:
        """The character that a key is for, "" for a game master's key, and None for one that no longer works."""
        self._viewer.require_gm("hand over a key")
        held = self._read("keys").keys.get(digest(key))
        return (held.character or "") if held else None
