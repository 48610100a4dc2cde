"""The service's own rounds: running clocks, changes made by other processes, and campaigns that nobody is using."""

import asyncio
import contextlib
import functools
import logging
import threading
from collections.abc import Callable, Container

from healthweb.campaign.realtime import LONGEST_GAP
from healthweb.engine.errors import Refusal
from healthweb.service.campaign_service import CachedCampaign, CampaignService
from healthweb.service.unit_of_work import KEEP_TIME_SECONDS
from healthweb.store import bulk, postgres, reading
from healthweb.store.database import transaction

ROUND_SECONDS = 0.5
IDLE_SECONDS = 30 * 60

logger = logging.getLogger(__name__)


class Ticker:
    def __init__(self, service: CampaignService, watched: Callable[[], Container[str]] = frozenset) -> None:
        """`watched` gives the codes of the campaigns that have pages open."""
        self._service, self._watched = service, watched
        self._kept_time = 0.0
        self._heard_of: dict[str, int] = {}
        self._following: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        stopped = threading.Event()
        if self._service.engine.dialect.name == "postgresql":
            heard = functools.partial(asyncio.get_running_loop().call_soon_threadsafe, self._heard)
            threading.Thread(target=postgres.listen, args=(self._service.engine, heard, stopped), daemon=True).start()
        try:
            await asyncio.gather(self._go_round(), self._erase_leftovers())
        finally:
            stopped.set()

    async def _erase_leftovers(self) -> None:
        while True:
            with contextlib.suppress(Refusal):
                await self._service.file_workers.run(bulk.erase_leftovers, self._service.engine)
            await asyncio.sleep(IDLE_SECONDS)

    def _heard(self, code: str, revision: int) -> None:
        """Another server committed, or this one did. One read catches up with any number of commits."""
        saved = self._service.saved(code)
        if saved and saved.revision < revision:
            self._heard_of[code] = max(revision, self._heard_of.get(code, 0))
            if code not in self._following:
                self._following[code] = asyncio.create_task(self._follow(code))

    async def _follow(self, code: str) -> None:
        try:
            while (revision := self._heard_of.pop(code, 0)) and (saved := self._service.saved(code)):
                if saved.revision < revision:
                    await self._visit(code)
        finally:
            del self._following[code]

    async def _go_round(self) -> None:
        while True:
            try:
                await self.round()
            except Refusal:
                await asyncio.sleep(1)  # the database is away, which is already logged
            except Exception:
                logger.exception("The clock's round failed")
            await asyncio.sleep(ROUND_SECONDS)

    async def round(self) -> None:
        service, now = self._service, self._service.clock()
        keeping_time = not 0 <= now - self._kept_time < KEEP_TIME_SECONDS
        stored, running = await asyncio.to_thread(self._look, list(service.cache), keeping_time)
        if keeping_time:
            self._kept_time = now
        wanted, watched = set(running), self._watched()
        for code, revision in stored.items():
            cached = service.cache.get(code)
            if cached is None or cached.saved is None or cached.users:
                continue
            if revision != cached.saved.revision or _is_due(cached, now):
                wanted.add(code)
            elif now - cached.used > IDLE_SECONDS and code not in watched:
                del service.cache[code]
        await asyncio.gather(*map(self._visit, wanted))

    async def _visit(self, code: str) -> None:
        with contextlib.suppress(Refusal):
            await self._service.run_locked(code, lambda _: None)

    def _look(self, codes: list[str], keeping_time: bool) -> tuple[dict[str, int | None], list[str]]:
        with transaction(self._service.engine) as connection:
            revisions = reading.revisions(connection, codes) if codes else {}
            return {code: revisions.get(code) for code in codes}, reading.running(connection) if keeping_time else []


def _is_due(cached: CachedCampaign, now: float) -> bool:
    if cached.saved is None or cached.saved.anchor is None:
        return False
    campaign, passed = cached.saved.campaign, now - cached.saved.anchor
    return passed > LONGEST_GAP or (campaign.due is not None and campaign.clock + passed >= campaign.due)
