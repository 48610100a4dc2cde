"""Links, their QR codes, and who sits where."""

from collections.abc import Container, Mapping
from functools import lru_cache

import segno

from healthweb.service.keys import digest
from healthweb.store.saved import Saved
from healthweb.ui.models import Handover, Item, Share
from healthweb.ui.present.widgets import buttons

JOINING = {"claim": "Claim a character", "create": "Also make their own", "closed": "Closed"}


def qr(text: str) -> str:
    """As an image's address."""
    return segno.make_qr(text, error="m").png_data_uri(scale=1, border=2)


join_qr = lru_cache(maxsize=256)(qr)
"""For links that hold no key."""


def link(origin: str, page: str, code: str, key: str = "") -> str:
    return f"{origin}/{page}/{code}" + (f"#key={key}" if key else "")


def share(saved: Saved, origins: list[str], online: Container[str]) -> Share:
    """`origins` has the chosen one first."""
    origin, code, taken = origins[0], saved.code, set(saved.holders("seat").values())
    return Share(
        join=link(origin, "play", code),
        qr=join_qr(link(origin, "play", code)),
        screen=link(origin, "screen", code),
        overlay=link(origin, "overlay", code),
        origins=buttons("origin", {one: one.partition("//")[2] for one in sorted(origins)}, origin),
        seats=[
            Item(
                one.id,
                one.name,
                "Online" if one.id in online else "Seated" if one.id in taken else "Free",
                on=one.id in taken,
            )
            for one in saved.campaign.present
            if not one.npc or one.id in taken
        ],
        joining=buttons("joining", JOINING, saved.campaign.settings.joining),
    )


def handover(saved: Saved, origin: str, key: str) -> Handover | None:
    """A private link, for as long as its key works."""
    held = saved.keys.get(digest(key))
    if held is None:
        return None
    address = link(origin, "play" if held.character else "gm", saved.code, key)
    return Handover(saved.campaign.name_of(held.character) if held.character else "The console", address, qr(address))


def invitation_cards(saved: Saved, origin: str, invitations: Mapping[str, str]) -> list[Item]:
    """Each with a name, and its QR code as the note."""
    cards = (
        Item(one, saved.campaign.name_of(one), qr(link(origin, "play", saved.code, key)))
        for one, key in invitations.items()
    )
    return sorted(cards, key=lambda card: card.text.casefold())
