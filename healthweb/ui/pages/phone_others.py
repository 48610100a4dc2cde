"""Everyone else, on a player's phone. Tapping one of them opens what can be done to them."""

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import button, el, filled, js, size, span, when
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import PHONE, ModelVar
from healthweb.ui.components.watching import keyed, live_card
from healthweb.ui.models.cards import Card
from healthweb.ui.pages.phone_search import is_found, search_box
from healthweb.ui.present.cards import PAGE_OF_CARDS
from healthweb.ui.states.requesting import Requesting

MOST_NAMES = 12
"""Of a private game's, before they need a search."""


@rx.memo
def member(character: rx.Var[str], seen: rx.Var[Card], turn: rx.Var[bool], number: rx.Var[str]) -> rx.Component:
    shown: ModelVar = seen
    return el.li(
        when(number, span("number", span("unseen", "Initiative "), number)),
        *card.row_content(shown),
        card.steps(shown),
        button("›", Requesting.pick(character), "reach", aria_label="Act on " + shown.name),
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


def _listed(heading: str, ids: ModelVar, own: ModelVar) -> rx.Component:
    return members(heading=heading, ids=ids, own=own, turn=PHONE.head.turn, numbers=PHONE.initiative)


def _everyone(own: ModelVar) -> rx.Component:
    sides = {"The party": PHONE.party, "Foes": PHONE.foes, "Also here": PHONE.others, "Fallen": PHONE.fallen}
    return rx.fragment(*(_listed(heading, ids, own) for heading, ids in sides.items()))


def _is_crowd() -> ModelVar:
    """It would bury the log."""
    standing = size(PHONE.party) + size(PHONE.foes) + size(PHONE.others)
    return standing > rx.cond(PHONE.private, MOST_NAMES, PAGE_OF_CARDS)


def above_the_log(own: ModelVar) -> rx.Component:
    """Of a crowd, only whoever has been searched for."""
    fight, sides = PHONE.fight, (PHONE.party, PHONE.foes, PHONE.others, PHONE.fallen)
    everyone = ", ".join(f"...{filled(ids)}" for ids in sides)
    matches = f"key !== {own} && {is_found(PHONE.cards[js('key')].name)}"
    found = js(f"[{everyone}].filter((key) => {matches})", list[str])
    results = rx.fragment(_listed("Found", found, own), when(~size(found), el.p("Nobody matches.", role="status")))
    fighters = members(heading="In the fight", ids=fight.order, own=own, turn=fight.head.turn, numbers=fight.initiative)
    return rx.fragment(
        when(fight, fighters),
        rx.cond(
            _is_crowd(),
            rx.fragment(search_box("Find someone by name"), when(BROWSER.seat_search, results)),
            _everyone(own),
        ),
    )


def below_the_log(own: ModelVar) -> rx.Component:
    return when(_is_crowd() & ~BROWSER.seat_search, _everyone(own))
