"""Keeps each open campaign's index close behind its log, away from any command."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable

from sqlalchemy import Engine

from healthweb.campaign.chronicle.index import BARE_WEIGHT, FULL_SEGMENT, weight
from healthweb.engine.errors import Refusal
from healthweb.service.cache import CachedCampaign
from healthweb.service.workers import Workers
from healthweb.store import log_index

HEAD_START_SECONDS = 0.02
"""The command that filled a segment is answered, and sent to its pages, before indexing competes with that."""
BACKLOG = 1000
"""An index that is more entries behind than this, as after a restore, gives way to play."""
LULL_SECONDS = 0.1
PAUSE_SECONDS = 0.01


class Indexer:
    def __init__(self, engine: Engine, cached: Callable[[str], CachedCampaign | None]) -> None:
        self._engine, self._cached = engine, cached
        self._workers = Workers("index", 1)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._changed_at = -math.inf
        self._readers_waiting = 0

    def notice(self, code: str) -> None:
        """Of a campaign that has changed, or has just been loaded."""
        self._changed_at = time.monotonic()
        cached = self._cached(code)
        if cached is None or (saved := cached.saved) is None:
            return
        for number in range(cached.weighed_to + 1, saved.campaign.last_entry + 1)[-FULL_SEGMENT // BARE_WEIGHT :]:
            cached.unindexed += weight(saved.recent[number]) if number in saved.recent else BARE_WEIGHT
        cached.weighed_to = saved.campaign.last_entry
        if cached.unindexed >= FULL_SEGMENT:
            cached.unindexed = 0
            self.start(code, HEAD_START_SECONDS)

    def start(self, code: str, after: float = 0) -> None:
        if code not in self._tasks:
            self._tasks[code] = asyncio.create_task(self._extend(code, after))

    async def settled(self, code: str) -> None:
        if task := self._tasks.get(code):
            self._readers_waiting += 1
            try:
                await asyncio.shield(task)
            finally:
                self._readers_waiting -= 1

    async def _extend(self, code: str, after: float) -> None:
        """A segment at a time, so that a long log keeps no other campaign's waiting."""
        try:
            await asyncio.sleep(after)
            with contextlib.suppress(Refusal):  # a reader indexes whatever is not stored, and reports any damage
                while (cached := self._cached(code)) and cached.saved:
                    if not await self._workers.run(log_index.extend, self._engine, cached.saved, self._give_way):
                        return
        finally:
            del self._tasks[code]

    def _give_way(self, left: int) -> None:
        """In the indexing thread. Even a sleep of 0 hands over the interpreter, to a command that is just arriving."""
        if left > BACKLOG and not self._readers_waiting:
            time.sleep(PAUSE_SECONDS if time.monotonic() - self._changed_at < LULL_SECONDS else 0)
