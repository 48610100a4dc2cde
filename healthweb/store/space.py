"""The SQLite file's room on the disk: its write-ahead log, its free pages, and a reserve for when the disk is full."""

import contextlib
import os
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from sqlalchemy import Engine

from healthweb.store.failures import sqlite_refusal

RESERVE_BYTES = 2 * 1024 * 1024
"""Even deleting takes room, in the write-ahead log."""


def file_of(engine: Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None


@contextlib.contextmanager
def driver_connection(engine: Engine) -> Iterator[sqlite3.Connection]:
    """One of the engine's own, outside any transaction."""
    try:
        with contextlib.closing(engine.raw_connection()) as pooled:
            yield cast(sqlite3.Connection, pooled.driver_connection)
    except sqlite3.Error as error:
        raise sqlite_refusal(error) from None


def checkpoint(engine: Engine) -> bool:
    """Move the write-ahead log into the file, waiting for nobody. Returns whether the log is now empty."""
    with driver_connection(engine) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()  # most of the work, without the write lock
        [(timeout,)] = connection.execute("PRAGMA busy_timeout")
        connection.execute("PRAGMA busy_timeout = 0")
        try:
            [(busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            connection.execute(f"PRAGMA busy_timeout = {timeout}")
    return not busy


def release_free_pages(engine: Engine, limit: int) -> int:
    """Cut up to that many free pages off the file. Returns how many."""
    with driver_connection(engine) as connection:
        [(before,)] = connection.execute("PRAGMA freelist_count")
        if before:
            connection.executescript(f"PRAGMA incremental_vacuum({limit})")
        [(after,)] = connection.execute("PRAGMA freelist_count")
    checkpoint(engine)
    return before - after


def _reserve_of(database: Path) -> Path:
    return Path(f"{database}.reserve")


def keep_reserve(database: Path) -> None:
    """It never takes more than half of the room that is left."""
    reserve = _reserve_of(database)
    held = reserve.stat().st_size if reserve.exists() else 0
    if held < RESERVE_BYTES:
        wanted = min(RESERVE_BYTES, (held + shutil.disk_usage(database.parent).free) // 2)
        with reserve.open("ab") as file:
            file.write(os.urandom(max(0, wanted - held)))  # zeros would take no room on a disk that compresses


def spend_reserve(database: Path) -> None:
    _reserve_of(database).unlink(missing_ok=True)


def spend_reserve_if_full(database: Path) -> None:
    """Opening and closing the file take room too."""
    if shutil.disk_usage(database.parent).free < RESERVE_BYTES:
        spend_reserve(database)
