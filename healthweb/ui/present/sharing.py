"""Links, their QR codes, and who sits where."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

import segno

from healthweb.ui.models.seats import Handover, Invitation, Member, Seat, SeatStatus, Share
from healthweb.ui.present.asking import buttons
from healthweb.ui.views.values import SeatView
from healthweb.ui.views.view import View

JOINING = {"claim": "Claim a character", "create": "Also make their own", "closed": "Closed"}
Reach = Literal["computer", "network", "internet"]
ADVICE: dict[Reach, str] = {
    "computer": "Only this computer can open these links. For phones, serve on a network, or set --public-url.",
    "network": "Players scan this, on the same Wi-Fi, or type the code.",
    "internet": "Players scan this, or open their link, from anywhere.",
}
CLOSED = "Joining is closed, so a player needs their printed card, or a new link from Seats below."
LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal")


def qr(text: str) -> str:
    """As an image's address."""
    return segno.make_qr(text, error="m").png_data_uri(scale=1, border=2)


join_qr = lru_cache(maxsize=256)(qr)
"""For links that hold no key."""


def link(origin: str, page: str, code: str, key: str = "") -> str:
    return f"{origin}/{page}/{code}" + (f"#key={key}" if key else "")


@lru_cache(maxsize=64)
def reach(origin: str) -> Reach:
    """From where an address can be opened, as far as its host tells."""
    try:
        host = urlsplit(origin).hostname or "localhost"
    except ValueError:
        return "computer"
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost":
            return "computer"
        return "network" if "." not in host or host.endswith(LOCAL_ENDINGS) else "internet"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "internet" if address.is_global else "network"


def _status(seat: SeatView, online: Container[str], unopened: Container[str | None]) -> SeatStatus:
    if seat.character in unopened:
        return "Link not opened"
    if seat.character in online:
        return "Online"
    return "Seated" if seat.taken else "Free"


def share(view: View, origins: Sequence[str], online: Container[str]) -> Share:
    """`origins` has the chosen one first."""
    origin, code, unopened = origins[0], view.code, view.unopened_links
    usable = sorted(address for address in origins if address == origin or reach(address) != "computer")
    return Share(
        advice=CLOSED if view.joining == "closed" and reach(origin) != "computer" else ADVICE[reach(origin)],
        join=link(origin, "play", code),
        qr=join_qr(link(origin, "play", code)),
        screen=link(origin, "screen", code),
        overlay=link(origin, "overlay", code),
        origins=buttons("origin", {address: address.partition("//")[2] for address in usable}, origin),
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
    needs_wifi = reach(origin) != "internet"
    cards = (
        Invitation(character, view.name_of(character) or "", qr(link(origin, "play", view.code, key)), needs_wifi)
        for character, key in keys.items()
    )
    return sorted(cards, key=lambda card: card.name.casefold())
