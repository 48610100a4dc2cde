"""An action's form and its preview. Every form of every game is these few rows."""

from typing import Any

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import button, div, each, el, size, span, toggle, when
from healthweb.ui.components.choice import awaits_server, choice
from healthweb.ui.components.log import reasons
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.components.shell import shown_version
from healthweb.ui.components.track import conditions, track
from healthweb.ui.models.forms import Form
from healthweb.ui.states.acting import Acting
from healthweb.ui.tab_state import PREVIEW


def options(items: ModelVar, on_click: Any, **props: Any) -> rx.Component:
    """`on_click` takes an option's value."""
    return div(
        "options",
        each(items, lambda option: toggle(option.label, option.on, on_click(option.value | ""), key=option.label)),
        **props,
    )


def _option(option: ModelVar) -> rx.Component:
    return choice(
        el.span(el.bdi(option.label), when(option.key, el.kbd(option.key, aria_hidden="true"))),
        option,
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


def _fold(option: ModelVar) -> rx.Component:
    tap = Acting.tap(option.name, option.value | "")
    is_open = rx.cond(option.on, "true", "false")
    return button(option.label, tap, "quiet unfold", aria_label=option.label, aria_expanded=is_open)


def _row(row: ModelVar, serial: ModelVar) -> rx.Component:
    return div(
        "field",
        div("asks", el.b(row.label), when(row.note, el.small(row.note)), when(row.fold, _fold(row.fold))),
        div("options", each(row.options, _option), each(row.boxes, lambda box: _box(box, row, serial))),
        role="group",
        aria_label=row.label,
        data_kind=row.kind,
        key=row.name,
    )


def _outcome(outcome: ModelVar, on_track: ModelVar) -> rx.Component:
    """One that the large track shows is here for screen readers alone."""
    return card.outcome(outcome, rx.cond(outcome.card.id == on_track, "outcome unseen", "outcome"))


def _result(result: ModelVar) -> rx.Component:
    dice = each(result.dice, lambda die: el.i(die.face, data_success=die.success, data_face=die.face))
    return div(
        "result",
        when(result.verdict, el.p(el.b(result.verdict), span("dice", dice, aria_hidden="true"))),
        each(result.lines, el.p),
    )


@rx.memo
def preview(of: rx.Var[Form], on_track: rx.Var[str]) -> rx.Component:
    """It rests on Apply. A death is nearest to it, and outside the part that scrolls."""
    form: ModelVar = of
    foreseen = rx.fragment(
        when(form.missing, el.p(form.help, " ", form.missing)),
        when(form.problem, el.p(form.problem, class_name="problem")),
        when(form.left_out, el.p(form.left_out)),
        div("outcomes", each(form.outcomes, lambda outcome: _outcome(outcome, on_track))),
        reasons(form.reasons, PREVIEW),
    )
    return div(
        "preview",
        div("gist", rx.cond(form.result, _result(form.result), foreseen), tab_index=0),
        when(form.fatal, el.p(form.fatal, class_name="fatal")),
        role="status",
        aria_label="What this would do",
        data_fatal=form.fatal.bool(),
    )


@rx.memo
def form_beside_track(form: rx.Var[Form], on_track: rx.Var[str]) -> rx.Component:
    shown: ModelVar = form
    return el.form(
        div("fields", each(shown.rows, lambda row: _row(row, shown.serial))),
        div(
            "go-bar",
            preview(of=shown, on_track=on_track),
            el.button(
                el.span(rx.cond(shown.deed, rx.fragment(span("unseen", "Apply: "), shown.deed), "Apply")),
                el.kbd("Enter", aria_hidden="true"),
                type="submit",
                class_name="go",
                data_waiting=shown.missing.bool() | shown.problem.bool(),
            ),
            aria_busy=awaits_server(),
        ),
        on_submit=lambda _: Acting.apply(shown_version()),
        class_name="action",
    )


def action_form(form: ModelVar) -> rx.Component:
    return form_beside_track(form=form, on_track="")


def _tab(group: ModelVar) -> rx.Component:
    """Its example is its label made short: "Horror" for "Face a horror"."""
    choose = Acting.choose(group.value)
    return toggle(group.example | group.label, group.on, choose, aria_label=group.label, key=group.value)


def actions(panel: ModelVar) -> rx.Component:
    """The track, the conditions, the tabs and the open form."""
    return rx.fragment(
        when(panel.track, track(panel.track), div("carrying", conditions(panel), card.chips(panel.track.card))),
        when(
            panel.groups,
            div("options", each(panel.groups, _tab), role="group", aria_label="What to do", data_tabs=True),
        ),
        when(size(panel.actions) > 1, options(panel.actions, Acting.choose, role="group", aria_label="How")),
        when(panel.form, form_beside_track(form=panel.form, on_track=panel.character | "")),
        el.div(when(panel.closed, el.p(panel.closed, class_name="ask closed")), role="status", class_name="closing"),
    )
