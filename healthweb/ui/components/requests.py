"""The requests that wait for an answer, as the console and the target's phone both show them."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, when
from healthweb.ui.components.form import action_form, preview
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.components.shell import dialog
from healthweb.ui.states.requesting import Requesting


def _incoming(asked: ModelVar, place: ModelVar) -> rx.Component:
    """`buzz.js` vibrates a phone for each new `data-buzz`.

    Its buttons are made anew when it changes place, and new ones ignore a tap that was meant for what was there before.
    """
    answers = div(
        "options",
        button(asked.allow, Requesting.allow(asked.id, asked.gravity | ""), "go", data_once=True),
        button("Turn down", Requesting.turn_down(asked.id), data_once=True),
        when(asked.change, button(asked.change, Requesting.open_answer(asked.id))),
        key=place,
    )
    return div(
        "ask asked",
        el.p(asked.summary),
        when(asked.preview, preview(of=asked.preview, on_track="")),
        rx.cond(asked.allow, answers, el.small(asked.note)),
        role="group",
        aria_label=asked.summary,
        data_buzz="up",
        key=asked.id,
    )


def incoming(asks: ModelVar) -> rx.Component:
    page = asks.page | 0
    pages = div(
        "options",
        button("Earlier", Requesting.turn_to(page - 1), disabled=~asks.earlier),
        button("Later", Requesting.turn_to(page + 1), disabled=~asks.later),
    )
    return div(
        "incoming",
        when(asks.waiting > 1, el.header(el.b(asks.waiting, " requests"), when(asks.earlier | asks.later, pages))),
        each(asks.incoming, _incoming),
        aria_live="polite",
    )


def answer_dialog(asks: ModelVar) -> rx.Component:
    answering = asks.answering
    return dialog(
        "answer",
        "Answer the request",
        el.p(answering.summary, class_name="summary", role="status"),
        when(answering.form, action_form(answering.form)),
    )
