"""Making and deleting campaigns."""

import asyncio
import contextlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Engine

from healthweb.campaign.commands.settings import NewCampaign
from healthweb.campaign.demo import demo
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.state import Campaign
from healthweb.engine.errors import BadKey, Damaged, Forbidden, Unavailable
from healthweb.engine.parsing import parse
from healthweb.service import rates
from healthweb.service.admission import NoCampaign
from healthweb.service.campaign_service import CampaignService
from healthweb.service.damage import is_game_master
from healthweb.service.keys import Caller, digest, new_code, new_key
from healthweb.service.unit_of_work import DICE, UnitOfWork
from healthweb.store import bulk, reading
from healthweb.store.database import transaction
from healthweb.store.packing import PackedEntry, pack_entry
from healthweb.store.saved import Key, Saved


def insert_campaign(engine: Engine, campaign: Campaign, log: Iterable[tuple[Entry, Change]] = ()) -> dict[str, str]:
    return insert_packed(engine, campaign, [pack_entry(*logged) for logged in log], {})


def insert_packed(
    engine: Engine,
    campaign: Campaign,
    log: Sequence[PackedEntry],
    portraits: Mapping[str, bytes],
    anchor: float | None = None,
) -> dict[str, str]:
    """Store a campaign, whole, under a new code and key."""
    key = new_key()
    with transaction(engine) as connection:
        code = new_code()
        while reading.revisions(connection, [code]):  # already taken
            code = new_code()
    bulk.store(engine, Saved(code, 1, campaign, {digest(key): Key("gm")}, anchor), log, portraits)
    return {"code": code, "gm_key": key}


def begin(engine: Engine, body: Any) -> dict[str, str]:
    return insert_campaign(engine, Campaign(parse(NewCampaign, body).settings()))


def begin_demo(engine: Engine) -> dict[str, str]:
    return insert_campaign(engine, *demo(DICE))


def admit_new(service: CampaignService, address: str, key: str | None) -> None:
    """Refuse a caller who may not start or restore a campaign now."""
    service.rates.spend(rates.NEW_CAMPAIGNS, address)
    if service.creator_digest and not key:
        raise Forbidden("On this server, starting a campaign takes its host's creator key.")
    if service.creator_digest and digest(key or "") != service.creator_digest:
        raise BadKey("That is not this server's creator key.")


async def create(service: CampaignService, address: str, key: str | None, body: Any) -> dict[str, str]:
    admit_new(service, address, key)
    return await asyncio.to_thread(begin, service.engine, body)


async def create_demo(service: CampaignService, address: str, key: str | None) -> dict[str, str]:
    admit_new(service, address, key)
    return await asyncio.to_thread(begin_demo, service.engine)


async def delete(service: CampaignService, caller: Caller) -> None:
    def mark_deleted(unit: UnitOfWork) -> str:
        unit.viewer.require_owner("delete the campaign")
        bulk.mark_deleted(unit.engine, unit.saved.code)
        return unit.saved.code

    try:
        code = await service.run(caller, mark_deleted)
    except Damaged as damage:
        code = damage.code
        if not await asyncio.to_thread(is_game_master, service.engine, code, caller.digest):
            raise
        await asyncio.to_thread(bulk.mark_deleted, service.engine, code)
    with contextlib.suppress(NoCampaign):
        await service.run_locked(code, lambda _: None)  # this finds it gone, and tells its open pages
    with contextlib.suppress(Unavailable):  # it is deleted all the same, and the ticker will finish this
        await service.file_workers.run(bulk.erase, service.engine, code)
