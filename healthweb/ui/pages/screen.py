"""The shared screen for a TV, and the same party as a strip for a stream."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import div, each, el, size, span, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import SCREEN, ModelVar
from healthweb.ui.components.shell import campaign_page, clock, theme_button


def _pages(draw: ModelVar) -> rx.Component:
    """`screen.js` lays each page out, and turns them."""
    return each(
        SCREEN.pages,
        lambda page: div("cards", card.cards(SCREEN.cards, page, draw, SCREEN.head.turn), data_cards=size(page)),
    )


def _moment() -> rx.Component:
    moment = SCREEN.moment
    return when(moment, div("moment", el.p(moment.text), aria_hidden="true", key=moment.serial))


def _crowd() -> rx.Component:
    tally, danger = SCREEN.tally, SCREEN.danger
    return when(
        tally,
        div(
            "crowd",
            each(tally, lambda count: span("chip", el.b(count.number, data_count=True), " ", count.heading)),
            when(danger, span("chip", el.b("In danger: "), danger, data_danger=True)),
            span("quiet", "Page ", BROWSER.screen_page, " of ", size(SCREEN.pages), data_page_number=True),
        ),
    )


def _stay_awake() -> rx.Component:
    """`awake.js` plays it."""
    sources = (el.source(src=f"/video/awake.{kind}", type=f"video/{kind}") for kind in ("webm", "mp4"))
    video = el.video(*sources, class_name="awake", muted=True, loop=True, plays_inline=True, aria_hidden="true")
    return when(BROWSER.lacks_wake_lock, video)


def screen() -> rx.Component:
    join = SCREEN.join
    turn = when(
        SCREEN.head.turn_name,
        " · ",
        el.b(SCREEN.head.turn_name),
        when(SCREEN.head.next_name, " then ", SCREEN.head.next_name),
    )
    nobody = div("empty", el.h2("Nobody is here yet"), el.p("Characters appear as the game master adds them."))
    whole = div(
        "stage",
        el.header(el.h1(SCREEN.head.name, dir="auto"), el.p(clock(), turn, class_name="now"), theme_button()),
        el.main(_crowd(), rx.cond(size(SCREEN.order), _pages(card.full_card), nobody)),
        el.footer(
            div("latest", each(SCREEN.latest, lambda line: el.p(line, key=line)), role="log"),
            when(
                join,
                div("join", el.small("Join at ", join.address), el.b(SCREEN.head.code, class_name="code")),
                el.img(src=join.qr, alt="A QR code to join the campaign", class_name="qr"),
            ),
        ),
        _moment(),
    )
    return rx.fragment(campaign_page("screen", ("watching", whole)), _stay_awake())


def overlay() -> rx.Component:
    return campaign_page(
        "overlay", ("watching", el.main(el.h1(SCREEN.head.name, class_name="unseen"), _pages(card.full_card)))
    )
