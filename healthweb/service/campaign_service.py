"""Runs work on a campaign for one caller at a time, off the event loop, and tells listeners once it is committed."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Engine

from healthweb.engine.direction import isolated_within
from healthweb.engine.errors import Refusal, Unavailable
from healthweb.service.admission import NoCampaign, count_request, limiting_guesses
from healthweb.service.cache import CachedCampaign, CampaignCache
from healthweb.service.damage import reporting_damage
from healthweb.service.indexer import Indexer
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
        self.chronicle_workers = Workers("chronicle", 1)
        self.indexer = Indexer(engine, self.cache.get)
        self.listeners: list[Callable[[str], None]] = [self.indexer.notice]
        """Each is called with the code of a campaign that changed."""

    def saved(self, code: str) -> Saved | None:
        """The latest that this process knows of a campaign."""
        return cached.saved if (cached := self.cache.get(code)) else None

    def has_queue(self, code: str) -> bool:
        """Whether work on a campaign is waiting for other work on it."""
        return (cached := self.cache.get(code)) is not None and cached.users > 1

    async def run(self, caller: Caller, work: Callable[[UnitOfWork], T], *, commits: bool = False) -> T:
        """Do `work` for a caller, within the rate limits. The key is checked when `work` asks for `unit.viewer`."""
        with limiting_guesses(self.rates, caller):
            code = tidy_code(caller.code)
            if code is None:
                raise NoCampaign
            try:
                self.count(caller)
                return await self.run_locked(code, work, caller.digest, commits=commits)
            except Refusal as refusal:
                refusal.message = isolated_within(refusal.message)
                raise

    def count(self, caller: Caller) -> None:
        """Count one request against the caller's rate limit."""
        if saved := self.saved(tidy_code(caller.code) or ""):
            count_request(self.rates, caller, saved)

    async def run_locked(
        self, code: str, work: Callable[[UnitOfWork], T], key_digest: str = "", *, commits: bool = False
    ) -> T:
        """Say that `work` always `commits` unless it is refused, and it is spared a read of the database.

        Shielded: a caller who hangs up must not release the lock while their work is still running.
        """
        task = asyncio.ensure_future(self._run_locked(code, work, key_digest, commits))
        # Fetching the exception stops asyncio from logging it when the caller is no longer there to receive it.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def wait(self, code: str, after: int, seconds: float) -> None:
        """Until the campaign is past that revision, or gone, or the time is up."""
        await self.cache.wait(code, after, seconds)

    async def _run_locked(self, code: str, work: Callable[[UnitOfWork], T], key_digest: str, commits: bool) -> T:
        async with self.cache.locked(code) as cached:
            return await asyncio.to_thread(self._run_on_latest, cached, work, key_digest, commits)

    def _run_on_latest(
        self, cached: CachedCampaign, work: Callable[[UnitOfWork], T], key_digest: str, commits: bool
    ) -> T:
        """In a worker thread. If another server commits first, the work is done again on what that one stored."""
        with reporting_damage(self.engine, cached.code, key_digest):
            # A commit itself finds out whether our copy is stale. A running clock can move with no new revision.
            if commits and cached.saved and cached.saved.anchor is None:
                try:
                    return self._run_on(cached, self._unit(cached.saved, key_digest, hopeful=True), work)
                except Unavailable:
                    raise
                except (Stale, Refusal):
                    pass
            while True:
                with transaction(self.engine) as connection:
                    saved = reading.read(connection, cached.code, cached.saved)
                if saved is None:
                    cached.saved = None
                    raise NoCampaign
                with contextlib.suppress(Stale):
                    return self._run_on(cached, self._unit(saved, key_digest, hopeful=False), work)

    def _unit(self, saved: Saved, key_digest: str, *, hopeful: bool) -> UnitOfWork:
        return UnitOfWork(self.engine, saved, key_digest, self.clock(), hopeful=hopeful)

    def _run_on(self, cached: CachedCampaign, unit: UnitOfWork, work: Callable[[UnitOfWork], T]) -> T:
        try:
            unit.catch_up()
            return work(unit)
        finally:
            cached.saved = unit.saved

    def _tell_listeners(self, code: str) -> None:
        for listener in self.listeners:
            listener(code)
