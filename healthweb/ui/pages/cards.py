"""Cards to print for a live game, each with one character's own QR code."""

import reflex as rx

from healthweb.ui.components.base import Pushed, button, div, each, el, pushed, size, when
from healthweb.ui.components.shell import campaign_page, head
from healthweb.ui.models import Item
from healthweb.ui.pages.mishaps import locked
from healthweb.ui.states.sharing import Sharing


def _card(invitation: Pushed) -> rx.Component:
    return el.li(
        el.img(src=invitation.note, alt="A QR code for " + invitation.text, class_name="qr"),
        el.div(
            el.small(head().name, dir="auto"),
            el.h2(invitation.text, dir="auto"),
            el.p("Join the game's Wi-Fi, then scan this. It is your seat, so keep it to yourself."),
        ),
        key=invitation.id,
    )


def cards() -> rx.Component:
    made = pushed("invitations", list[Item])
    whole = el.main(
        el.header(
            el.h1("Printable cards"),
            el.p(
                "One for each player's character. Scanning a card moves that seat to the phone that scans it. Making "
                "cards unseats nobody, and older cards work until you revoke them under Share."
            ),
            rx.cond(
                size(made),
                button("Print", rx.call_script("print()"), "go"),
                button("Make the cards", Sharing.make_cards, "go", data_once=True),
            ),
            when(made.is_not_none() & (size(made) == 0), div("ask", "This campaign has no player's character yet.")),
        ),
        el.ul(each(made, _card), class_name="invitations"),
    )
    return campaign_page("printable", ("console", whole), ("locked", locked()))
