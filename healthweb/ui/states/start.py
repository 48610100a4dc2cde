"""The start page, and the rules."""

import asyncio
from typing import Any

import reflex as rx

from healthweb.campaign.house_rules import suggested_house_rules
from healthweb.service import campaigns
from healthweb.service.keys import Caller
from healthweb.ui.page_models.others import Welcome
from healthweb.ui.present.reference import campaign_rules
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.scripts import script

UNNAMED = "A new campaign"


async def _create(name: str, game: str, creator_key: str, **settings: str) -> Any:
    wanted = {"name": name.strip() or UNNAMED, "system": game, "house_rules": suggested_house_rules(game), **settings}
    made = await campaigns.create(context().service, context().address, creator_key, wanted)
    return script("enter", made["code"], made["gm_key"])


class Start(rx.State):
    @rx.event
    @guarded()
    async def welcome(self) -> Any:
        context().connection.show(Welcome(needs_creator_key=bool(context().service.creator_digest)))
        return script("welcome")

    @rx.event
    @guarded()
    async def create(self, name: str, game: str, creator_key: str) -> Any:
        return await _create(name, game, creator_key)

    @rx.event
    @guarded()
    async def create_live(self, name: str, game: str, creator_key: str) -> Any:
        return await _create(name, game, creator_key, privacy="private", joining="closed")

    @rx.event
    @guarded()
    async def try_demo(self, creator_key: str) -> Any:
        made = await campaigns.create_demo(context().service, context().address, creator_key)
        return script("enter", made["code"], made["gm_key"])

    @rx.event
    @guarded()
    async def read_rules(self, code: str) -> None:
        """Anyone with a campaign's code may know its games, as the shared screen does."""
        service, caller = context().service, Caller(code, None, context().address)
        games = await service.run(caller, lambda unit: unit.campaign.settings.games)
        context().connection.show(await asyncio.to_thread(campaign_rules, games))

    @rx.event
    @guarded()
    async def go(self, sent: dict[str, str], page: str) -> Any:
        caller = Caller(sent.get("code", ""), None, context().address)
        code = await context().service.run(caller, lambda unit: unit.saved.code)
        return script("go", f"/{'screen' if page == 'screen' else 'play'}/{code}")
