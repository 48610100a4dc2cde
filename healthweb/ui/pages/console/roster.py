"""The table of characters, with its search and filters."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, js, size, span, toggle, when
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.pages.console.row import table_rows
from healthweb.ui.states.console import Console
from healthweb.ui.states.order import Order
from healthweb.ui.states.roster import Roster

LONG_ROSTER = 8


def _heading() -> rx.Component:
    head = CONSOLE.head
    add = button("Add", Console.open("add"), "quiet", aria_label="Add a character", title="Add a character (+)")
    return rx.cond(
        head.fighting,
        el.header(
            el.h2(CONSOLE.fight.name | "The fight", dir="auto"),
            span("round", rx.cond(head.round, el.span("Round ", head.round), "Initiative")),
            add,
            button("Order", Console.open("order"), "quiet", title="Who is in, and in what order (Shift O)"),
            button("End", Order.ask_to_end, "quiet", aria_label="End encounter", title="Shift E", data_once=True),
        ),
        el.header(el.h2("Characters"), span("round"), add),
    )


def _group(group: ModelVar) -> rx.Component:
    rows = table_rows(characters=group.ids)
    folded = el.details(el.summary(group.heading, ": ", size(group.ids)), rows)
    plain = rx.fragment(when(group.heading & (size(CONSOLE.groups) > 1), el.h3(group.heading)), rows)
    return el.div(rx.cond(group.kind == "off", folded, plain), data_group=group.kind, key=group.kind)


def _filter(count: ModelVar) -> rx.Component:
    heading = count.heading
    return toggle(heading, CONSOLE.tab.filter == heading, Roster.filter(heading), el.small(count.number), key=heading)


def _finder() -> rx.Component:
    return rx.fragment(
        el.input(
            type="search",
            default_value=CONSOLE.tab.search,
            on_change=Roster.search,
            placeholder="Name, tag or side",
            aria_label="Find by name",
            max_length=200,
            data_search=True,
        ),
        el.details(el.summary(el.span(CONSOLE.tab.filter | "Filter"), data_on=CONSOLE.tab.filter.bool())),
        div("options filters", each(CONSOLE.filters, _filter)),
    )


def _relays() -> list[rx.Component]:
    """`rows.js` presses these, with what was dragged or typed."""
    drop = Order.drop(js("hw.dropped.character"), js("hw.dropped.beside"), js("hw.dropped.after", bool))
    typed = Order.set_initiative(js("hw.thrown.character"), js("hw.thrown.typed"))
    return [
        el.button(on_click=drop, hidden=True, data_relay="dropped"),
        el.button(on_click=typed, hidden=True, data_relay="thrown"),
    ]


def roster() -> rx.Component:
    everyone, found, several = CONSOLE.order, CONSOLE.found, CONSOLE.tab.several
    rows = rx.cond(CONSOLE.fight, size(CONSOLE.fight.order), size(everyone))
    return el.section(
        _heading(),
        div(
            "rows",
            rx.cond(found.is_none(), each(CONSOLE.groups, _group), table_rows(characters=found)),
            when(
                found.is_not_none() & (size(found) == 0),
                el.p("Nobody matches.", class_name="quiet"),
                when(CONSOLE.tab.filter, button("Show everyone", Roster.filter(""))),
            ),
            style={"--rows": js(f"Math.max({rows}, 1)")},
            data_tight=rows > LONG_ROSTER,
            data_rolling=CONSOLE.head.fighting & ~CONSOLE.head.round,
        ),
        div(
            "tools",
            when((size(everyone) > LONG_ROSTER) | found.is_not_none(), _finder()),
            when(
                size(everyone) > 1, toggle("Pick several", several, Roster.pick_several(~several), class_name="quiet")
            ),
            rx.cond(
                several, button("All", Roster.pick_all, "quiet"), button("Import", Console.open("import"), "quiet")
            ),
        ),
        *_relays(),
        class_name="roster",
        aria_label="Characters",
    )
