"""Log entries and their reasons."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, link, span, when
from healthweb.ui.components.reading import PAGE, ModelVar
from healthweb.ui.models.log import Logged
from healthweb.ui.states.acting import Acting


def reason(said: ModelVar) -> rx.Component:
    return el.p(
        when(said.when, span("when", said.when), " "),
        said.text,
        when(said.rule, " ", link("Rule", said.rule, "rule", target="rules")),
    )


@rx.memo
def fold(number: rx.Var[int], summary: rx.Var[str]) -> rx.Component:
    """The server sends the lines only once they are asked for."""
    is_open = PAGE.opened.id == number
    return div(
        "fold",
        button(summary, Acting.toggle_lines(number), "quiet", aria_expanded=rx.cond(is_open, "true", "false")),
        when(is_open, div("unfolded", each(PAGE.opened.reasons, reason))),
    )


def reasons(items: ModelVar, number: ModelVar) -> rx.Component:
    """`number` is their entry's id, or `PREVIEW`."""
    return div(
        "reasons", each(items, lambda said: rx.cond(said.folded, fold(number=number, summary=said.text), reason(said)))
    )


@rx.memo
def entry(item: rx.Var[Logged]) -> rx.Component:
    shown: ModelVar = item
    return div(
        "entry",
        div(
            "told",
            div("headline", reason(shown.headline)),
            rx.cond(shown.undone, el.p("Undone", class_name="reasons"), reasons(shown.reasons, shown.id)),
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
