"""The picked character's track, drawn large, and their conditions."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import button, countdown, div, each, el, js, size, span, when
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.states.acting import Acting


def _boxes(gauge: ModelVar, tappable: ModelVar) -> rx.Component:
    """A tap is a short cut to the form's own amount, which is where the keyboard and screen readers go."""
    return span(
        "gauge",
        each(
            js(f"[...({gauge.marks} ?? '')]", list[str]),
            lambda mark, place: el.i(
                class_name="box",
                on_click=Acting.tap_box(place),
                data_mark=mark,
                data_fresh=gauge.fresh[place],
                data_break=gauge.breaks[place],
                style={"--step": (place + 1) / size(gauge.marks)},
            ),
        ),
        when(gauge.label, span("label", gauge.label, dir="auto")),
        role="img",
        aria_label=gauge.spoken,
        data_kind="boxes",
        data_stepped=gauge.stepped,
        data_tappable=tappable,
    )


def track(shown: ModelVar) -> rx.Component:
    level = span("level", when(shown.was, shown.was, " → "), shown.card.level, " ", el.small(shown.bound))
    return div(
        "track",
        when(shown.boxes, _boxes(shown.boxes, shown.tappable)),
        card.gauges(card=shown.card),
        span("level-line", level, card.aside(shown.card)),
    )


def _condition(held: ModelVar, character: ModelVar) -> rx.Component:
    def step(label: str, verb: str, change: int) -> rx.Component:
        return button(label, Acting.adjust(character, held.name, change), "quiet", aria_label=f"{verb} " + held.name)

    return el.li(
        el.span(
            el.b(el.bdi(held.name)),
            " ",
            el.small(held.ends, when(held.at, countdown(held.at))),
            when(held.reminder, el.small(held.reminder, class_name="reminder", dir="auto")),
        ),
        when(held.counter, step("−", "Lower", -1), el.output(held.counter), step("+", "Raise", 1)),
        key=held.name,
    )


def conditions(panel: ModelVar) -> rx.Component:
    """With counters that a tap raises or lowers. A phone has them even while its form is closed."""
    items = each(panel.conditions, lambda held: _condition(held, panel.character))
    return when(panel.conditions, el.ul(items, class_name="conditions", aria_label="Conditions"))
