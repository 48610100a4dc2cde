"""The Prepare tab."""

from typing import Any

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, size, span, when
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.pages.console.importing import library_dialog
from healthweb.ui.pages.console.library_dialogs import encounter_dialog, foe_dialog
from healthweb.ui.states.order import Order
from healthweb.ui.states.preparing import Preparing

FIRST_ENCOUNTER = "Prepare an encounter"


def _tool(label: str, name: ModelVar, on_click: Any, class_name: str = "quiet") -> rx.Component:
    return button(label, on_click, class_name, aria_label=f"{label} {name}", data_once=True)


def _foe(foe: ModelVar) -> rx.Component:
    return el.li(
        span("token", foe.initials, aria_hidden="true"),
        div(
            "told",
            el.p(
                el.b(el.bdi(foe.name)),
                when(foe.alias, el.small("as “", el.bdi(foe.alias), "”")),
                each(foe.tags, lambda tag: span("chip", tag, dir="auto")),
            ),
            when(foe.about, el.small(foe.about)),
        ),
        div(
            "item-tools",
            _tool("Edit", foe.name, Preparing.open_foe(foe.name, False)),
            _tool("Copy", foe.name, Preparing.open_foe(foe.name, True)),
            _tool("Delete", foe.name, Preparing.delete_foe(foe.name)),
        ),
        key=foe.name,
    )


def _library() -> rx.Component:
    total, found = CONSOLE.prepare.library_size, CONSOLE.prepare.library
    new_foe = Preparing.open_foe("", False)
    listing = rx.fragment(
        el.input(
            type="search",
            default_value=CONSOLE.tab.library_search,
            on_change=Preparing.search,
            placeholder="Find by name or tag",
            aria_label="Find a foe by name or tag",
            max_length=200,
        ),
        el.ul(
            each(found.foes, _foe),
            when(~found.foes.bool(), el.li("No foe matches.", class_name="quiet")),
            when(found.more, el.li(button(el.span("Show ", found.more, " more"), Preparing.list_all))),
        ),
    )
    empty = div(
        "empty",
        el.h2("Write a foe once"),
        el.p("Keep its sheet, attacks and initiative here, out of the players' sight. Then bring in any number."),
        button("Make your first foe", new_foe, "go"),
    )
    return el.section(
        el.header(
            el.h2("Library", when(total, el.small(total))),
            button("Import or export", Preparing.open_files, "quiet"),
            when(total, button("New foe", new_foe)),
        ),
        rx.cond(total, listing, empty),
        class_name="library",
        aria_label="Library",
    )


def _member(member: ModelVar) -> rx.Component:
    return span(
        "chip",
        when(member.count, el.b(member.count, " × ")),
        el.bdi(member.name),
        when(member.note, el.small(" ", member.note)),
    )


def _encounter(encounter: ModelVar) -> rx.Component:
    name = encounter.name
    return el.li(
        div("told", el.h3(el.bdi(name)), el.small(encounter.size)),
        div("chips", each(encounter.members, _member)),
        div(
            "item-tools",
            when(~CONSOLE.head.fighting, _tool("Start", name, Order.start_prepared(name), "go")),
            _tool("Edit", name, Preparing.open_encounter(name)),
            _tool("Delete", name, Preparing.delete_encounter(name)),
        ),
        key=name,
    )


def _encounters() -> rx.Component:
    encounters, new_encounter = CONSOLE.prepare.encounters, Preparing.open_encounter("")
    empty = div(
        "empty",
        el.h2("Line up a fight"),
        el.p("Choose who is in it now. On the night, Start makes the foes, enrols the party and rolls initiative."),
        rx.cond(
            CONSOLE.prepare.library_size,
            button(FIRST_ENCOUNTER, new_encounter, "go"),
            button(FIRST_ENCOUNTER, new_encounter),
        ),
    )
    fighting = el.p("A fight is going on. End it at the Table to start another.", class_name="quiet")
    return el.section(
        el.header(
            el.h2("Encounters", when(size(encounters), el.small(size(encounters)))),
            when(size(encounters), button("New encounter", new_encounter)),
        ),
        rx.cond(
            size(encounters),
            rx.fragment(when(CONSOLE.head.fighting, fighting), el.ul(each(encounters, _encounter))),
            empty,
        ),
        class_name="encounters",
        aria_label="Prepared encounters",
    )


def prepare_page() -> rx.Component:
    return el.main(when(CONSOLE.prepare.library.is_not_none(), _encounters(), _library()), class_name="prepare")


def prepare_dialogs() -> list[rx.Component]:
    return [foe_dialog(), encounter_dialog(), library_dialog()]
