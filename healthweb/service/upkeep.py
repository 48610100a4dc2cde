"""Care of the SQLite file while the server runs: backups, checkpoints, and a rescue if the file is taken away."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from healthweb.engine.errors import Unavailable
from healthweb.store import backups, space, sqlite
from healthweb.store.live_file import log_of

BACKUP_SECONDS = 30 * 60
ROUND_SECONDS = 1

logger = logging.getLogger(__name__)


async def keep_backups(engine: Engine, database: Path) -> None:
    """At start, and then every half hour, if anything was written since the last."""
    while True:
        try:
            if not sqlite.live_file(engine).fate():
                await asyncio.to_thread(back_up_if_changed, database)
        except (OSError, sqlite3.Error, DBAPIError) as error:
            logger.warning("Could not back up the database: %s", getattr(error, "orig", error))
        await asyncio.sleep(BACKUP_SECONDS)


def back_up_if_changed(database: Path) -> None:
    files = [path.stat() for path in (database, log_of(database)) if path.exists()]
    written = max((file.st_mtime_ns for file in files if file.st_size), default=0)
    now = time.time_ns()  # a copy dated later than this was made before the computer's clock was set back
    if not any(written < path.stat().st_mtime_ns <= now for path in backups.listed(database)):
        backups.back_up(database)


class Caretaker:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._live = engine, sqlite.live_file(engine)
        self._last_written = 0

    async def run(self) -> None:
        while True:
            with contextlib.suppress(OSError, Unavailable):  # the next round tries again
                await asyncio.to_thread(self.round)
            await asyncio.sleep(ROUND_SECONDS)

    def round(self) -> None:
        """Once nothing has been written for a round, move the write-ahead log into the database file."""
        if sqlite.rescue_if_lost(self._engine):
            return
        space.keep_reserve(self._live.path)
        log = log_of(self._live.path).stat()
        idle, self._last_written = log.st_mtime_ns == self._last_written, log.st_mtime_ns
        if idle and log.st_size:
            space.checkpoint(self._engine)
