"""Requests, on a player's phone: making them, waiting for them, and answering them."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, when
from healthweb.ui.components.form import action_form, options
from healthweb.ui.components.reading import PHONE, ModelVar
from healthweb.ui.components.requests import answer_dialog, incoming
from healthweb.ui.components.shell import dialog
from healthweb.ui.pages import phone_challenges
from healthweb.ui.states.requesting import Requesting


def _own(asked: ModelVar) -> rx.Component:
    withdraw = button("Withdraw", Requesting.withdraw(asked.id), data_once=True)
    said = el.p(asked.summary, " ", el.small(asked.note))
    return div("advice sent", said, withdraw, role="group", aria_label=asked.summary, key=asked.id)


def open_requests() -> rx.Component:
    """Above the character's card."""
    return rx.fragment(incoming(PHONE.asks), each(PHONE.asks.own, _own))


def in_the_dock(latest_entry: ModelVar) -> rx.Component:
    """What must be seen however far the page is scrolled."""
    asks = PHONE.asks
    to_the_top = button(
        rx.fragment("Requests for you: ", asks.to_answer, " ↑"), rx.run_script("scrollTo(0, 0)"), "quiet"
    )
    news = el.p(asks.news, data_buzz="next", key=latest_entry)
    return div("news", when(asks.news, news), when(asks.to_answer, to_the_top), role="status")


def _call_label() -> rx.Var[str]:
    return rx.cond(PHONE.private, "Call staff", "Call the game master")


def call_button(class_name: str = "") -> rx.Component:
    return button(_call_label(), Requesting.open_call, class_name)


def _attack(attack: ModelVar) -> rx.Component:
    label = rx.fragment(el.bdi(attack.label), el.small(attack.example))
    return button(label, Requesting.attack(attack.value), data_once=True, key=attack.value)


def dialogs() -> rx.Component:
    other = PHONE.asks.other
    message = el.input(
        name="text", placeholder="Where you are, and why", aria_label="Your message", required=True, auto_complete="off"
    )
    return rx.fragment(
        dialog(
            "other",
            other.name,
            when(~other.form, phone_challenges.offer()),
            when(other.note, el.p(other.note, class_name="summary")),
            when(other.attacks, div("options", each(other.attacks, _attack), role="group", aria_label="Your attacks")),
            when(other.favours, options(other.favours, Requesting.choose, role="group", aria_label="Ask to")),
            when(other.form, action_form(other.form)),
        ),
        dialog(
            "call",
            _call_label(),
            el.form(
                message,
                el.button("Send", type="submit", class_name="go"),
                on_submit=Requesting.call,
                reset_on_submit=False,
                class_name="call",
            ),
        ),
        answer_dialog(PHONE.asks),
    )
