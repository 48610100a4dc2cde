"""The turn order's dialog."""

from typing import Any, Literal

import reflex as rx

from healthweb.engine.errors import Refused
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui.present.turn_order import arranged, in_play
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.views.view import View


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


async def save_order() -> None:
    state, channel = context().tab.state, context().channel

    def command(unit: UnitOfWork) -> dict[str, Any]:
        view = View(channel.snapshot_at(unit.saved), unit.viewer)
        if state.order_in_play and not view.encounter:
            raise Refused("That encounter has ended meanwhile. Close this, and begin another if you wish.")
        if not (order := arranged(view, state)):
            raise Refused("Put someone in the order" + (", or end the encounter." if view.encounter else " first."))
        return {"action": "set_order" if view.encounter else "start_encounter", "order": order}

    await context().send_command_for(command)
    context().tab.close_dialog()
