"""A form that is sent whole. Its boxes are the browser's own, so nothing that arrives meanwhile disturbs them."""

from typing import Any

import reflex as rx

from healthweb.ui.components.base import div, each, el, span, when
from healthweb.ui.components.reading import ModelVar


def _choice(box: ModelVar, name: str) -> rx.Component:
    return el.fieldset(
        el.legend(box.label),
        div(
            "options",
            each(
                box.options,
                lambda option: el.label(
                    el.input(type="radio", name=name, default_value=option.value | "", default_checked=option.on),
                    option.label,
                    class_name="pick",
                ),
            ),
        ),
        when(box.help, el.small(box.help)),
    )


def sheet_input(box: ModelVar, prefix: str = "") -> rx.Component:
    name = f"{prefix}{box.name}"
    about = span("asks", el.b(box.label), when(box.help, el.small(box.help)))
    switch = el.input(type="checkbox", name=name, default_value="yes", default_checked=box.value == "yes")
    line = el.input(
        name=name,
        default_value=box.value,
        input_mode=rx.cond(box.kind == "number", "numeric", "text"),
        auto_complete="off",
    )
    return div(
        "input",
        rx.match(
            box.kind,
            ("choice", _choice(box, name)),
            ("switch", el.label(switch, about)),
            ("area", el.label(about, el.textarea(name=name, default_value=box.value, rows=3, dir="auto"))),
            el.label(about, line),
        ),
        data_kind=box.kind,
        key=f"{box.key}{box.name}",
    )


def _section(section: ModelVar) -> rx.Component:
    inputs = div("inputs", each(section.inputs, lambda box: sheet_input(box)))
    return el.section(when(section.heading, el.h3(section.heading)), inputs)


def sheet_form(
    sheet: ModelVar,
    on_submit: Any,
    save: Any,
    *,
    under_name: Any = None,
    above_save: Any = None,
    beside_save: Any = None,
    focused: Any = True,
) -> rx.Component:
    name = el.input(
        name="name", default_value=sheet.name, required=True, auto_complete="off", dir="auto", data_first=focused
    )
    return when(
        sheet,
        el.form(
            el.input(name="was", default_value=sheet.was, hidden=True),
            div(
                "sheet",
                div("input", el.label(span("asks", el.b("Name")), name), data_kind="text"),
                under_name or rx.fragment(),
                each(sheet.sections, _section),
            ),
            above_save or rx.fragment(),
            div("go-bar", el.button(save, type="submit", class_name="go"), beside_save or rx.fragment()),
            on_submit=on_submit,
            class_name="sheet",
        ),
    )
