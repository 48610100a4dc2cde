"""Seats, keys and links, from the console."""

from typing import Any, Literal

import reflex as rx

from healthweb.engine.direction import isolated
from healthweb.service import gm_keys, seats, staff
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.scripts import script


class Sharing(rx.State):
    @rx.event
    @guarded("console")
    async def choose_origin(self, origin: str) -> None:
        context().channel.choose_origin(origin)

    @rx.event
    @guarded("console")
    async def set_joining(self, mode: str) -> None:
        await context().send_command({"action": "set_joining", "mode": mode})

    @rx.event
    @guarded("console")
    async def reissue(self, character: str) -> None:
        context().tab.show_key(await context().run(lambda unit: seats.issue_link(unit, character)))

    @rx.event
    @guarded("console")
    async def release(self, character: str) -> None:
        await context().send_command({"action": "release_seat", "character": character})

    @rx.event
    @guarded("console")
    async def revoke(self, role: Literal["seat", "invitation"]) -> None:
        if role == "seat":
            await context().run(seats.release_all)
            context().tab.tell("All seats are free.")
        else:
            await context().run(lambda unit: seats.revoke(unit, role))
            context().tab.tell("Printed cards no longer work. Seats stay as they are.")

    @rx.event
    @guarded("console")
    async def answer_request(self, character: str, number: str, approve: bool) -> None:
        await context().run(lambda unit: seats.answer_request(unit, character, number, approve))

    @rx.event
    @guarded("console")
    async def show_console_link(self) -> None:
        context().tab.show_key(context().tab.caller.key or "")

    @rx.event
    @guarded("console")
    async def add_staff(self, sent: dict[str, str]) -> None:
        added = await context().run(lambda unit: staff.add(unit, {"name": sent.get("name", "")}))
        context().tab.show_key(added["staff_key"])
        context().tab.tell("")

    @rx.event
    @guarded("console")
    async def end_staff(self, member: str) -> None:
        name = context().view().staff.get(member, "")
        await context().run(lambda unit: staff.remove(unit, member))
        context().tab.tell(f"{isolated(name)}'s key has stopped working.")

    @rx.event
    @guarded("console")
    async def new_gm_key(self) -> Any:
        """The older keys work until the page has stored the new one, or a lost answer would lock everyone out."""
        tab = context().tab
        tab.use_key(await context().run(gm_keys.add))
        return script("keep", "gm", tab.caller.code, tab.caller.key, then=Sharing.revoke_older_keys)

    @rx.event
    @guarded("console")
    async def revoke_older_keys(self) -> None:
        await context().run(gm_keys.revoke_others)
        context().tab.tell("This console has a new key. Every older console link has stopped working.")
