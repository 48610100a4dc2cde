"""The shared screen for a TV, and the party alone as a strip for a stream."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import div, each, el, size, span, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import SCREEN, ModelVar
from healthweb.ui.components.shell import campaign_page, clock, theme_button
from healthweb.ui.components.watching import keyed, live_card
from healthweb.ui.models.cards import Card
from healthweb.ui.present.news import AFTER_CREDIT


@rx.memo
def whole_card(character: rx.Var[Card], turn: rx.Var[bool]) -> rx.Component:
    """The styles make it a card, or a row among the foes."""
    shown: ModelVar = character
    heading = el.h2(card.face(shown), card.name(shown))
    return el.article(
        div("inside", heading, card.gauges(card=shown), card.steps(shown), card.level_line(shown), card.chips(shown)),
        class_name="card",
        aria_current=turn,
        data_side=shown.side,
        data_word=shown.word,
        **card.marked(shown),
    )


@rx.memo
def placed_card(character: rx.Var[str], turn: rx.Var[bool]) -> rx.Component:
    shown = live_card(character)
    return when(shown, whole_card(character=shown, turn=turn))


@rx.memo
def pages_of_cards(pages: rx.Var[list[list[str]]], turn: rx.Var[str]) -> rx.Component:
    """`screen.js` lays each page out, and turns them."""

    def page(ids: ModelVar) -> rx.Component:
        return div("cards", keyed(ids, lambda key: placed_card(character=key, turn=turn == key)), data_cards=size(ids))

    return each(pages, page)


def _deck(pages: ModelVar, kind: str, label: str) -> rx.Component:
    drawn = pages_of_cards(pages=pages, turn=SCREEN.head.turn)
    return when(size(pages), el.section(drawn, class_name=f"deck {kind}", aria_label=label))


def _turns() -> rx.Component:
    head = SCREEN.head
    following = each(SCREEN.following, lambda name: span("follows", span("unseen", " then "), name))
    rolling = rx.fragment(
        el.b("Roll for initiative"), when(SCREEN.awaited, span("awaited", " Waiting for ", SCREEN.awaited))
    )
    playing = rx.fragment(when(head.turn_name, el.b(head.turn_name)), following)
    return el.p(when(head.fighting, rx.cond(head.round, playing, rolling)), class_name="now", role="status")


def _news(line: ModelVar) -> rx.Component:
    parts = line.split(AFTER_CREDIT)
    return el.p(when(size(parts) > 1, el.b(parts[0]), " "), parts[-1], key=line)


def _join(how: rx.Component) -> rx.Component:
    join = SCREEN.join
    return when(
        join,
        div("join", how, el.b(SCREEN.head.code, class_name="code")),
        when(join.qr, el.img(src=join.qr, alt="A QR code to join the campaign", class_name="qr")),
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
            span("quiet", BROWSER.screen_page, data_page_number=True),
        ),
    )


def _stay_awake() -> rx.Component:
    """`awake.js` plays it."""
    sources = (el.source(src=f"/video/awake.{kind}", type=f"video/{kind}") for kind in ("webm", "mp4"))
    video = el.video(*sources, class_name="awake", muted=True, loop=True, plays_inline=True, aria_hidden="true")
    return when(BROWSER.lacks_wake_lock, video)


def _announcement() -> rx.Component:
    """`screen.js` makes its text as large as fits."""
    text = SCREEN.head.announcement
    return div("proclaimed", when(text, el.p(text, dir="auto", key=text)), aria_live="polite")


def _time_of_night() -> rx.Component:
    return div("time", el.p(data_clock=True), el.p("Next dusk in ", el.span(data_dusk=True), class_name="quiet"))


def _hall() -> rx.Component:
    """A private game's screen."""
    join = SCREEN.join
    how = rx.cond(SCREEN.by_card, el.p("Scan your own card to take your seat"), el.p("Join at ", join.address))
    return div(
        "stage hall",
        el.header(el.h1(SCREEN.head.name, dir="auto"), theme_button()),
        el.main(_time_of_night(), _announcement(), data_announcing=rx.cond(SCREEN.head.announcement, True, None)),
        el.footer(_join(how)),
    )


def screen() -> rx.Component:
    nobody = div("empty", el.h2("Nobody is here yet"), el.p("Characters appear as the game master adds them."))
    fallen = card.fallen(ids=SCREEN.fallen, turn=SCREEN.head.turn)
    listed = div(
        "listed",
        _deck(SCREEN.foes, "rows", "Foes"),
        when(size(SCREEN.others), el.h3("Also here")),
        _deck(SCREEN.others, "rows", "Others"),
        fallen,
    )
    field = div("field-of-play", _deck(SCREEN.pages, "large", "The party"), when(size(SCREEN.foes), listed))
    whole = div(
        "stage",
        el.header(el.h1(SCREEN.head.name, dir="auto"), clock(), _turns(), theme_button()),
        el.main(
            _announcement(),
            _crowd(),
            rx.cond(size(SCREEN.order), field, nobody),
            when(~size(SCREEN.foes), fallen),
        ),
        el.footer(
            div("latest", each(SCREEN.latest, _news), role="log"), _join(el.small("Join at ", SCREEN.join.address))
        ),
        _moment(),
    )
    return rx.fragment(campaign_page("screen", ("watching", rx.cond(SCREEN.private, _hall(), whole))), _stay_awake())


def overlay() -> rx.Component:
    shown = rx.cond(
        SCREEN.private, div("bulletin", _time_of_night(), _announcement()), _deck(SCREEN.strip, "strip", "The party")
    )
    strip = el.main(el.h1(SCREEN.head.name, class_name="unseen"), shown)
    return campaign_page("overlay", ("watching", strip))
