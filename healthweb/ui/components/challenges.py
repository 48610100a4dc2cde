"""An open challenge, and the form that offers one. The phone and the console draw them alike."""

import json
from typing import Any

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, js, size, span, when
from healthweb.ui.components.choice import awaits_server, choice
from healthweb.ui.components.reading import PAGE, ModelVar
from healthweb.ui.models.challenges import Offer, OpenChallenge
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.challenging import Challenging

SHAPES = {
    "rock": "M3 14l3-7 7-3 6 4 2 7-4 5H7zM6 7l5 5 8-4m-8 4l1 8",
    "paper": "M5 2h9l5 5v15H5zm9 0v5h5M8 12h8m-8 4h8",
    "scissors": "M6 2l9 14M18 2L9 16a3 3 0 1 0 .1.1M15 16a3 3 0 1 1-.1.1",
}


def _hand(hand: ModelVar) -> rx.Component:
    shape = el.svg(el.svg.path(d=js(f"({json.dumps(SHAPES)})[{hand}]")), view_box="0 0 24 24", aria_hidden="true")
    return rx.fragment(shape, el.span(hand.capitalize()))


def _side(challenge: ModelVar, side: ModelVar) -> rx.Component:
    def press(label: Any, move: ModelVar, **props: Any) -> rx.Component:
        return button(
            label, Challenging.move(challenge.id, challenge.step, side.character, move), data_once=True, **props
        )

    def other_move(move: ModelVar) -> rx.Component:
        note = when(move.note, " ", el.small(move.note))
        return press(rx.fragment(el.b(move.label), note), move.command, data_move=move.command, title=move.note)

    return div(
        "moves",
        el.bdi(side.name, aria_hidden="true"),
        when(side.throws, div("hands", each(rx.Var.create(list(SHAPES)), lambda hand: press(_hand(hand), hand)))),
        each(side.moves, other_move),
        role="group",
        aria_label="For " + side.name,
    )


@rx.memo
def open_challenge(challenge: rx.Var[OpenChallenge], place: rx.Var[int], withdraws: rx.Var[bool]) -> rx.Component:
    """Buttons that have moved, or that now mean something else, are new ones: the style sheet covers those briefly."""
    shown: ModelVar = challenge
    hands = each(shown.hands, lambda hand: el.p(el.bdi(hand.name), " ", _hand(hand.hand), data_won=hand.won))
    withdraw = Challenging.move(shown.id, shown.step, "", "withdraw_challenge")
    throwers = js(f"{shown.sides}?.map((side) => [side.character, side.throws])")
    return el.section(
        el.div(
            el.h3(shown.title, " ", el.small(shown.terms)),
            when(size(shown.hands), div("hands", hands)),
            el.p(shown.status),
            role="status",
        ),
        div(
            "choices",
            when(shown.is_due, span("unseen", "A challenge waits for you.", role="alert", data_buzz="up")),
            each(shown.sides, lambda side: _side(shown, side)),
            when(withdraws, button("Withdraw", withdraw, "quiet", data_once=True)),
            key=js(f"[{shown.id}, {shown.step}, {place}, {throwers}].join()"),
        ),
        class_name="open-challenge",
        aria_label=shown.title,
        data_due=shown.is_due,
    )


def challenge_list(items: ModelVar, *, withdraws: bool = False) -> rx.Component:
    def draw(challenge: ModelVar, place: ModelVar) -> rx.Component:
        return rx.fragment(open_challenge(challenge=challenge, place=place, withdraws=withdraws), key=challenge.id)

    return each(items, draw)


def answer_box(name: Any, label: Any, value: Any, **props: Any) -> rx.Component:
    return el.input(
        default_value=value,
        on_change=lambda text: Acting.type_in(name, text),
        placeholder=label,
        aria_label=label,
        data_answer=name,
        max_length=100,
        auto_complete="off",
        **props,
    )


def _row(row: ModelVar) -> rx.Component:
    def option(shown: ModelVar) -> rx.Component:
        return choice(el.bdi(shown.label), shown, when(shown.example, " ", el.small(shown.example)), key=shown.value)

    def box(shown: ModelVar) -> rx.Component:
        key = f"{shown.name}{PAGE.tab.serial}"
        return answer_box(shown.name, shown.label, shown.value, input_mode=shown.keyboard | "text", key=key)

    return div(
        "field",
        div("asks", el.b(row.label), el.small(row.note)),
        div("options", each(row.options, option), each(row.boxes, box)),
        role="group",
        aria_label=row.label,
        data_kind=row.kind,
        key=row.name,
    )


@rx.memo
def offer_form(offer: rx.Var[Offer]) -> rx.Component:
    shown: ModelVar = offer
    return el.section(
        each(shown.rows, _row),
        el.p(shown.problem | shown.note, role="status", data_bad=shown.problem.bool()),
        when(shown.deed, button(shown.deed, Challenging.offer, "go", disabled=shown.problem.bool(), data_once=True)),
        class_name="offer",
        aria_label="Offer a challenge",
        aria_busy=awaits_server(),
    )
