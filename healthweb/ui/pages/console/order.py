"""The turn order's dialog."""

import reflex as rx

from healthweb.ui.components.base import (
    button,
    div,
    each,
    el,
    size,
    span,
    when,
)
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.shell import dialog
from healthweb.ui.states.console import Console
from healthweb.ui.states.order import Order


def _in_order(character: ModelVar) -> rx.Component:
    return el.li(
        span("name", character.name, dir="auto"),
        button("↑", Order.move(character.id, "up"), aria_label="Move up: " + character.name),
        button("↓", Order.move(character.id, "down"), aria_label="Move down: " + character.name),
        button("Out", Order.move(character.id, "out"), aria_label="Leave out: " + character.name),
        key=character.id,
    )


def order_dialog() -> rx.Component:
    outside, begun = CONSOLE.outside, CONSOLE.head.round
    return dialog(
        "order",
        "Turn order",
        el.ol(each(CONSOLE.inside, _in_order), class_name="list order"),
        when(
            size(outside),
            el.h3("Add, in the order that they act"),
            div(
                "options",
                each(
                    outside, lambda character: button(character.name, Order.move(character.id, "in"), key=character.id)
                ),
            ),
        ),
        div(
            "go-bar",
            button(
                rx.cond(begun, "Save the order", "Start the encounter"),
                Order.save,
                "go",
                data_first=True,
                data_waiting=~size(CONSOLE.inside),
            ),
            button("Pick afresh", Order.clear),
            when(begun, button("End the encounter", Console.command("end_encounter"))),
        ),
    )
