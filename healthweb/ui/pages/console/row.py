"""One character's row in the console's table."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import button, each, el, js, span, toggle, when
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.watching import keyed, watched
from healthweb.ui.models.cards import Card
from healthweb.ui.present.cards import BADGES
from healthweb.ui.states.order import Order
from healthweb.ui.states.roster import Roster

HIDDEN, VAGUE = BADGES["hidden"], BADGES["vague"]


def _who(shown: ModelVar) -> rx.Component:
    return span(
        "who",
        span("name", shown.name, dir="auto", title=shown.name),
        span(
            "under",
            span(
                "standing",
                shown.level,
                " ",
                card.aside(shown),
                data_word=rx.cond(shown.aside | shown.tone, "", shown.word),
            ),
            when(shown.alias, span("alias", "as “", el.bdi(shown.alias), "”", title=shown.alias)),
        ),
    )


def _chip(chip: ModelVar) -> rx.Component:
    return card.chip(chip, title=chip.text)


def _chips(shown: ModelVar) -> rx.Component:
    return span("chips", when(shown.badge == HIDDEN, span("chip badge", HIDDEN)), each(shown.chips, _chip))


def _half_seen(shown: ModelVar) -> rx.Component:
    """Most foes are shown to the table as a word, so that takes only a mark."""
    return when(shown.badge == VAGUE, span("half-seen", span("unseen", VAGUE), title=VAGUE))


def _initiative(shown: ModelVar, number: ModelVar) -> rx.Component:
    """The box stays empty, with the number as its placeholder, so that no update disturbs what is being typed."""
    box = el.input(
        placeholder=js(f"String({number} ?? '–').replace('-', '−')"),
        aria_label="Initiative: " + shown.name,
        input_mode="numeric",
        max_length=8,
        auto_complete="off",
        data_initiative=shown.id,
    )
    roll = button("Roll", Order.set_initiative(shown.id, ""), aria_label="Roll for " + shown.name, data_once=True)
    out = button("Out", Order.enrol(shown.id, False), aria_label="Out of the fight: " + shown.name, data_once=True)
    return span("initiative", box, span("row-tools", roll, out), data_unrolled=number.is_none())


@rx.memo
def table_row(character: rx.Var[str]) -> rx.Component:
    """It watches its own pieces of the model, so that a hit redraws one row however many there are."""
    shown = watched("shown", CONSOLE.cards[character], Card)
    turn = watched("turn", CONSOLE.head.turn == character, bool)
    picked = watched("picked", js(f"{CONSOLE.tab.selected}?.includes({character})"), bool)
    number = watched("number", CONSOLE.fight.initiative[character], int)
    place = watched(
        "place", js(f"{CONSOLE.fight} && ({CONSOLE.fight.order}?.includes({character}) ? 'in' : 'out')"), str
    )
    join = button(
        "+",
        Order.enrol(character, True),
        "initiative quiet",
        aria_label="Into the fight: " + shown.name,
        title="Put in the fight",
        data_once=True,
    )
    whole = toggle(
        rx.fragment(card.face(shown), _who(shown), card.gauges(card=shown), _chips(shown)),
        picked,
        lambda click: Roster.pick(character, click.shift_key | click.ctrl_key | click.meta_key),
        _half_seen(shown),
        class_name="combatant",
        aria_current=turn,
        **card.marked(shown) | {"data_side": shown.side},
    )
    return el.li(
        when(shown, when(place == "in", _initiative(shown, number)), when(place == "out", join), whole),
        data_place=place,
        data_turn=turn,
        data_picked=picked,
    )


@rx.memo
def table_rows(characters: rx.Var[list[str]]) -> rx.Component:
    return el.ul(keyed(characters, lambda character: table_row(character=character)))
