"""The turn order's dialog."""

from typing import Literal

import reflex as rx

from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded


class Order(rx.State):
    @rx.event
    @guarded("console")
    async def move(self, character: str, where: Literal["up", "down", "in", "out"]) -> None:
        order = list(context().tab.state.order)
        place = order.index(character) if character in order else len(order)
        order[place : place + 1] = []
        if where != "out":
            order.insert(max(0, place + {"up": -1, "down": 1, "in": 0}[where]), character)
        context().tab.set_order(tuple(order))

    @rx.event
    @guarded("console")
    async def clear(self) -> None:
        context().tab.set_order(())

    @rx.event
    @guarded("console")
    async def save(self) -> None:
        await save_order()


async def save_order() -> None:
    tab, view = context().tab, context().view()
    present = view.names
    order = [character for character in tab.state.order if character in present]
    await context().send_command({"action": "set_order" if view.encounter else "start_encounter", "order": order})
    tab.close_dialog()
