"""Cards to print for a live game, each with one character's own QR code."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, size, when
from healthweb.ui.components.reading import CARDS, ModelVar
from healthweb.ui.components.shell import campaign_page
from healthweb.ui.pages.mishaps import locked
from healthweb.ui.states.sharing import Sharing


def _card(invitation: ModelVar) -> rx.Component:
    return el.li(
        el.img(src=invitation.qr, alt="A QR code for " + invitation.name, class_name="qr"),
        el.div(
            el.small(CARDS.head.name, dir="auto"),
            el.h2(invitation.name, dir="auto"),
            el.p("Join the game's Wi-Fi, then scan this. It is your seat, so keep it to yourself."),
        ),
        key=invitation.character,
    )


def cards() -> rx.Component:
    made = CARDS.invitations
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
