"""The shared screen for a TV, and the same party as a strip for a stream."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import Pushed, div, each, el, pushed, size, span, when
from healthweb.ui.components.shell import campaign_page, clock, head, theme_button
from healthweb.ui.models import Item, Notice


def _pages(draw: Pushed) -> rx.Component:
    """`screen.js` lays each page out, and turns them."""
    return each(
        pushed("pages", list[list[str]]),
        lambda page: div("cards", card.cards(page, draw, head().turn), data_cards=size(page)),
    )


def _moment() -> rx.Component:
    moment = pushed("moment", Notice)
    return when(moment, div("moment", el.p(moment.text), aria_hidden="true", key=moment.serial))


def _crowd() -> rx.Component:
    tally, danger = pushed("tally", list[Item]), pushed("danger", str)
    return when(
        tally,
        div(
            "crowd",
            each(tally, lambda one: span("chip", el.b(one.note, data_count=True), " ", one.text)),
            when(danger, span("chip", el.b("In danger: "), danger, data_danger=True)),
            span("quiet", data_page_number=True),
        ),
    )


def screen() -> rx.Component:
    join = pushed("join", Item)
    turn = when(
        head().turn_name,
        " · ",
        el.b(head().turn_name),
        when(head().next_name, " then ", head().next_name),
    )
    nobody = div("empty", el.h2("Nobody is here yet"), el.p("Characters appear as the game master adds them."))
    whole = div(
        "stage",
        el.header(el.h1(head().name, dir="auto"), el.p(clock(), turn, class_name="now"), theme_button()),
        el.main(_crowd(), rx.cond(size(pushed("order", list[str])), _pages(card.full_card), nobody)),
        el.footer(
            div("latest", each(pushed("latest", list[str]), lambda line: el.p(line, key=line)), role="log"),
            when(
                join,
                div("join", el.small("Join at ", join.text), el.b(head().code, class_name="code")),
                el.img(src=join.id, alt="A QR code to join the campaign", class_name="qr"),
            ),
        ),
        _moment(),
    )
    return campaign_page("screen", ("watching", whole))


def overlay() -> rx.Component:
    return campaign_page(
        "overlay", ("watching", el.main(el.h1(head().name, class_name="unseen"), _pages(card.full_card)))
    )
