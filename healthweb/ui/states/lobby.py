"""A phone takes a seat."""

from dataclasses import replace
from typing import Any

import reflex as rx

from healthweb.engine.errors import SeatTaken
from healthweb.rules import rule_set
from healthweb.service import seats
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.ui.live.hub import hub
from healthweb.ui.live.tab import Tab
from healthweb.ui.present import sheets
from healthweb.ui.states.guard import guarded, saved_of, script, tab_of


def _take(unit: UnitOfWork, character: str) -> str:
    try:
        return seats.claim(unit, {"character": character})["seat_key"]
    except SeatTaken:
        return seats.request_seat(unit, character)


def _keep(tab: Tab, key: str | None) -> Any:
    tab.caller = replace(tab.caller, key=key)
    return script("keep", "play", tab.caller.code, key)


class Lobby(rx.State):
    @rx.event
    @guarded("lobby")
    async def take(self, character: str) -> Any:
        """A free seat at once; a taken one if the game master approves."""
        tab = tab_of(self)
        return _keep(tab, await hub.service.run(replace(tab.caller, key=None), lambda unit: _take(unit, character)))

    @rx.event
    @guarded("lobby")
    async def begin_own(self) -> None:
        tab = tab_of(self)
        tab.choices = tab.choices.afresh(dialog="create")

    @rx.event
    @guarded("lobby")
    async def make_own(self, sent: dict[str, str]) -> Any:
        tab = tab_of(self)
        wanted = sheets.new_character(rule_set(saved_of(tab).campaign.settings.system), sent)
        seat = await hub.service.run(replace(tab.caller, key=None), lambda unit: seats.claim(unit, wanted))
        return _keep(tab, seat["seat_key"])

    @rx.event
    @guarded("waiting", "seated")
    async def give_up(self) -> Any:
        tab = tab_of(self)
        asker, forget = tab.caller, _keep(tab, None)  # first, or the request's end would read as a refusal
        await hub.service.run(asker, seats.give_up)
        return forget
