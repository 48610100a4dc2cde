"""The turn order's dialog."""

from typing import Literal

import reflex as rx

from healthweb.ui.live.tab import Tab
from healthweb.ui.states.acting import close
from healthweb.ui.states.guard import give, guarded, saved_of, tab_of


class Order(rx.State):
    @rx.event
    @guarded("console")
    async def move(self, character: str, where: Literal["up", "down", "in", "out"]) -> None:
        tab = tab_of(self)
        order = list(tab.choices.order)
        place = order.index(character) if character in order else len(order)
        order[place : place + 1] = []
        if where != "out":
            order.insert(max(0, place + {"up": -1, "down": 1, "in": 0}[where]), character)
        tab.choices = tab.choices.changed(order=tuple(order))

    @rx.event
    @guarded("console")
    async def clear(self) -> None:
        tab = tab_of(self)
        tab.choices = tab.choices.changed(order=())

    @rx.event
    @guarded("console")
    async def save(self) -> None:
        await save_order(tab_of(self))


async def save_order(tab: Tab) -> None:
    campaign = saved_of(tab).campaign
    present = {one.id for one in campaign.present}
    order = [one for one in tab.choices.order if one in present]
    await give(tab, {"action": "set_order" if campaign.settings.encounter else "start_encounter", "order": order})
    close(tab)
