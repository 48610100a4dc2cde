"""Takes callers to their campaign one at a time, off the event loop, and tells listeners once a change is committed."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy import Engine

from healthweb.engine.direction import isolated_within
from healthweb.engine.errors import BadKey, Damaged, NotFound, Refusal, Unavailable
from healthweb.service import rates
from healthweb.service.keys import Caller, digest, tidy_code
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.service.workers import Workers
from healthweb.store import backups, failures, reading, space
from healthweb.store.database import transaction
from healthweb.store.saved import Saved
from healthweb.store.writing import Stale

T = TypeVar("T")


class NoCampaign(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no campaign with that code. Check it against the shared screen.")


@dataclass
class CachedCampaign:
    """A campaign that is in memory."""

    code: str
    saved: Saved | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    """Set, and replaced, at each new revision."""
    used: float = 0
    users: int = 0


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
        self.rates = rates.Rates(rate_limits)
        # Few, since each busy thread takes its turns at the interpreter from play, and holds a file in memory.
        self.restore_workers = Workers("restore", 1)
        self.file_workers = Workers("files", 2)
        """For exports, rosters, pictures and deletions, which must not wait behind a queue of restores."""
        self.cache: dict[str, CachedCampaign] = {}
        self.listeners: list[Callable[[str], None]] = []
        """Each is told the code of a campaign that changed."""

    def saved(self, code: str) -> Saved | None:
        """The latest that this process knows of a campaign."""
        return cached.saved if (cached := self.cache.get(code)) else None

    async def run(self, caller: Caller, work: Callable[[UnitOfWork], T]) -> T:
        """Do `work` for a caller, whose key it checks by asking for `unit.viewer`."""
        code, key_digest = tidy_code(caller.code), caller.digest
        if not key_digest:
            self.rates.check(rates.WRONG_CODES, caller.address)
        try:
            if code is None:
                raise NoCampaign
            self.count(caller)
            return await self.run_locked(code, work, key_digest)
        except NoCampaign:
            self.rates.spend(rates.WRONG_CODES, caller.address)
            raise
        except BadKey:
            # Or a guesser could still tell a right code from a wrong one, by sending any key with it.
            self.rates.check(rates.WRONG_CODES, caller.address)
            self.rates.spend(rates.WRONG_KEYS, caller.address)
            raise
        except Refusal as refusal:
            refusal.message = isolated_within(refusal.message)
            raise

    def count(self, caller: Caller) -> None:
        """Spend one request: of the key's allowance if it is a known one, else of the address's."""
        code, key_digest = tidy_code(caller.code) or "", caller.digest
        if (saved := self.saved(code)) and key_digest in saved.keys:
            self.rates.spend(rates.WITH_A_KEY, key_digest)
        elif saved:
            self.rates.spend(rates.WITHOUT_A_KEY, code, caller.address)

    async def run_locked(self, code: str, work: Callable[[UnitOfWork], T], key_digest: str = "") -> T:
        """Shielded: a caller who hangs up must not release the lock while their work is still running."""
        task = asyncio.ensure_future(self._run_locked(code, work, key_digest))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def wait(self, code: str, after: int, seconds: float) -> None:
        """Until the campaign is past that revision, or gone, or the time is up."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while (cached := self.cache.get(code)) and cached.saved and cached.saved.revision <= after:
                    await cached.changed.wait()

    async def _run_locked(self, code: str, work: Callable[[UnitOfWork], T], key_digest: str) -> T:
        cached = self.cache.setdefault(code, CachedCampaign(code))
        cached.users += 1
        try:
            async with cached.lock:
                revision = cached.saved and cached.saved.revision
                try:
                    return await asyncio.to_thread(self._run_in_thread, cached, work, key_digest)
                finally:
                    if revision != (cached.saved and cached.saved.revision):
                        self._announce(cached)
        finally:
            cached.users -= 1
            cached.used = self.clock()
            if cached.saved is None and not cached.users:
                del self.cache[code]

    def is_game_master(self, code: str, key_digest: str) -> bool:
        """Of a campaign that is too damaged to load."""
        with contextlib.suppress(Unavailable), transaction(self.engine) as connection:
            return reading.is_game_master(connection, code, key_digest)
        return False

    def _run_in_thread(self, cached: CachedCampaign, work: Callable[[UnitOfWork], T], key_digest: str) -> T:
        try:
            return self._sit_until_current(cached, work, key_digest)
        except Damaged as found:
            damage = found if found.code else Damaged(cached.code)
            file = space.file_of(self.engine)
            failures.warn(f"{damage.finding} {backups.way_to_mend(file) if file else 'Restore it from a backup.'}")
            if key_digest and self.is_game_master(cached.code, key_digest):
                raise damage.for_the_game_master() from None
            raise damage from None

    def _sit_until_current(self, cached: CachedCampaign, work: Callable[[UnitOfWork], T], key_digest: str) -> T:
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

    def _announce(self, cached: CachedCampaign) -> None:
        cached.changed.set()
        cached.changed = asyncio.Event()
        for listener in self.listeners:
            listener(cached.code)
