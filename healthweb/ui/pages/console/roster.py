"""The list of characters, with its search and filters."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import button, div, each, el, filled, size, toggle, when
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.models.cards import Card
from healthweb.ui.states.console import Console
from healthweb.ui.states.roster import Roster

LONG_ROSTER = 8


@rx.memo
def roster_row(card_: rx.Var[Card], turn: rx.Var[bool], picked: rx.Var[bool]) -> rx.Component:
    shown: ModelVar = card_
    return el.li(
        toggle(
            rx.fragment(*card.row_content(shown)),
            picked,
            lambda click: Roster.pick(shown.id, click.shift_key | click.ctrl_key | click.meta_key),
            class_name="member",
            aria_current=turn,
            **card.marked(shown),
        )
    )


def _row(key: ModelVar) -> rx.Component:
    shown = CONSOLE.cards[key]
    row = roster_row(card_=shown, turn=CONSOLE.head.turn == key, picked=filled(CONSOLE.tab.selected).contains(key))
    return rx.fragment(when(shown, row), key=key)


def _filter(count: ModelVar) -> rx.Component:
    heading = count.heading
    return toggle(heading, CONSOLE.tab.filter == heading, Roster.filter(heading), el.small(count.number), key=heading)


def _finder() -> rx.Component:
    return div(
        "finder",
        el.input(
            type="search",
            default_value=CONSOLE.tab.search,
            on_change=Roster.search,
            placeholder="Find by name",
            aria_label="Find by name",
            max_length=200,
            data_search=True,
        ),
        el.details(
            el.summary(CONSOLE.tab.filter | "Filter", data_on=CONSOLE.tab.filter.bool()),
            div("options filters", each(CONSOLE.filters, _filter)),
        ),
    )


def roster() -> rx.Component:
    everyone, found, several = CONSOLE.order, CONSOLE.found, CONSOLE.tab.several
    return el.section(
        when((size(everyone) > LONG_ROSTER) | found.is_not_none(), _finder()),
        el.ul(each(rx.cond(found.is_not_none(), found, everyone), _row), class_name="members"),
        when(
            found.is_not_none() & (size(found) == 0),
            el.p("Nobody matches.", class_name="quiet"),
            when(CONSOLE.tab.filter, button("Show everyone", Roster.filter(""))),
        ),
        div(
            "options tools",
            button("Add", Console.open("add"), hotkey="+", aria_label="Add a character"),
            button("Import", Console.open("import")),
            when(size(everyone) > 1, toggle("Pick several", several, Roster.pick_several(~several))),
            when(several, button("All", Roster.pick_all)),
        ),
        class_name="roster",
        aria_label="Characters",
    )
