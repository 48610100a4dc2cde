"""A phone takes a seat."""

from typing import Any

import reflex as rx

from healthweb.service import seats
from healthweb.ui.present import sheets
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.scripts import script


def _keep(key: str | None) -> Any:
    context().tab.use_key(key)
    return script("keep", "play", context().tab.caller.code, key)


class Lobby(rx.State):
    @rx.event
    @guarded("lobby")
    async def take(self, character: str) -> Any:
        """A free seat at once; a taken one if the game master approves."""
        return _keep(await context().run_without_key(lambda unit: seats.take_or_request(unit, character)))

    @rx.event
    @guarded("waiting")
    async def take_freed(self) -> None:
        await context().run(seats.take_freed)

    @rx.event
    @guarded("lobby")
    async def begin_own(self) -> None:
        context().tab.open_dialog("create")

    @rx.event
    @guarded("lobby")
    async def make_own(self, sent: dict[str, str]) -> Any:
        wanted = sheets.new_character(context().view().rules, sent)
        seat = await context().run_without_key(lambda unit: seats.claim(unit, wanted))
        return _keep(seat["seat_key"])

    @rx.event
    @guarded("waiting", "seated")
    async def give_up(self) -> Any:
        asker = context().tab.caller
        forget = _keep(None)  # first, or the request's end would read as a refusal
        await context().service.run(asker, seats.give_up)
        return forget
