"""Runs work on a campaign for one caller at a time, off the event loop, and tells listeners once it is committed."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Engine

from healthweb.engine.direction import isolated_within
from healthweb.engine.errors import Refusal
from healthweb.service.admission import NoCampaign, count_request, limiting_guesses
from healthweb.service.cache import CachedCampaign, CampaignCache
from healthweb.service.damage import reporting_damage
from healthweb.service.keys import Caller, digest, tidy_code
from healthweb.service.rates import Rates
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.service.workers import Workers
from healthweb.store import reading
from healthweb.store.database import transaction
from healthweb.store.saved import Saved
from healthweb.store.writing import Stale

T = TypeVar("T")


class CampaignService:
    def __init__(
        self,
        engine: Engine,
        *,
        rate_limits: bool = True,
        creator_key: str | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.engine = engine
        self.creator_digest = creator_key and digest(creator_key)
        """If set, only a holder of that key may start or restore a campaign."""
        self.clock = clock
        """Wall time, since a monotonic clock stands still while a laptop sleeps."""
        self.rates = Rates(rate_limits)
        # Few threads, since each busy one competes with commands for the interpreter, and holds a file in memory.
        self.restore_workers = Workers("restore", 1)
        self.file_workers = Workers("files", 2)
        """For exports, rosters, pictures and deletions, which must not wait behind a queue of restores."""
        self.cache = CampaignCache(lambda: self.clock(), self._tell_listeners)
        self.listeners: list[Callable[[str], None]] = []
        """Each is called with the code of a campaign that changed."""

    def saved(self, code: str) -> Saved | None:
        """The latest that this process knows of a campaign."""
        return cached.saved if (cached := self.cache.get(code)) else None

    async def run(self, caller: Caller, work: Callable[[UnitOfWork], T]) -> T:
        """Do `work` for a caller, within the rate limits. The key is checked when `work` asks for `unit.viewer`."""
        with limiting_guesses(self.rates, caller):
            code = tidy_code(caller.code)
            if code is None:
                raise NoCampaign
            try:
                self.count(caller)
                return await self.run_locked(code, work, caller.digest)
            except Refusal as refusal:
                refusal.message = isolated_within(refusal.message)
                raise

    def count(self, caller: Caller) -> None:
        """Count one request against the caller's rate limit."""
        if saved := self.saved(tidy_code(caller.code) or ""):
            count_request(self.rates, caller, saved)

    async def run_locked(self, code: str, work: Callable[[UnitOfWork], T], key_digest: str = "") -> T:
        """Shielded: a caller who hangs up must not release the lock while their work is still running."""
        task = asyncio.ensure_future(self._run_locked(code, work, key_digest))
        # Fetching the exception stops asyncio from logging it when the caller is no longer there to receive it.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def wait(self, code: str, after: int, seconds: float) -> None:
        """Until the campaign is past that revision, or gone, or the time is up."""
        await self.cache.wait(code, after, seconds)

    async def _run_locked(self, code: str, work: Callable[[UnitOfWork], T], key_digest: str) -> T:
        async with self.cache.locked(code) as cached:
            return await asyncio.to_thread(self._run_on_latest, cached, work, key_digest)

    def _run_on_latest(self, cached: CachedCampaign, work: Callable[[UnitOfWork], T], key_digest: str) -> T:
        """In a worker thread. If another server commits first, the work is done again on what that one stored."""
        with reporting_damage(self.engine, cached.code, key_digest):
            while True:
                with transaction(self.engine) as connection:
                    saved = reading.read(connection, cached.code, cached.saved)
                if saved is None:
                    cached.saved = None
                    raise NoCampaign
                unit = UnitOfWork(self.engine, saved, key_digest, self.clock())
                try:
                    unit.catch_up()
                    return work(unit)
                except Stale:
                    continue
                finally:
                    cached.saved = unit.saved

    def _tell_listeners(self, code: str) -> None:
        for listener in self.listeners:
            listener(code)
