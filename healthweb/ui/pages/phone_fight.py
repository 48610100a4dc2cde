"""A fight, on a player's phone: whose turn it is, what to do now, and everyone else."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import button, div, each, el, filled, js, size, span, when
from healthweb.ui.components.reading import PHONE, ModelVar
from healthweb.ui.components.watching import keyed, live_card
from healthweb.ui.models.cards import Card
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.turn_taking import TurnTaking


def whose_turn(turn: ModelVar) -> rx.Component:
    """`buzz.js` vibrates for each new `data-buzz`. The key makes one new in each round, even of a fight for one."""
    head = PHONE.head
    theirs = rx.cond(head.turn_name, el.span(head.turn_name, "'s turn"), when(~head.round, el.span("Initiative")))
    return div(
        "whose",
        rx.cond(
            turn.is_up,
            el.b("Your turn", data_buzz="up", key=head.round),
            when(head.fighting, theirs, when(turn.is_next, " ", el.b("You are next", data_buzz="next"))),
        ),
        when(turn.dice, " ", el.b("Your roll", data_buzz="next")),
        when(turn.initiative.bool() & ~head.round, " ", el.b("You have ", turn.initiative)),
        role="status",
        data_up=turn.is_up,
    )


def _initiative(turn: ModelVar) -> rx.Component:
    """A number that was mistyped can be changed until the first round begins."""
    label = rx.cond(turn.dice, "I threw", "Change it to")
    return el.form(
        when(
            turn.dice,
            button(rx.fragment("Roll for me", el.small(turn.dice)), TurnTaking.roll_initiative, "go", data_once=True),
        ),
        el.input(name="thrown", input_mode="numeric", auto_complete="off", placeholder=label, aria_label=label),
        el.button("Send", type="submit"),
        on_submit=TurnTaking.give_initiative,
        reset_on_submit=False,
        aria_label="Your initiative",
        key=turn.initiative,
    )


def lead(me: ModelVar) -> rx.Component:
    """What the player most likely wants now. The first button is the one in gold."""
    turn, pressing = me.turn, me.pressing
    reminders = el.ul(each(turn.reminders, el.li), tab_index=0, aria_label="Reminders")
    return rx.fragment(
        div("reminders", when(turn.reminders, reminders), role="status"),
        div(
            "lead",
            when(turn.dice.bool() | (turn.bool() & ~PHONE.head.round), _initiative(turn)),
            when(pressing, button(pressing.label, Acting.choose(pressing.value))),
            when(turn.is_up, button("End turn", TurnTaking.end_turn, data_once=True)),
        ),
    )


@rx.memo
def member(character: rx.Var[str], seen: rx.Var[Card], turn: rx.Var[bool], number: rx.Var[str]) -> rx.Component:
    shown: ModelVar = seen
    return el.li(
        when(number, span("number", span("unseen", "Initiative "), number)),
        *card.row_content(shown),
        card.steps(shown),
        class_name="member",
        aria_current=turn,
        **card.marked(shown, character),
    )


@rx.memo
def live_member(character: rx.Var[str], turn: rx.Var[bool], number: rx.Var[str]) -> rx.Component:
    shown = live_card(character)
    return when(shown, member(character=character, seen=shown, turn=turn, number=number))


@rx.memo
def members(
    heading: rx.Var[str], ids: rx.Var[list[str]], own: rx.Var[str], turn: rx.Var[str], numbers: rx.Var[dict[str, int]]
) -> rx.Component:
    rest = js(f"{filled(ids)}.filter((key) => key !== {own})", list[str])

    def row(key: ModelVar) -> rx.Component:
        return live_member(character=key, turn=turn == key, number=js(f"String({numbers}?.[{key}] ?? '')"))

    return when(size(rest), el.h2(heading), el.ul(keyed(rest, row), class_name="members", aria_label=heading))


def everyone_else(own: ModelVar) -> rx.Component:
    sides = {"The party": PHONE.party, "Foes": PHONE.foes, "Also here": PHONE.others}
    return rx.fragment(
        *(
            members(heading=heading, ids=ids, own=own, turn=PHONE.head.turn, numbers=PHONE.initiative)
            for heading, ids in sides.items()
        ),
        card.fallen(ids=PHONE.fallen, turn=PHONE.head.turn),
    )
