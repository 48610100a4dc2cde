"""Routine backups while the server runs."""

import asyncio
import logging
import sqlite3
import time
from pathlib import Path

from healthweb.store import backups

BACKUP_SECONDS = 30 * 60

logger = logging.getLogger(__name__)


async def keep_backups(database: Path) -> None:
    """At start, and then every half hour, if anything was written since the last."""
    while True:
        try:
            await asyncio.to_thread(back_up_if_changed, database)
        except (OSError, sqlite3.Error) as error:
            logger.warning("Could not back up the database: %s", error)
        await asyncio.sleep(BACKUP_SECONDS)


def back_up_if_changed(database: Path) -> None:
    files = [path.stat() for path in (database, Path(f"{database}-wal")) if path.exists()]
    written = max(file.st_mtime_ns for file in files if file.st_size)
    now = time.time_ns()  # a copy dated later than this was made before the computer's clock was set back
    if not any(written < path.stat().st_mtime_ns <= now for path in backups.listed(database)):
        backups.back_up(database)
