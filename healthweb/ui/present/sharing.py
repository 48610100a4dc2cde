"""Links, their QR codes, and who sits where."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache

import segno

from healthweb.ui.models.seats import Handover, Invitation, Member, Seat, SeatStatus, Share
from healthweb.ui.present.widgets import buttons
from healthweb.ui.views.values import SeatView
from healthweb.ui.views.view import View

JOINING = {"claim": "Claim a character", "create": "Also make their own", "closed": "Closed"}


def qr(text: str) -> str:
    """As an image's address."""
    return segno.make_qr(text, error="m").png_data_uri(scale=1, border=2)


join_qr = lru_cache(maxsize=256)(qr)
"""For links that hold no key."""


def link(origin: str, page: str, code: str, key: str = "") -> str:
    return f"{origin}/{page}/{code}" + (f"#key={key}" if key else "")


def _status(seat: SeatView, online: Container[str], unopened: Container[str | None]) -> SeatStatus:
    if seat.character in unopened:
        return "Link not opened"
    if seat.character in online:
        return "Online"
    return "Seated" if seat.taken else "Free"


def share(view: View, origins: Sequence[str], online: Container[str]) -> Share:
    """`origins` has the chosen one first."""
    origin, code, unopened = origins[0], view.code, view.unopened_links
    return Share(
        join=link(origin, "play", code),
        qr=join_qr(link(origin, "play", code)),
        screen=link(origin, "screen", code),
        overlay=link(origin, "overlay", code),
        origins=buttons("origin", {address: address.partition("//")[2] for address in sorted(origins)}, origin),
        seats=[
            Seat(seat.character, seat.name, seat.taken, _status(seat, online, unopened))
            for seat in view.seats
            if seat.taken or not seat.npc
        ],
        joining=buttons("joining", JOINING, view.joining),
        staff=[Member(*member) for member in view.staff.items()] if view.is_owner else [],
    )


def handover(view: View, origin: str, key: str) -> Handover | None:
    """A private link, for as long as its key works."""
    character = view.seat_of(key)
    if character is None:
        return None
    address = link(origin, "play" if character else "gm", view.code, key)
    if view.is_owner and (member := view.staff_holding(key)):
        return Handover(member, address, qr(address), once=False, for_staff=True)
    return Handover(view.name_of(character) or "The console", address, qr(address), once=bool(character))


def invitation_cards(view: View, origin: str, keys: Mapping[str, str]) -> list[Invitation]:
    """`keys` is by character."""
    cards = (
        Invitation(character, view.name_of(character) or "", qr(link(origin, "play", view.code, key)))
        for character, key in keys.items()
    )
    return sorted(cards, key=lambda card: card.name.casefold())
