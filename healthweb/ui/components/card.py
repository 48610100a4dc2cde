"""A character's card. Its sizes are in em, so that one drawing serves the TV, the console and the phone."""

from collections.abc import Callable

import reflex as rx

from healthweb.ui.components.base import countdown, div, each, el, js, size, span, when
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.models.cards import Card

LONG_NAME, LONGEST_NAME = 24, 40


def _marks(gauge: ModelVar, class_name: str) -> rx.Component:
    # The key makes a changed mark a new element, which is what plays its animation.
    return each(
        js(f"[...({gauge.marks} ?? '')]", list[str]),
        lambda mark, place: el.i(
            class_name=class_name,
            data_mark=mark,
            data_fresh=gauge.fresh[place],
            data_break=gauge.breaks[place],
            style={"--step": (place + 1) / size(gauge.marks)},
            key=f"{place}{mark}",
        ),
    )


def _bar(gauge: ModelVar) -> rx.Component:
    value, extra = gauge.value | 0, gauge.extra | 0
    return rx.fragment(
        span(
            "bar",
            el.i(class_name="value", style={"flex_grow": value}),
            when(extra, el.i(class_name="extra", style={"flex_grow": extra})),
            el.i(style={"flex_grow": rx.cond(gauge.most > value, gauge.most - value, 0)}),
        ),
        el.b(value, when(extra, span("extra", " +", extra))),
    )


@rx.memo
def gauges(card: rx.Var[Card]) -> rx.Component:
    shown: ModelVar = card
    return span(
        "gauges",
        each(
            shown.gauges,
            lambda gauge: span(
                "gauge",
                rx.match(gauge.kind, ("boxes", _marks(gauge, "box")), ("pips", _marks(gauge, "pip")), _bar(gauge)),
                when(gauge.label, span("label", gauge.label)),
                role="img",
                aria_label=gauge.spoken,
                data_kind=gauge.kind,
                data_colour=gauge.colour,
                data_stepped=gauge.stepped,
            ),
        ),
    )


def face(card: ModelVar) -> rx.Component:
    return span("face", rx.cond(card.portrait, portrait(card.portrait), card.initials), aria_hidden="true")


def portrait(name: ModelVar) -> rx.Component:
    """`portraits.js` fetches it, with the page's key."""
    return el.img(data_portrait=name, alt="", key=name)


def name(card: ModelVar) -> rx.Component:
    letters = size(card.name)
    length = rx.cond(letters > LONGEST_NAME, "longest", rx.cond(letters > LONG_NAME, "long", ""))
    return span("name", card.name, dir="auto", data_size=length)


def aside(card: ModelVar) -> rx.Component:
    return span("aside", card.aside, when(card.aside_at, countdown(card.aside_at, "turns")))


def level_line(card: ModelVar) -> rx.Component:
    return span("level-line", span("level", card.level), aside(card))


def chips(card: ModelVar) -> rx.Component:
    return span(
        "chips",
        when(card.badge, span("chip badge", card.badge)),
        each(
            card.chips,
            lambda chip: span(
                "chip",
                chip.text,
                when(chip.at, " ", countdown(chip.at)),
                data_danger=chip.danger,
                data_kind=chip.kind,
            ),
        ),
    )


def marked(card: ModelVar) -> dict[str, ModelVar]:
    """What the public surface promises of each card or row, and what its styles go by."""
    return {"data_character": card.id, "data_status": card.status, "data_tone": card.tone, "data_vague": card.vague}


@rx.memo
def full_card(card: rx.Var[Card], turn: rx.Var[bool]) -> rx.Component:
    shown: ModelVar = card
    return el.article(
        div("inside", el.h2(face(shown), name(shown)), gauges(card=card), level_line(shown), chips(shown)),
        class_name="card",
        aria_current=turn,
        **marked(shown),
    )


def row_content(card: ModelVar) -> list[rx.Component]:
    return [span("heading", name(card), level_line(card)), gauges(card=card), chips(card)]


@rx.memo
def plain_row(card: rx.Var[Card], turn: rx.Var[bool]) -> rx.Component:
    return el.li(*row_content(card), class_name="member", aria_current=turn, **marked(card))


def cards(by_id: ModelVar, ids: ModelVar, draw: Callable[..., rx.Component], turn: ModelVar) -> rx.Component:
    return each(ids, lambda key: rx.fragment(when(by_id[key], draw(card=by_id[key], turn=turn == key)), key=key))
