"""Starting a fight, arranging who acts when, and ending it."""

from collections.abc import Callable
from typing import Any, Literal

import reflex as rx

from healthweb.engine.errors import Invalid, Refused
from healthweb.engine.words import quoted
from healthweb.ui.present.fight import foes_in_play
from healthweb.ui.present.turn_order import arranged, in_play
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.views.view import View

Command = dict[str, Any]


class Order(rx.State):
    @rx.event
    @guarded("console")
    async def move(self, character: str, where: Literal["up", "down", "in", "out"]) -> None:
        view = context().view()
        order = list(arranged(view, context().tab.state))
        place = order.index(character) if character in order else len(order)
        order[place : place + 1] = []
        if where != "out":
            order.insert(max(0, place + {"up": -1, "down": 1, "in": 0}[where]), character)
        context().tab.set_order(tuple(order), in_play(view))

    @rx.event
    @guarded("console")
    async def clear(self) -> None:
        context().tab.set_order((), in_play(context().view()))

    @rx.event
    @guarded("console")
    async def save(self) -> None:
        await save_order()

    @rx.event
    @guarded("console")
    async def start_prepared(self, name: str) -> None:
        await start_prepared(name)

    @rx.event
    @guarded("console")
    async def start_by_initiative(self) -> None:
        await start_by_initiative()

    @rx.event
    @guarded("console")
    async def set_initiative(self, character: str, typed: str) -> None:
        """With nothing typed, it is rolled."""
        try:
            value = int(typed.replace("−", "-")) if typed else None
        except ValueError:
            raise Invalid(f"Initiative is a whole number, and {quoted(typed)} is not one.") from None
        await context().send_command({"action": "set_initiative", "character": character, "value": value})

    @rx.event
    @guarded("console")
    async def drop(self, character: str, beside: str, after: bool) -> None:
        await put_beside(character, beside, after=after)

    @rx.event
    @guarded("console")
    async def enrol(self, character: str, joining: bool) -> None:
        await enrol(character, joining=joining)

    @rx.event
    @guarded("console")
    async def ask_to_end(self) -> None:
        await ask_to_end()

    @rx.event
    @guarded("console")
    async def end(self, clear: bool) -> None:
        await end(clear=clear)


async def _send(make: Callable[[View], Command]) -> None:
    """The command is made from the fight as it stands under the lock, so that a stale page drops nobody."""
    channel = context().channel
    await context().send_command_for(lambda unit: make(View(channel.snapshot_at(unit.saved), unit.viewer)))


def _back_to_the_table() -> None:
    context().tab.close_dialog()
    context().tab.show_section("table")


async def save_order() -> None:
    state = context().tab.state

    def command(view: View) -> Command:
        if state.dialog == "order" and not view.encounter:
            raise Refused("That encounter has ended meanwhile. Close this, and begin another if you wish.")
        if not (order := arranged(view, state)):
            raise Refused("Put someone in the order" + (", or end the encounter." if view.encounter else " first."))
        return {"action": "set_order" if state.dialog == "order" else "start_encounter", "order": order}

    await _send(command)
    _back_to_the_table()


async def start_prepared(name: str) -> None:
    await context().send_command({"action": "start_encounter", "prepared": name})
    _back_to_the_table()


async def start_by_initiative() -> None:
    if not (chosen := arranged(context().view(), context().tab.state)):
        raise Refused("Put someone in the fight first.")
    await context().send_command({"action": "start_encounter", "characters": chosen})
    _back_to_the_table()


async def put_beside(character: str, beside: str, *, after: bool) -> None:
    def command(view: View) -> Command:
        order = [key for key in in_play(view) if key != character]
        if character not in in_play(view) or beside not in order:
            raise Refused("The fight has changed meanwhile, so nobody was moved.")
        order.insert(order.index(beside) + after, character)
        return {"action": "set_order", "order": order}

    await _send(command)


async def enrol(character: str, *, joining: bool) -> None:
    """The game master's own are rolled for as they join a fight that goes by initiative. Anyone else goes last."""

    def command(view: View) -> Command:
        encounter, order, found = view.encounter, in_play(view), view.character(character)
        if not encounter or not found or joining == (character in order):
            raise Refused("The fight has changed meanwhile, so nobody was moved.")
        if not joining:
            return {"action": "set_order", "order": [key for key in order if key != character]}
        if found.npc and (encounter.initiative or not encounter.round):
            return {"action": "set_initiative", "character": character}
        return {"action": "set_order", "order": [*order, character]}

    await _send(command)


async def ask_to_end() -> None:
    """With no foes to clear, there is nothing to ask."""
    tab, view = context().tab, context().view()
    if foes_in_play(view):
        tab.open_dialog("fight")
        tab.set_order((), in_play(view))
    else:
        await end(clear=False)


async def end(*, clear: bool) -> None:
    await context().send_and_tell({"action": "end_encounter", "clear": clear}, closes_dialog=True)
