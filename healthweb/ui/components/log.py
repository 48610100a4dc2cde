"""Log entries and their reasons."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, js, link, size, span, when
from healthweb.ui.components.reading import PAGE, ModelVar
from healthweb.ui.models.log import Logged
from healthweb.ui.states.acting import Acting


def rules_address(shipped: ModelVar = "'/rules'") -> ModelVar:
    """Of the rules as this page's campaign has them, from an address among those that are shipped."""
    return js(f"{shipped}.replace('/rules', '/rules?campaign=' + hw.code)")


def reason(said: ModelVar) -> rx.Component:
    return el.p(
        when(said.when, span("when", said.when), " "),
        said.text,
        when(said.rule, " ", link("Rule", rules_address(said.rule), "rule", target="rules")),
        data_grave=said.grave,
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


def _credit(shown: ModelVar) -> rx.Component:
    return when(shown.headline.credit, el.small("by ", shown.headline.credit, class_name="credit"))


def author(shown: ModelVar) -> rx.Component:
    """The words show only beside a credit, where two bare names could not be told apart."""
    words = el.span("Entered by ", class_name=rx.cond(shown.headline.credit, "", "unseen"))
    return when(shown.author, el.small(words, el.bdi(shown.author), class_name="author"))


def _undo(shown: ModelVar) -> rx.Component:
    label = "Undo: " + shown.headline.text
    return when(shown.can_undo, button("Undo", Acting.undo(shown.id), "quiet", aria_label=label, data_once=True))


@rx.memo
def entry(item: rx.Var[Logged]) -> rx.Component:
    shown: ModelVar = item
    return div(
        "entry",
        div(
            "told",
            div("headline", reason(shown.headline)),
            author(shown),
            _credit(shown),
            rx.cond(shown.undone, el.p("Undone", class_name="reasons"), reasons(shown.reasons, shown.id)),
        ),
        _undo(shown),
        data_entry=shown.id,
        data_undone=shown.undone,
    )


@rx.memo
def brief_entry(item: rx.Var[Logged]) -> rx.Component:
    """One line, and any grave news. The rest is shown by Why."""
    shown: ModelVar = item
    explained = size(shown.reasons) | shown.headline.rule
    return div(
        "entry",
        div("headline", reason(shown.headline)),
        when(shown.others, el.small(shown.others)),
        _credit(shown),
        author(shown),
        rx.cond(shown.undone, el.small("Undone"), when(explained, el.details(el.summary("Why")))),
        _undo(shown),
        when(~shown.undone, reasons(shown.reasons, shown.id)),
        data_entry=shown.id,
        data_undone=shown.undone,
        data_only_turn=shown.only_turn,
    )


def entries(items: ModelVar) -> rx.Component:
    return each(items, lambda item: rx.fragment(entry(item=item), key=item.id))
