"""A player's phone: taking a seat, and then their own character."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import (
    button,
    countdown,
    div,
    each,
    el,
    filled,
    js,
    size,
    span,
    two_press_button,
    when,
)
from healthweb.ui.components.browser_state import BROWSER, publish
from healthweb.ui.components.form import actions
from healthweb.ui.components.log import entries
from healthweb.ui.components.reading import PHONE, ModelVar
from healthweb.ui.components.sheet import sheet_form
from healthweb.ui.components.shell import campaign_page, clock, dialog, signpost, theme_button
from healthweb.ui.models.seats import Seat
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.lobby import Lobby

UNDER_THE_THUMB = 3


@rx.memo
def seat_button(seat: rx.Var[Seat]) -> rx.Component:
    shown: ModelVar = seat
    label = rx.fragment(span("name", shown.name, dir="auto"), when(shown.taken, el.small("Taken. Tap if it is you")))
    take = button(label, Lobby.take(shown.id), data_character=shown.id, data_taken=shown.taken, data_once=True)
    wanted = (BROWSER.seat_search | "").to(str).strip().lower()
    return el.li(take, hidden=~shown.name.lower().contains(wanted))


def _lobby() -> rx.Component:
    seats, joining = PHONE.seat_order, PHONE.joining
    lost = el.p("Your old seat no longer works on this phone. Tap your name to get back in.", class_name="ask")
    return el.main(
        el.p(PHONE.head.name, class_name="quiet", dir="auto"),
        el.h1("Who are you?"),
        when(PHONE.lost_key, lost),
        when(joining == "closed", el.p("The game master has closed the table to new players.")),
        when(
            size(seats) > 12,
            el.input(
                type="search",
                placeholder="Find your name",
                aria_label="Find your name",
                on_change=lambda text: publish("seat_search", text),
                on_unmount=publish("seat_search", ""),
            ),
        ),
        el.ul(each(seats, lambda key: rx.fragment(seat_button(seat=PHONE.seats[key]), key=key)), class_name="seats"),
        when(~size(seats), el.p("No character is waiting yet. Yours appears here once the game master adds it.")),
        when(joining == "create", button("Make my own character", Lobby.begin_own, "go")),
        dialog("create", "Make your character", sheet_form(PHONE.sheet, Lobby.make_own, "Join")),
        class_name="lobby",
    )


def _waiting() -> rx.Component:
    asking = PHONE.asking
    return signpost(
        "Ask the game master",
        el.p(
            "Another phone holds ",
            el.b(asking.name),
            ". The console now offers to let you in, by this number:",
        ),
        el.p(asking.number, class_name="code big"),
        button("That is not me", Lobby.give_up),
    )


def _own_card(me: ModelVar) -> rx.Component:
    mine = me.card
    ladder = el.ol(
        each(
            mine.ladder,
            lambda rung: el.li(
                el.i(class_name="box", data_mark=rung.mark, key=rung.mark),
                el.span(rung.label),
                el.span(rung.note),
                aria_current=rung.current,
            ),
        ),
        class_name="ladder",
        aria_hidden="true",
    )
    return el.article(
        el.h1(card.face(mine), card.name(mine)),
        el.div(card.level_line(mine), role="status"),
        when(mine.ladder, ladder),
        card.gauges(card=mine),
        card.chips(mine),
        class_name="card mine",
        aria_current=me.my_turn,
        **card.marked(mine),
    )


def _advice(advice: ModelVar) -> rx.Component:
    heading = el.h2(advice.heading, when(advice.at, " ", countdown(advice.at)))
    return div("advice", heading, when(advice.text, el.p(advice.text)), data_danger=advice.danger)


def _openers(groups: ModelVar) -> rx.Component:
    return each(groups, lambda group: button(group.label, Acting.choose(group.value), key=group.value))


def _dock(me: ModelVar, panel: ModelVar) -> rx.Component:
    """Always in reach: the player's latest deed with its Undo, and their commonest actions."""
    last = filled(me.log)[0]
    slip = el.section(
        el.p(last.headline.text),
        button("Undo", Acting.undo(last.id), data_once=True),
        class_name="slip",
        aria_label="What you did last",
    )
    only_other = rx.cond(size(panel.groups) == UNDER_THE_THUMB + 1, filled(panel.groups)[-1].value, "").to(str)
    thumb = el.nav(
        _openers(filled(panel.groups)[:UNDER_THE_THUMB]),
        when(size(panel.groups) > UNDER_THE_THUMB, button("More", Acting.choose(only_other))),
        class_name="thumb",
        aria_label="Your actions",
    )
    return div("dock", when(last.can_undo, slip), when(panel.groups, thumb))


def _seated() -> rx.Component:
    me, panel = PHONE.me, PHONE.panel
    others = js(f"{filled(PHONE.order)}.filter((key) => key !== {me.card.id})", list[str])
    more = div("more", _openers(filled(panel.groups)[UNDER_THE_THUMB:]), role="group", aria_label="More actions")
    turn = rx.cond(me.my_turn, el.b("Your turn"), when(PHONE.head.turn_name, PHONE.head.turn_name, "'s turn"))
    return when(
        me,
        el.header(clock(), span("whose", turn, role="status")),
        el.main(
            _own_card(me),
            each(me.advice, _advice),
            when(me.notes, div("notes", el.h2("Notes"), el.p(me.notes, dir="auto"))),
            div("log", entries(me.log), role="log", aria_label="What has happened to you"),
            when(
                size(others),
                el.h2("The party"),
                el.ul(card.cards(PHONE.cards, others, card.plain_row, PHONE.head.turn), class_name="members"),
            ),
            div("about", el.p(me.sheet), theme_button()),
            two_press_button(
                "That is not me", Lobby.give_up, "quiet", warning="This gives up the seat. Press again to go ahead."
            ),
        ),
        _dock(me, panel),
        dialog("act", me.card.name, rx.cond(PHONE.tab.action, actions(panel), more)),
    )


def phone() -> rx.Component:
    return campaign_page("phone", ("seated", _seated()), ("lobby", _lobby()), ("waiting", _waiting()))
