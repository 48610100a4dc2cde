"""Writing a foe, preparing an encounter, and the part of the Add dialog that takes foes from the library."""

from typing import Any

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, size, span, toggle, when
from healthweb.ui.components.form import options
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.sheet import sheet_form
from healthweb.ui.components.shell import dialog
from healthweb.ui.pages.console.games import game_choice
from healthweb.ui.pages.console.sheet_folds import folded_parts
from healthweb.ui.present.sheets import SIDES, VISIBILITIES
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.preparing import Preparing
from healthweb.ui.states.roster import Roster

LONG_LIBRARY = 8
COUNTS = ("1", "2", "3", "4", "5", "6")


def foe_dialog() -> rx.Component:
    form = sheet_form(
        CONSOLE.sheet, Preparing.save_foe, "Save", under_name=game_choice(), above_save=folded_parts(attacks_open=True)
    )
    return dialog("foe", CONSOLE.sheet.title, form, warn_unsaved=True)


def _finder() -> rx.Component:
    """It belongs to no form, so Enter in it sends nothing."""
    return el.input(
        type="search",
        on_change=lambda text: Acting.type_in("find", text),
        placeholder="Find by name or tag",
        aria_label="Find in the library",
        max_length=200,
        custom_attrs={"form": "none"},
    )


def _left_out(found: ModelVar) -> rx.Component:
    return rx.fragment(
        when(found.more, el.small("And ", found.more, " more: find them by name or tag.")),
        when(CONSOLE.prepare.library_size.bool() & ~found.foes.bool(), el.small("No foe matches.")),
    )


def _unsaved(change: Any) -> list[Any]:
    """A tap counts as typing does, so that Close warns before it drops the change."""
    return [change, rx.run_script("hw.publishFor(document.querySelector('dialog'), 'sheet_changed', true)")]


def _group(group: ModelVar, place: ModelVar) -> rx.Component:
    count = el.input(
        name=f"count.{place}",
        default_value=group.count.to_string(),
        on_change=lambda text: Preparing.plan_count(place, text),
        input_mode="numeric",
        aria_label="How many",
        auto_complete="off",
        key=CONSOLE.tab.serial,
    )
    return el.fieldset(
        el.b(el.bdi(group.foe)),
        button("Remove", _unsaved(Preparing.plan_step(place, 0)), "quiet", data_once=True),
        div(
            "stepper",
            button("−", _unsaved(Preparing.plan_step(place, -1)), aria_label="One fewer", disabled=group.count == 1),
            count,
            button("+", _unsaved(Preparing.plan_step(place, 1)), aria_label="One more"),
        ),
        options(
            group.visibility,
            lambda visibility: _unsaved(Preparing.plan_visibility(place, visibility)),
            role="group",
            aria_label="The table sees",
        ),
        aria_label=group.foe,
    )


def encounter_dialog() -> rx.Component:
    prepare = CONSOLE.prepare
    form, found = prepare.form, prepare.offered
    name = el.input(
        name="name", default_value=form.name, required=True, auto_complete="off", dir="auto", data_first=True
    )
    offered = el.section(
        el.h3("Add new copies of"),
        when((prepare.library_size > LONG_LIBRARY) | (size(CONSOLE.order) > LONG_LIBRARY), _finder()),
        div(
            "options offered",
            each(
                found.foes, lambda foe: button(el.bdi(foe.name), _unsaved(Preparing.plan_foe(foe.name)), key=foe.name)
            ),
            role="group",
            aria_label="Foes in the library",
        ),
        when(~prepare.library_size.bool(), el.small("The library has no foes yet.")),
        _left_out(found),
        when(
            form.characters,
            el.h3("Add someone already in the story"),
            div(
                "options offered",
                each(
                    form.characters,
                    lambda who: toggle(
                        el.bdi(who.label), who.on, _unsaved(Preparing.plan_character(who.value)), key=who.value
                    ),
                ),
                role="group",
                aria_label="Add someone already in the story",
            ),
        ),
    )
    chosen = el.section(
        el.h3("In this fight"),
        each(form.groups, _group),
        el.small(when(form.size, form.size, ". "), "The party on stage joins when it starts.", role="status"),
        class_name="groups",
    )
    whole = el.form(
        div("input", el.label(span("asks", el.b("Name"), el.small("Only you see it.")), name)),
        div("plan", offered, chosen),
        div("go-bar", el.button("Save", type="submit", class_name="go")),
        on_submit=Preparing.save_encounter,
        class_name="sheet",
    )
    title = rx.cond(CONSOLE.tab.editing, "Edit an encounter", "New encounter")
    return dialog("encounter", title, when(form.is_not_none(), whole), warn_unsaved=True)


def _pick(name: str, value: Any, label: Any, on: Any = False, **props: Any) -> rx.Component:
    radio = el.input(type="radio", name=name, default_value=value, default_checked=on, **props)
    return el.label(radio, el.bdi(label), class_name="pick", key=value)


def _choice(legend: str, *picks: rx.Component) -> rx.Component:
    return div("input", el.fieldset(el.legend(legend), div("options", *picks)))


def _switch(name: str, label: str, on: bool) -> rx.Component:
    box = el.input(type="checkbox", name=name, default_value="yes", default_checked=on)
    return div("input", el.label(box, span("asks", el.b(label))), data_kind="switch")


def _differences() -> rx.Component:
    """From the foe as it is kept. Anything else is corrected on a copy's own sheet."""

    def box(name: str, label: str) -> rx.Component:
        typed = el.input(name=name, placeholder="The usual", auto_complete="off", dir="auto")
        return div("input", el.label(span("asks", el.b(label)), typed))

    sides = (_pick("side", value, label, not value) for value, label in ({"": "The usual"} | SIDES).items())
    return el.details(
        el.summary("Make them different"),
        box("name", "Call them"),
        box("alias", "The table knows them as"),
        _choice("Whose side they are on", *sides),
        class_name="folded",
    )


def from_the_library() -> rx.Component:
    """The styles show either the rest of this form or the new character's, by which is picked."""
    found, seen = CONSOLE.prepare.offered, {"": "The usual"} | VISIBILITIES
    foes = div(
        "options offered",
        _pick("foe", "", "Someone new", True, data_first=True, data_new=True),
        each(found.foes, lambda foe: _pick("foe", foe.name, foe.name)),
        role="radiogroup",
        aria_label="From the library",
    )
    more = el.input(
        name="more", placeholder="More", aria_label="Another number", input_mode="numeric", auto_complete="off"
    )
    copies = div(
        "copies",
        _choice("How many", *(_pick("count", count, count, count == "1") for count in COUNTS), more),
        _choice("The table sees", *(_pick("visibility", value, label, not value) for value, label in seen.items())),
        div(
            "options",
            when(CONSOLE.head.fighting, _switch("joins", "They join the fight", True)),
            _switch("off_stage", "They wait off stage", False),
        ),
        _differences(),
        div("go-bar", el.button("Add from the library", type="submit", class_name="go")),
    )
    return when(
        CONSOLE.prepare.library_size,
        el.form(
            el.h3("From the library"),
            when(CONSOLE.prepare.library_size > LONG_LIBRARY, _finder()),
            foes,
            _left_out(found),
            copies,
            on_submit=Roster.add_copies,
            class_name="from-library",
        ),
    )
