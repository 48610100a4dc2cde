"""A player's phone: taking a seat, and then their own character."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.announcement import announcement
from healthweb.ui.components.base import (
    button,
    countdown,
    div,
    each,
    el,
    filled,
    js,
    link,
    size,
    span,
    two_press_button,
    when,
)
from healthweb.ui.components.form import actions
from healthweb.ui.components.log import entry
from healthweb.ui.components.reading import PHONE, ModelVar
from healthweb.ui.components.sheet import sheet_form
from healthweb.ui.components.shell import campaign_page, clock, dialog, signpost, theme_button
from healthweb.ui.components.watching import keyed
from healthweb.ui.models.seats import Seat
from healthweb.ui.pages import phone_challenges, phone_fight, phone_others, phone_requests
from healthweb.ui.pages.phone_search import is_found, search_box
from healthweb.ui.present.leading import UNDER_THE_THUMB
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.lobby import Lobby


@rx.memo
def seat_button(seat: rx.Var[Seat], closed: rx.Var[bool]) -> rx.Component:
    shown: ModelVar = seat
    note = rx.cond(shown.taken, el.small("Taken. Tap if it is you"), when(closed, el.small("Needs a card or a link")))
    take = button(
        rx.fragment(span("name", shown.name, dir="auto"), note),
        Lobby.take(shown.id),
        disabled=closed & ~shown.taken,
        data_character=shown.id,
        data_taken=shown.taken,
        data_once=True,
    )
    return el.li(take, hidden=~is_found(shown.name))


def _lobby() -> rx.Component:
    seats, joining = PHONE.seat_order, PHONE.joining
    closed = joining == "closed"
    lost = el.p(
        "Your old seat no longer works on this phone, or its link has been used. ",
        rx.cond(closed, "", "Tap your name to get back in."),
        class_name="ask",
    )
    any_found = js(f"{filled(seats)}.some((key) => {is_found(PHONE.seats[js('key')].name)})", bool)
    return el.main(
        el.p(PHONE.head.name, class_name="quiet", dir="auto"),
        el.h1("Who are you?"),
        when(PHONE.lost_key, lost),
        when(
            closed,
            el.p("The table is closed to new players. Scan your character's card, or ask the game master for a link."),
        ),
        when(size(seats) > 12, search_box("Find your name")),
        el.ul(
            keyed(seats, lambda key: seat_button(seat=PHONE.seats[key], closed=closed)),
            class_name="seats",
        ),
        when((size(seats) > 0) & ~any_found, el.p("Nobody matches.", role="status")),
        when(~size(seats), el.p("No character is waiting yet. Yours appears here once the game master adds it.")),
        when(joining == "create", button("Make my own character", Lobby.begin_own, "go")),
        # Always there, so that it says nothing of whether anyone is hidden.
        el.p(
            "Not on the list? Ask the game master for a link, or scan your card if you have one.",
            class_name="quiet",
        ),
        dialog("create", "Make your character", sheet_form(PHONE.sheet, Lobby.make_own, "Join")),
        class_name="lobby",
    )


def _waiting() -> rx.Component:
    asking = PHONE.asking
    name, can_take = el.b(asking.name), asking.free.bool() & (PHONE.joining != "closed")
    why = rx.cond(
        asking.free,
        el.p(name, " is free now, but the table is closed. The console offers to let you in, by this number:"),
        el.p("Another phone holds ", name, ". The console now offers to let you in, by this number:"),
    )
    unlisted = el.p("That character is no longer on the list. Speak to the game master, and give this number:")
    return signpost(
        rx.cond(can_take, "The seat is free", "Ask the game master"),
        el.div(
            rx.cond(can_take, el.p("Nobody holds ", name, " now."), rx.cond(asking.name, why, unlisted)), role="status"
        ),
        rx.cond(
            can_take,
            button("Take the seat", Lobby.take_freed, "go", data_once=True),
            el.p(asking.number, class_name="code big"),
        ),
        button("That is not me", Lobby.give_up),
    )


def _hidden() -> rx.Component:
    return div(
        "advice",
        el.h2("You are hidden from the table"),
        el.p(
            "Only you and the game master see this character, so the lobby does not list it. "
            "To get back in on another phone, scan your card, or ask the game master for a new link."
        ),
    )


def _off_stage() -> rx.Component:
    return div(
        "advice",
        el.h2("You are off stage"),
        el.p("The table does not see you for now, and nothing gets worse. The game master brings you back."),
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
        aria_current=me.turn.is_up,
        **card.marked(mine),
    )


def _advice(advice: ModelVar) -> rx.Component:
    heading = el.h2(advice.heading, when(advice.at, " ", countdown(advice.at)))
    return div("advice", heading, when(advice.text, el.p(advice.text)), data_danger=advice.danger)


def _openers(groups: ModelVar) -> rx.Component:
    return each(groups, lambda group: button(group.label, Acting.choose(group.value), key=group.value))


def _dock(me: ModelVar, panel: ModelVar) -> rx.Component:
    """Always in reach: the player's latest deed with its Undo, what presses, and their commonest actions."""
    last = PHONE.entries[filled(PHONE.log)[0]]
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
    return div(
        "dock",
        phone_requests.in_the_dock(last.id),
        when(last.can_undo, slip),
        phone_fight.lead(me),
        phone_challenges.opener(),
        when(panel.groups, thumb),
    )


def _seated() -> rx.Component:
    me, panel = PHONE.me, PHONE.panel
    own_number = el.span("Initiative ", me.turn.initiative)
    more = div("more", _openers(filled(panel.groups)[UNDER_THE_THUMB:]), role="group", aria_label="More actions")
    story = keyed(PHONE.log, lambda key: entry(item=PHONE.entries[key]))
    return when(
        me,
        el.header(
            clock(),
            when(phone_fight.fight_head().round.bool() & me.turn.initiative.bool(), own_number),
            phone_fight.whose_turn(me.turn),
        ),
        el.main(
            announcement(),
            phone_challenges.open_challenges(),
            phone_requests.open_requests(),
            _own_card(me),
            when(me.card.off_stage, _off_stage()),
            each(me.advice, _advice),
            when(me.hidden, _hidden()),
            when(me.notes, div("notes", el.h2("Notes"), el.p(me.notes, dir="auto"))),
            when(PHONE.private, phone_requests.call_button()),
            phone_others.above_the_log(me.card.id),
            div("own-story", el.h2("Your story"), link("Chronicle", "/story/" + PHONE.head.code, "button")),
            div("log", story, role="log", aria_label="What has happened to you"),
            phone_others.below_the_log(me.card.id),
            div("about", el.p(me.sheet), when(~PHONE.private, phone_requests.call_button("quiet")), theme_button()),
            two_press_button(
                "That is not me", Lobby.give_up, "quiet", warning="This gives up the seat. Press again to go ahead."
            ),
        ),
        _dock(me, panel),
        dialog("act", me.card.name, rx.cond(PHONE.tab.action, actions(panel), more)),
        phone_requests.dialogs(),
    )


def phone() -> rx.Component:
    modes = ("seated", _seated()), ("lobby", _lobby()), ("waiting", _waiting())
    return campaign_page("phone", *modes)
