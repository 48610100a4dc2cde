"""A character's history: the plot, and the lists under it."""

from typing import Any

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import button, div, each, el, js, size, span, toggle, when
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.states.chronicling import Chronicling


def _label(label: ModelVar, **props: Any) -> rx.Component:
    return el.span(
        el.bdi(label.text),
        style={"--x": f"{label.x | 0}%", "--y": f"{label.y | 0}%"},
        data_room=label.room,
        data_side=label.side,
        data_tone=label.tone,
        **props,
    )


def _plot(history: ModelVar) -> rx.Component:
    plot = history.plot
    paths = el.svg(
        el.path(d=plot.area, class_name="area"),
        el.path(d=plot.line, class_name="line"),
        el.path(d=plot.ahead, class_name="ahead", data_ends_well=plot.ends_well),
        view_box="0 0 100 100",
        preserve_aspect_ratio="none",
        data_crowded=plot.is_crowded,
    )
    return div(
        "plot",
        div(
            "canvas",
            each(plot.levels, lambda level: _label(level, class_name="rung")),
            when(plot.now, span("present", style={"--x": f"{plot.now}%"})),
            paths,
            each(plot.dots, lambda dot: _label(dot, class_name="dot")),
            each(plot.causes, lambda cause: _label(cause, class_name="cause")),
            each(plot.days, lambda day: _label(day, class_name="day")),
        ),
        role="img",
        aria_label=history.summary,
    )


def _dated(item: ModelVar) -> rx.Component:
    return el.li(span("quiet", item.when), div("told", el.p(item.text), when(item.note, el.small(item.note))))


def _stretch(option: ModelVar) -> rx.Component:
    choose = Chronicling.plot(js(f"Number({option.value})", int))
    return toggle(option.label, option.on, choose, disabled=~option.value.bool(), key=option.label)


def _scar_form(character: ModelVar) -> rx.Component:
    def box(name: str, label: str, longest: int, **props: Any) -> rx.Component:
        return el.input(
            name=name, aria_label=label, placeholder=label, max_length=longest, auto_complete="off", **props
        )

    return el.form(
        el.input(name="character", default_value=character, hidden=True),
        box("text", "A scar, Flaw or derangement", 500, required=True),
        box("cause", "Its cause", 60),
        el.button("Add the mark", type="submit"),
        on_submit=Chronicling.add_scar,
        reset_on_submit=True,
        class_name="options new-scar",
        key=character,
    )


def _scars(history: ModelVar, may_write: ModelVar) -> rx.Component:
    def scar(item: ModelVar) -> rx.Component:
        remove = Chronicling.remove_scar(history.card.id, item.text)
        return el.li(
            div("told", el.p(el.bdi(item.text)), el.small(item.when, when(item.note, " · ", item.note))),
            when(may_write, button("Remove", remove, "quiet", aria_label=f"Remove {item.text}", data_once=True)),
        )

    return el.section(
        el.h3("Lasting marks"),
        rx.cond(
            size(history.scars), el.ul(each(history.scars, scar), class_name="dated"), el.p("None.", class_name="quiet")
        ),
        when(may_write, _scar_form(history.card.id)),
    )


def character_history(history: ModelVar, may_write: ModelVar) -> rx.Component:
    shown = history.card
    injuries = el.ul(each(history.injuries, _dated), class_name="dated")
    return rx.fragment(
        el.header(el.h2(el.bdi(shown.name)), span("standing", shown.level), card.gauges(card=shown)),
        _plot(history),
        div(
            "under-plot",
            el.p(history.outlook, " ", el.small("Long waits are drawn short, so that fights show too.")),
            when(
                size(history.stretches),
                div("options", each(history.stretches, _stretch), role="group", aria_label="Which part"),
            ),
        ),
        div(
            "records",
            el.section(el.h3("Injuries"), rx.cond(size(history.injuries), injuries, el.p("None.", class_name="quiet"))),
            when(history.sees_scars, _scars(history, may_write)),
        ),
        el.details(el.summary("The plot as a list"), el.ol(each(history.as_text, _dated), class_name="dated")),
    )
