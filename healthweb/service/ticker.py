"""Background work: advances running clocks, reads other processes' changes, and evicts idle campaigns."""

import asyncio
import contextlib
import functools
import logging
import threading
from collections.abc import Callable, Container

from healthweb.campaign.realtime import LONGEST_GAP
from healthweb.engine.errors import Refusal
from healthweb.service.cache import CachedCampaign
from healthweb.service.campaign_service import CampaignService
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
        self._clocks_saved_at = 0.0
        self._announced_revisions: dict[str, int] = {}
        self._following: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        stopped = threading.Event()
        if self._service.engine.dialect.name == "postgresql":
            on_commit = functools.partial(asyncio.get_running_loop().call_soon_threadsafe, self._on_commit)
            threading.Thread(
                target=postgres.listen, args=(self._service.engine, on_commit, stopped), daemon=True
            ).start()
        try:
            await asyncio.gather(self._repeat_rounds(), self._erase_leftovers())
        finally:
            stopped.set()

    async def _erase_leftovers(self) -> None:
        while True:
            with contextlib.suppress(Refusal):
                await self._service.file_workers.run(bulk.erase_leftovers, self._service.engine)
            await asyncio.sleep(IDLE_SECONDS)

    def _on_commit(self, code: str, revision: int) -> None:
        """Another server committed, or this one did. One read catches up with any number of commits."""
        saved = self._service.saved(code)
        if saved and saved.revision < revision:
            self._announced_revisions[code] = max(revision, self._announced_revisions.get(code, 0))
            if code not in self._following:
                self._following[code] = asyncio.create_task(self._follow(code))

    async def _follow(self, code: str) -> None:
        try:
            while (revision := self._announced_revisions.pop(code, 0)) and (saved := self._service.saved(code)):
                if saved.revision < revision:
                    await self._refresh(code)
        finally:
            del self._following[code]

    async def _repeat_rounds(self) -> None:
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
        saving_clocks = not 0 <= now - self._clocks_saved_at < KEEP_TIME_SECONDS
        stored, running = await asyncio.to_thread(self._read_status, service.cache.codes(), saving_clocks)
        if saving_clocks:
            self._clocks_saved_at = now
        to_refresh, watched = set(running), self._watched()
        for code, revision in stored.items():
            cached = service.cache.get(code)
            if cached is None or cached.saved is None or cached.users:
                continue
            if revision != cached.saved.revision or _is_due(cached, now):
                to_refresh.add(code)
            elif now - cached.last_used > IDLE_SECONDS and code not in watched:
                service.cache.evict(code)
        await asyncio.gather(*map(self._refresh, to_refresh))

    async def _refresh(self, code: str) -> None:
        """Taking the lock reads what is new, and commits whatever fell due."""
        with contextlib.suppress(Refusal):
            await self._service.run_locked(code, lambda _: None)

    def _read_status(self, codes: list[str], saving_clocks: bool) -> tuple[dict[str, int | None], list[str]]:
        """The stored revision of each campaign and, if clocks are being saved, the codes of those that are running."""
        with transaction(self._service.engine) as connection:
            revisions = reading.revisions(connection, codes) if codes else {}
            running = reading.running(connection) if saving_clocks else []
        return {code: revisions.get(code) for code in codes}, running


def _is_due(cached: CachedCampaign, now: float) -> bool:
    if cached.saved is None or cached.saved.anchor is None:
        return False
    campaign, passed = cached.saved.campaign, now - cached.saved.anchor
    return passed > LONGEST_GAP or (campaign.due is not None and campaign.clock + passed >= campaign.due)
