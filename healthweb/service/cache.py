"""The campaigns that are in memory: the lock on each, and telling whoever waits that one has changed."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from healthweb.store.saved import Saved


@dataclass
class CachedCampaign:
    code: str
    saved: Saved | None = None
    """None until it is first read, and once it is found to be gone."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    """Set, and replaced, at each new revision."""
    last_used: float = 0
    users: int = 0
    """How many hold the lock or wait for it."""
    weighed_to: int = 0
    unindexed: int = 0
    """For the indexer: the latest entry that it has noticed, and the weight of those since it last ran."""

    @property
    def revision(self) -> int | None:
        return self.saved.revision if self.saved else None


class CampaignCache:
    def __init__(self, clock: Callable[[], float], on_change: Callable[[str], None]) -> None:
        """`on_change` gets the code of each campaign that has a new revision, or is gone."""
        self._clock = clock
        self._on_change = on_change
        self._campaigns: dict[str, CachedCampaign] = {}

    def get(self, code: str) -> CachedCampaign | None:
        return self._campaigns.get(code)

    def codes(self) -> list[str]:
        return list(self._campaigns)

    def evict(self, code: str) -> None:
        del self._campaigns[code]

    @contextlib.asynccontextmanager
    async def locked(self, code: str) -> AsyncIterator[CachedCampaign]:
        """Sole use of a campaign. If its revision changes meanwhile, that is announced before the lock is released."""
        cached = self._campaigns.setdefault(code, CachedCampaign(code))
        cached.users += 1
        try:
            async with cached.lock:
                revision = cached.revision
                try:
                    yield cached
                finally:
                    if cached.revision != revision:
                        self._announce(cached)
        finally:
            cached.users -= 1
            cached.last_used = self._clock()
            if cached.saved is None and not cached.users:
                self.evict(code)

    async def wait(self, code: str, after: int, seconds: float) -> None:
        """Until the campaign is past that revision, or gone, or the time is up."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while (cached := self.get(code)) and cached.saved and cached.saved.revision <= after:
                    await cached.changed.wait()

    def _announce(self, cached: CachedCampaign) -> None:
        cached.changed.set()
        cached.changed = asyncio.Event()
        self._on_change(cached.code)
