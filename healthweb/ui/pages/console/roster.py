"""The list of characters, with its search and filters."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import (
    Pushed,
    button,
    chosen,
    div,
    each,
    el,
    filled,
    pushed,
    size,
    toggle,
    when,
)
from healthweb.ui.components.shell import head
from healthweb.ui.models import Card, Item
from healthweb.ui.states.console import Console
from healthweb.ui.states.roster import Roster

LONG_ROSTER = 8


@rx.memo
def roster_row(card_: rx.Var[Card], turn: rx.Var[bool], picked: rx.Var[bool]) -> rx.Component:
    shown: Pushed = card_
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


def _row(one: Pushed) -> rx.Component:
    row = roster_row(
        card_=card.card_of(one), turn=head().turn == one, picked=filled(chosen("selected", list[str])).contains(one)
    )
    return rx.fragment(when(card.card_of(one), row), key=one)


def _finder() -> rx.Component:
    return div(
        "finder",
        el.input(
            type="search",
            default_value=chosen("search"),
            on_change=Roster.search,
            placeholder="Find by name",
            aria_label="Find by name",
            max_length=200,
            data_search=True,
        ),
        el.details(
            el.summary(chosen("filter") | "Filter", data_on=chosen("filter").bool()),
            div(
                "options filters",
                each(
                    pushed("filters", list[Item]),
                    lambda one: toggle(
                        one.text, chosen("filter") == one.id, Roster.filter(one.id), el.small(one.note), key=one.id
                    ),
                ),
            ),
        ),
    )


def roster() -> rx.Component:
    everyone, found, several = pushed("order", list[str]), pushed("found", list[str]), chosen("several", bool)
    return el.section(
        when((size(everyone) > LONG_ROSTER) | found.is_not_none(), _finder()),
        el.ul(each(rx.cond(found.is_not_none(), found, everyone), _row), class_name="members"),
        when(
            found.is_not_none() & (size(found) == 0),
            el.p("Nobody matches.", class_name="quiet"),
            when(chosen("filter"), button("Show everyone", Roster.filter(""))),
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
