"""A character's card. Its sizes are in em, so that one drawing serves the TV, the console and the phone."""

from typing import Any

import reflex as rx

from healthweb.engine.ruleset import WORDS
from healthweb.ui.components.base import countdown, div, each, el, js, size, span, when
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.components.watching import keyed, live_card
from healthweb.ui.models.cards import Card

NAME_SIZES = {16: "wide", 24: "long", 40: "longest"}
"""By the number of letters that a name has more than."""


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
    tracks = js(f"({shown.gauges} ?? []).filter((gauge) => gauge.kind !== 'pips').length", int)
    return span(
        "gauges",
        each(
            shown.gauges,
            lambda gauge: span(
                "gauge",
                rx.match(gauge.kind, ("boxes", _marks(gauge, "box")), ("pips", _marks(gauge, "pip")), _bar(gauge)),
                when(gauge.label, span("label", gauge.label, dir="auto")),
                role="img",
                aria_label=gauge.spoken,
                data_kind=gauge.kind,
                data_colour=gauge.colour,
                data_stepped=gauge.stepped,
            ),
        ),
        data_tracks=rx.cond(tracks > 1, tracks, None),
    )


def face(card: ModelVar) -> rx.Component:
    return span("face", rx.cond(card.portrait, portrait(card.portrait), card.initials), aria_hidden="true")


def portrait(name: ModelVar) -> rx.Component:
    """`portraits.js` fetches it, with the page's key."""
    return el.img(data_portrait=name, alt="", key=name)


def name(card: ModelVar) -> rx.Component:
    length: ModelVar = ""
    for letters, called in NAME_SIZES.items():
        length = rx.cond(size(card.name) > letters, called, length)
    return span("name", card.name, dir="auto", data_size=length)


def aside(card: ModelVar) -> rx.Component:
    return span("aside", card.aside, when(card.aside_at, countdown(card.aside_at, "turns")))


def level_line(card: ModelVar) -> rx.Component:
    return span("level-line", span("level", card.level), aside(card))


def outcome(foreseen: ModelVar, class_name: Any = "outcome") -> rx.Component:
    """A character as a change would leave them."""
    card = foreseen.card
    level = span("level", when(foreseen.was, foreseen.was, " → "), card.level)
    return div(class_name, span("who", el.bdi(card.name)), gauges(card=card), span("level-line", level, aside(card)))


def chip(shown: ModelVar, **props: Any) -> rx.Component:
    time_left = when(shown.at, " ", countdown(shown.at))
    return span("chip", shown.text, time_left, data_danger=shown.danger, data_kind=shown.kind, **props)


def chips(card: ModelVar) -> rx.Component:
    badge = when(card.badge, span("chip badge", card.badge))
    return span("chips", badge, each(card.chips, lambda shown: chip(shown)))


def marked(card: ModelVar, character: ModelVar = None) -> dict[str, ModelVar]:
    """What the public surface promises of each card or row, and what its styles go by."""
    return {
        "data_character": card.id if character is None else character,
        "data_status": card.status,
        "data_tone": card.tone,
        "data_vague": card.vague,
    }


def steps(card: ModelVar) -> rx.Component:
    """A vague character's bar. The styles fill it by the word alone, so it can tell no more than that."""
    return when(card.vague, span("steps", *(el.i() for _ in WORDS[1:]), data_word=card.word, aria_hidden="true"))


def row_content(card: ModelVar) -> list[rx.Component]:
    return [span("heading", name(card), level_line(card)), gauges(card=card), chips(card)]


@rx.memo
def _fallen_name(character: rx.Var[str], card: rx.Var[Card], turn: rx.Var[bool]) -> rx.Component:
    shown: ModelVar = card
    return el.span(name(shown), aria_current=turn, **marked(shown, character))


@rx.memo
def _live_fallen_name(character: rx.Var[str], turn: rx.Var[bool]) -> rx.Component:
    shown = live_card(character)
    return when(shown, _fallen_name(character=character, card=shown, turn=turn))


@rx.memo
def fallen(ids: rx.Var[list[str]], turn: rx.Var[str]) -> rx.Component:
    names = keyed(ids, lambda key: _live_fallen_name(character=key, turn=turn == key))
    return when(size(ids), el.p("Fallen: ", names, class_name="fallen"))
