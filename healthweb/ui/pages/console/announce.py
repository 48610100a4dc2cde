"""Announcing something to the shared screen and every phone."""

import reflex as rx

from healthweb.ui.components.base import button, div, el, when
from healthweb.ui.components.reading import CONSOLE
from healthweb.ui.components.shell import dialog
from healthweb.ui.states.console import Console


def present_announcement() -> rx.Component:
    return when(
        CONSOLE.announced,
        el.section(
            el.h3("Announced now"),
            el.p(CONSOLE.announced, dir="auto"),
            button("Take it down", Console.take_down, "quiet", data_once=True),
            class_name="announced",
        ),
    )


def announce_dialog() -> rx.Component:
    text = el.input(
        name="text",
        required=True,
        max_length=500,
        placeholder="Court gathers in the hall at ten",
        auto_complete="off",
        dir="auto",
        data_first=True,
    )
    form = el.form(
        div("input", el.label(el.b("What everyone should read"), text)),
        el.small("It stays on the shared screen and every phone until it is replaced or taken down."),
        div("go-bar", el.button("Announce to everyone", type="submit", class_name="go")),
        on_submit=Console.announce,
        class_name="sheet",
    )
    return dialog("announce", "Announce", present_announcement(), form)
