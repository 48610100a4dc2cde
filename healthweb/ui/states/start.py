"""The start page."""

from typing import Any

import reflex as rx

from healthweb.service import campaigns
from healthweb.service.keys import Caller
from healthweb.ui.live.hub import hub
from healthweb.ui.states.guard import address_of, guarded, push, script

UNNAMED = "A new campaign"


class Start(rx.State):
    @rx.event
    @guarded()
    async def welcome(self) -> Any:
        push(self, guarded=bool(hub.service.creator_digest))
        return script("welcome")

    @rx.event
    @guarded()
    async def create(self, name: str, game: str, creator_key: str) -> Any:
        made = await campaigns.create(
            hub.service, address_of(self), creator_key, {"name": name.strip() or UNNAMED, "system": game}
        )
        return script("enter", made["code"], made["gm_key"])

    @rx.event
    @guarded()
    async def try_demo(self, creator_key: str) -> Any:
        made = await campaigns.create_demo(hub.service, address_of(self), creator_key)
        return script("enter", made["code"], made["gm_key"])

    @rx.event
    @guarded()
    async def go(self, sent: dict[str, str], page: str) -> Any:
        caller = Caller(sent.get("code", ""), None, address_of(self))
        code = await hub.service.run(caller, lambda unit: unit.saved.code)
        return script("go", f"/{'screen' if page == 'screen' else 'play'}/{code}")
