"""Seats, keys and links, from the console."""

import asyncio
from dataclasses import replace
from typing import Any, Literal

import reflex as rx

from healthweb.engine.errors import Invalid
from healthweb.engine.words import folded
from healthweb.service import campaigns, seats
from healthweb.ui.live.hub import hub
from healthweb.ui.present.sharing import invitation_cards
from healthweb.ui.states.guard import give, guarded, push, run, saved_of, script, tab_of


class Sharing(rx.State):
    @rx.event
    @guarded("console")
    async def choose_origin(self, origin: str) -> None:
        channel = hub.channels[tab_of(self).caller.code]
        channel.origin = origin
        channel.wake(*(tab for tab in channel.tabs if tab.page != "play"))

    @rx.event
    @guarded("console")
    async def set_joining(self, mode: str) -> None:
        await give(tab_of(self), {"action": "set_joining", "mode": mode})

    @rx.event
    @guarded("console")
    async def reissue(self, character: str) -> None:
        tab = tab_of(self)
        tab.issued = (await run(tab, lambda unit: seats.claim(unit, {"character": character})))["seat_key"]

    @rx.event
    @guarded("console")
    async def release(self, character: str) -> None:
        await give(tab_of(self), {"action": "release_seat", "character": character})

    @rx.event
    @guarded("console")
    async def revoke(self, role: Literal["seat", "invitation"]) -> None:
        tab = tab_of(self)
        await run(tab, lambda unit: seats.revoke(unit, role))
        tab.tell("All seats are free." if role == "seat" else "Printed cards no longer work. Seats stay as they are.")

    @rx.event
    @guarded("console")
    async def answer_request(self, character: str, number: str, approve: bool) -> None:
        await run(tab_of(self), lambda unit: seats.answer_request(unit, character, number, approve))

    @rx.event
    @guarded("console")
    async def show_console_link(self) -> None:
        tab = tab_of(self)
        tab.issued = tab.caller.key or ""

    @rx.event
    @guarded("console")
    async def make_cards(self) -> None:
        tab = tab_of(self)
        invitations = await run(tab, seats.invite)
        origin = hub.channels[tab.caller.code].origins(tab)[0]
        push(self, invitations=await asyncio.to_thread(invitation_cards, saved_of(tab), origin, invitations))

    @rx.event
    @guarded("console")
    async def new_gm_key(self) -> Any:
        """The older keys work until the page has stored the new one, or a lost answer would lock everyone out."""
        tab = tab_of(self)
        tab.caller = replace(tab.caller, key=await run(tab, seats.add_gm_key))
        return script("keep", "gm", tab.caller.code, tab.caller.key, then=Sharing.revoke_older_keys)

    @rx.event
    @guarded("console")
    async def revoke_older_keys(self) -> None:
        tab = tab_of(self)
        await run(tab, seats.revoke_other_gm_keys)
        tab.tell("This console has a new key. Every older console link has stopped working.")

    @rx.event
    @guarded("console")
    async def delete(self, sent: dict[str, str]) -> Any:
        """It cannot be undone, so it asks for the campaign's name."""
        tab = tab_of(self)
        if folded(sent.get("name", "")) != folded(saved_of(tab).campaign.settings.name):
            raise Invalid("To delete the campaign, type its name exactly.")
        await campaigns.delete(hub.service, tab.caller)
        return script("forget", tab.caller.code)
