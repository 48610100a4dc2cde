"""The part of a `View` that knows who sits where."""

from healthweb.campaign.access import TABLE
from healthweb.service.keys import digest
from healthweb.service.seats import request_number, taken_seats
from healthweb.service.staff import members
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
        taken = taken_seats(snapshot.saved)
        seats = (SeatView(key, name, snapshot.cast[key].npc, key in taken) for key, name in self.names.items())
        return [seat for seat in seats if self.is_gm or not seat.npc]

    def is_npc(self, character: str) -> bool:
        self._viewer.require_gm("see who plays whom")
        return self._read("cast").cast[character].npc

    @property
    def staff(self) -> dict[str, str]:
        """Names by id."""
        self._viewer.require_gm("see the staff")
        return members(self._read("keys").saved)

    @property
    def has_staff(self) -> bool:
        self._viewer.require_gm("see the staff")
        return self._read("keys").has_staff

    @property
    def staff_name(self) -> str:
        """The viewer's own, if they are one of the named staff."""
        return self._viewer.staff_name or ""

    @property
    def has_seated_or_invited(self) -> bool:
        self._viewer.require_gm("see who has been invited")
        return bool(self._read("keys").saved.holders("seat", "link", "invitation"))

    @property
    def unopened_links(self) -> set[str | None]:
        """The characters whose seats are kept for a link."""
        self._viewer.require_gm("see who has been sent a link")
        return set(self._read("keys").saved.holders("link").values())

    @property
    def is_hidden(self) -> bool:
        """Whether a player's own character is hidden from the table."""
        own = self._read("cast").characters.get(self.own_id)
        return own is not None and not TABLE.knows_of(own)

    @property
    def seat_requests(self) -> list[SeatRequestView]:
        self._viewer.require_gm("see who asks for a seat")
        requests, present = self._read("keys").saved.holders("request"), self.names
        return [asked for key in requests if (asked := self.seat_request(key)) and asked.character in present]

    def seat_request(self, key_digest: str) -> SeatRequestView | None:
        key = self._read("keys").keys.get(key_digest)
        if key is None or key.role != "request" or key.character is None:
            return None
        return SeatRequestView(key.character, self.name_of(key.character) or "", request_number(key_digest))

    def staff_holding(self, key: str) -> str:
        """The name of the member of staff whose key this is, if any."""
        self._viewer.require_gm("hand over a key")
        held = self._read("keys").keys.get(digest(key))
        return (held.name or "") if held else ""

    def seat_of(self, key: str) -> str | None:
        """The character that a key is for, "" for a game master's key, and None for one that no longer works."""
        self._viewer.require_gm("hand over a key")
        held = self._read("keys").keys.get(digest(key))
        return (held.character or "") if held else None
