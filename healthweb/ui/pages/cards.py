"""Cards to print for a live game, each with one character's own QR code."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, size, span, toggle, when
from healthweb.ui.components.reading import CARDS, ModelVar
from healthweb.ui.components.shell import campaign_page
from healthweb.ui.models.printed import PencilSheet
from healthweb.ui.pages.mishaps import locked
from healthweb.ui.states.printing import Printing


def _tally(tally: ModelVar) -> rx.Component:
    boxes = each(tally.marks, lambda mark: el.i(data_pencil=mark))
    return div(
        "tally",
        span("caption", el.b(tally.label), " ", tally.note),
        rx.cond(size(tally.marks), span("squares", boxes), span("blank")),
    )


def _pencil_sheet(sheet: ModelVar) -> rx.Component:
    return div(
        "pencil",
        div("levels", each(sheet.track, _tally)),
        div("pools", each(sheet.pools, _tally)),
        el.p(sheet.numbers),
        el.p(sheet.standing),
    )


def _card(invitation: ModelVar) -> rx.Component:
    sheet = CARDS.tracks[invitation.character].to(PencilSheet)
    return el.li(
        el.img(src=invitation.qr, alt="A QR code for " + invitation.name, class_name="qr"),
        el.div(
            el.small(CARDS.head.name, dir="auto"),
            el.h2(invitation.name, dir="auto"),
            el.p(
                rx.cond(invitation.needs_wifi, "Join the game's Wi-Fi, then scan this.", "Scan this."),
                " It is your seat, so keep it to yourself.",
            ),
        ),
        when(sheet, _pencil_sheet(sheet)),
        key=invitation.character,
    )


def cards() -> rx.Component:
    made, with_tracks = CARDS.invitations, CARDS.tracks.bool()
    print_button = rx.cond(
        with_tracks,
        button("Print", Printing.show_tracks(True, True), "go"),
        button("Print", rx.call_script("print()"), "go"),
    )
    tracks_toggle = toggle("With tracks, to mark in pencil", with_tracks, Printing.show_tracks(~with_tracks, False))
    whole = el.main(
        el.header(
            el.h1("Printable cards"),
            el.p(
                "One for each player's character. Scanning a card moves that seat to the phone that scans it. Making "
                "cards unseats nobody, and older cards work until you revoke them under Share."
            ),
            rx.cond(
                size(made),
                div("options", print_button, tracks_toggle),
                button("Make the cards", Printing.make_cards, "go", data_once=True),
            ),
            when(made.is_not_none() & (size(made) == 0), div("ask", "This campaign has no player's character yet.")),
        ),
        el.ul(each(made, _card), class_name="invitations"),
        when(CARDS.print_order, el.span(data_print=CARDS.print_order, key=CARDS.print_order, hidden=True)),
    )
    return campaign_page("printable", ("console", whole), ("locked", locked()))
