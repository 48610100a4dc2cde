"""Log entries and their reasons."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, link, span, when
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.models.log import Logged
from healthweb.ui.states.acting import Acting


def reason(said: ModelVar) -> rx.Component:
    return el.p(
        when(said.when, span("when", said.when), " "),
        said.text,
        when(said.rule, " ", link("Rule", said.rule, "rule", target="rules")),
    )


@rx.memo
def entry(item: rx.Var[Logged]) -> rx.Component:
    shown: ModelVar = item
    return div(
        "entry",
        div(
            "told",
            div("headline", reason(shown.headline)),
            rx.cond(shown.undone, el.p("Undone", class_name="reasons"), div("reasons", each(shown.reasons, reason))),
        ),
        when(
            shown.can_undo,
            button("Undo", Acting.undo(shown.id), "quiet", aria_label="Undo: " + shown.headline.text, data_once=True),
        ),
        data_entry=shown.id,
        data_undone=shown.undone,
    )


def entries(items: ModelVar) -> rx.Component:
    return each(items, lambda item: rx.fragment(entry(item=item), key=item.id))
