"""An action's form and its preview. Every form of every game is these few rows."""

from typing import Any

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import div, each, el, filled, size, span, toggle, when
from healthweb.ui.components.log import reasons
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.components.shell import shown_version
from healthweb.ui.models.forms import Form
from healthweb.ui.states.acting import Acting
from healthweb.ui.tab_state import PREVIEW


def options(items: ModelVar, on_click: Any, **props: Any) -> rx.Component:
    """`on_click` takes an option's value."""
    return div(
        "options",
        each(items, lambda option: toggle(option.label, option.on, on_click(option.value), key=option.value)),
        **props,
    )


def _option(option: ModelVar) -> rx.Component:
    return toggle(
        el.span(el.bdi(option.label), when(option.key, el.kbd(option.key, aria_hidden="true"))),
        option.on,
        Acting.tap(option.name, option.value | ""),
        when(option.example, el.small(option.example)),
        key=option.name + option.value,
    )


def _box(box: ModelVar, row: ModelVar, serial: ModelVar) -> rx.Component:
    # The browser owns what is typed: an update cannot disturb it. A new serial makes a new box.
    return el.input(
        default_value=box.value,
        on_change=lambda text: Acting.type_in(box.name, text),
        placeholder=box.label,
        aria_label=row.label + ": " + box.label,
        input_mode=box.keyboard | "text",
        data_answer=box.name,
        data_wanted=box.wanted,
        max_length=500,
        auto_complete="off",
        key=f"{box.name}{serial}",
    )


def _row(row: ModelVar, serial: ModelVar) -> rx.Component:
    return div(
        "field",
        div("asks", el.b(row.label), when(row.note, el.small(row.note))),
        div("options", each(row.options, _option), each(row.boxes, lambda box: _box(box, row, serial))),
        role="group",
        aria_label=row.label,
        data_kind=row.kind,
        key=row.name,
    )


def _outcome(outcome: ModelVar) -> rx.Component:
    shown = outcome.card
    return div(
        "outcome",
        span("who", el.bdi(shown.name)),
        card.gauges(card=shown),
        span("level-line", span("level", when(outcome.was, outcome.was, " → "), shown.level), card.aside(shown)),
    )


def _preview(form: ModelVar) -> rx.Component:
    return div(
        "preview",
        when(form.missing, when(form.help, el.p(form.help)), el.p(form.missing)),
        when(form.problem, el.p(form.problem, class_name="problem")),
        when(form.fatal, el.p(form.fatal, class_name="fatal")),
        when(form.left_out, el.p(form.left_out)),
        div("outcomes", each(form.outcomes, _outcome)),
        reasons(form.reasons, PREVIEW),
        role="status",
        aria_label="What this would do",
        data_fatal=form.fatal.bool(),
    )


@rx.memo
def action_form(form: rx.Var[Form]) -> rx.Component:
    shown: ModelVar = form
    return el.form(
        each(shown.rows, lambda row: _row(row, shown.serial)),
        _preview(shown),
        div(
            "go-bar",
            # On a phone the preview can be below the fold.
            el.p(shown.fatal | shown.problem | filled(shown.reasons)[0].text, class_name="gist", aria_hidden="true"),
            el.button(
                "Apply",
                el.kbd("Enter", aria_hidden="true"),
                type="submit",
                class_name="go",
                data_waiting=shown.missing.bool() | shown.problem.bool(),
            ),
        ),
        on_submit=lambda _: Acting.apply(shown_version()),
        class_name="action",
    )


def actions(panel: ModelVar) -> rx.Component:
    return rx.fragment(
        options(panel.groups, Acting.choose, role="group", aria_label="What to do", data_tabs=True),
        when(size(panel.actions) > 1, options(panel.actions, Acting.choose, role="group", aria_label="How")),
        when(panel.form, action_form(form=panel.form)),
        el.div(when(panel.closed, el.p(panel.closed, class_name="ask closed")), role="status"),
    )
