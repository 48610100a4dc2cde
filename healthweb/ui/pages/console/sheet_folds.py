"""What only the console's sheets have: saved attacks, and the sections that are folded away."""

from typing import Any

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, js, size, when
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.sheet import sheet_input
from healthweb.ui.states.roster import Roster


def _action(action: ModelVar, prefix: Any) -> rx.Component:
    chosen = el.input(type="radio", name=f"{prefix}action", default_value=action.name, default_checked=action.on)
    return div(
        "attack-action",
        el.label(chosen, action.label, class_name="pick"),
        div("attack-boxes", each(action.inputs, lambda box: sheet_input(box, prefix))),
    )


def _attack(row: ModelVar, prefix: Any, **name_props: Any) -> rx.Component:
    name = el.input(
        name=f"{prefix}name",
        default_value=row.name,
        placeholder="Its name, such as Pistol",
        aria_label="What the attack is called",
        auto_complete="off",
        dir="auto",
        **name_props,
    )
    removed = el.input(type="checkbox", name=f"{prefix}removed", default_value="yes")
    return el.fieldset(
        el.input(name=f"{prefix}was", default_value=row.name, hidden=True),
        div("attack-name", name, el.label(removed, "Remove", class_name="pick")),
        div("attack-actions", each(row.actions, lambda action: _action(action, prefix))),
        class_name="attack",
        aria_label=row.name | "New attack",
        key=f"{CONSOLE.sheet.attacks.system}{prefix}",
    )


def _attacks(*, is_open: bool) -> rx.Component:
    attacks, blanks = CONSOLE.sheet.attacks, CONSOLE.tab.blank_attacks
    places = js(f"[...Array({blanks} ?? 0).keys()]", list[int])
    return el.details(
        el.summary("Saved attacks", when(size(attacks.saved), el.small(size(attacks.saved)))),
        el.input(name="system", default_value=attacks.system, hidden=True, key=attacks.system),
        each(attacks.saved, lambda row, place: _attack(row, f"attack.{place}.")),
        each(places, lambda place: _attack(attacks.blank, f"new_attack.{place}.", data_wanted=True)),
        div(
            "options",
            when(blanks < attacks.room, button("Add an attack", Roster.add_attack)),
            el.small("Offered first on their turn. Whatever is left open is asked for then."),
        ),
        class_name="folded",
        open=is_open,
    )


def _folded(section: ModelVar) -> rx.Component:
    inputs = div("inputs", each(section.inputs, lambda box: sheet_input(box)))
    return el.details(el.summary(section.heading), inputs, class_name="folded")


def folded_parts(*, attacks_open: bool = False) -> rx.Component:
    return el.div(when(CONSOLE.sheet.attacks, _attacks(is_open=attacks_open)), each(CONSOLE.sheet.folded, _folded))
