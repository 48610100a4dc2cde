"""The dialogs that start a fight, change its order, and end it."""

from functools import partial

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, size, span, when
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.shell import dialog
from healthweb.ui.states.console import Console
from healthweb.ui.states.order import Order

NUMBERED = 9
"""So many prepared encounters have a digit for a key."""


def _in_order(character: ModelVar) -> rx.Component:
    return el.li(
        span("name", character.name, dir="auto"),
        button("↑", Order.move(character.id, "up"), "quiet", aria_label="Move up: " + character.name),
        button("↓", Order.move(character.id, "down"), "quiet", aria_label="Move down: " + character.name),
        button("Out", Order.move(character.id, "out"), "quiet", aria_label="Leave out: " + character.name),
        key=character.id,
    )


def _outside(character: ModelVar) -> rx.Component:
    return button(character.name, Order.move(character.id, "in"), key=character.id)


def _arranging() -> rx.Component:
    outside = CONSOLE.outside
    return rx.fragment(
        el.ol(each(CONSOLE.inside, _in_order), class_name="list order"),
        when(size(outside), el.h3("Add, in the order that they act"), div("options", each(outside, _outside))),
    )


def order_dialog() -> rx.Component:
    return dialog(
        "order",
        "Turn order",
        el.small("At the table you can drag a row by its portrait, or tap its number to type or roll another."),
        _arranging(),
        div(
            "go-bar",
            button("Save the order", Order.save, "go", data_first=True, data_waiting=~size(CONSOLE.inside)),
            button("Empty the list", Order.clear),
            button("Roll everyone again", Console.command("roll_initiative"), data_once=True),
        ),
    )


def _prepared(prepared: ModelVar, place: ModelVar) -> rx.Component:
    return button(
        rx.fragment(
            el.b(prepared.name, dir="auto"),
            when(place < NUMBERED, el.kbd(place + 1, aria_hidden="true")),
            el.small(prepared.cast),
        ),
        Order.start_prepared(prepared.name),
        data_first=rx.cond(place == 0, True, None),
        data_once=True,
        key=prepared.name,
    )


def _starting() -> rx.Component:
    prepared = CONSOLE.startable
    roll = partial(button, "Roll initiative", Order.start_by_initiative, data_once=True)
    return rx.fragment(
        when(size(prepared), el.h3("Prepared"), div("startable", each(prepared, _prepared))),
        el.h3(rx.cond(size(prepared), "Or with these characters", "With these characters")),
        _arranging(),
        div(
            "go-bar",
            rx.cond(size(prepared), roll(), roll("go", data_first=True)),
            button("Start in this order", Order.save, data_once=True),
            button("Empty the list", Order.clear),
        ),
    )


def _ending() -> rx.Component:
    ending = CONSOLE.ending
    return rx.fragment(
        when(ending.dead, el.h3("Dead, and removed by clearing"), el.p(ending.dead)),
        when(ending.living, el.h3("Alive, and sent off stage by clearing"), el.p(ending.living)),
        div(
            "go-bar",
            button("End and clear the foes", Order.end(True), "go", data_first=True, data_once=True),
            button("End and keep them", Order.end(False), data_once=True),
        ),
    )


def fight_dialog() -> rx.Component:
    """It stays what it was opened as, though another console may start or end a fight meanwhile."""
    ending = size(CONSOLE.tab.order_in_play)
    return dialog("fight", rx.cond(ending, "End the fight", "Start a fight"), rx.cond(ending, _ending(), _starting()))
