"""A form that is sent whole. Its boxes are the browser's own, so nothing that arrives meanwhile disturbs them."""

from typing import Any

import reflex as rx

from healthweb.ui.components.base import Pushed, div, each, el, pushed, span, when
from healthweb.ui.models import SheetForm


def _choice(one: Pushed) -> rx.Component:
    return el.fieldset(
        el.legend(one.label),
        div(
            "options",
            each(
                one.options,
                lambda option: el.label(
                    el.input(type="radio", name=one.name, default_value=option.value | "", default_checked=option.on),
                    option.label,
                    class_name="pick",
                ),
            ),
        ),
        when(one.help, el.small(one.help)),
    )


def _input(one: Pushed) -> rx.Component:
    about = span("asks", el.b(one.label), when(one.help, el.small(one.help)))
    switch = el.input(type="checkbox", name=one.name, default_value="yes", default_checked=one.value == "yes")
    line = el.input(
        name=one.name,
        default_value=one.value,
        input_mode=rx.cond(one.kind == "number", "numeric", "text"),
        auto_complete="off",
    )
    return div(
        "input",
        rx.match(
            one.kind,
            ("choice", _choice(one)),
            ("switch", el.label(switch, about)),
            ("area", el.label(about, el.textarea(name=one.name, default_value=one.value, rows=3, dir="auto"))),
            el.label(about, line),
        ),
        data_kind=one.kind,
        key=f"{one.key}{one.name}",
    )


def sheet_form(on_submit: Any, save: Any, *, under_name: Any = None, beside_save: Any = None) -> rx.Component:
    sheet = pushed("sheet", SheetForm)
    name = el.input(
        name="name", default_value=sheet.name, required=True, auto_complete="off", dir="auto", data_first=True
    )
    return when(
        sheet,
        el.form(
            el.input(name="was", default_value=sheet.was, hidden=True),
            div("input", el.label(span("asks", el.b("Name")), name), data_kind="text"),
            under_name or rx.fragment(),
            each(
                sheet.sections,
                lambda section: el.section(
                    when(section.heading, el.h3(section.heading)), div("inputs", each(section.inputs, _input))
                ),
            ),
            div("go-bar", el.button(save, type="submit", class_name="go"), beside_save or rx.fragment()),
            on_submit=on_submit,
            class_name="sheet",
        ),
    )
