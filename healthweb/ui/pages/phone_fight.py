"""A fight, on a player's phone: whose turn it is, and what to do now."""

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, js, when
from healthweb.ui.components.reading import PHONE, ModelVar
from healthweb.ui.models.cards import Head
from healthweb.ui.states.acting import Acting
from healthweb.ui.states.turn_taking import TurnTaking


def fight_head() -> ModelVar:
    return js(f"({PHONE.fight}?.head ?? {PHONE.head})", Head)


def whose_turn(turn: ModelVar) -> rx.Component:
    """`buzz.js` vibrates for each new `data-buzz`. The key makes one new in each round, even of a fight for one."""
    head = fight_head()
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
            when(turn.dice.bool() | (turn.bool() & ~fight_head().round), _initiative(turn)),
            when(pressing, button(pressing.label, Acting.choose(pressing.value))),
            when(turn.is_up, button("End turn", TurnTaking.end_turn, data_once=True)),
        ),
    )
