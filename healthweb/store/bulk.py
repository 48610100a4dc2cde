"""Storing and erasing whole campaigns. Each is hidden meanwhile, and goes in batches, so that play can come between."""

import contextlib
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Engine, delete, inspect, tuple_, update
from sqlmodel import col, select

from healthweb.engine.errors import Unavailable
from healthweb.store import writing
from healthweb.store.database import transaction
from healthweb.store.packing import PackedEntry
from healthweb.store.postgres import announce
from healthweb.store.saved import Saved
from healthweb.store.tables import CampaignRow, EntryRow, PortraitRow, ReceiptRow, SubjectRow

ROWS_A_BATCH = 4000
ERASED_A_BATCH: dict[Any, int] = {SubjectRow: 10_000, EntryRow: 1000, ReceiptRow: 1000, PortraitRow: 100}
PAUSE_SECONDS = 0.03
"""SQLite has no queue for its write lock. A waiting command only looks again now and then, and must find it free."""
DELETED = 0
ABANDONED_SECONDS = 3600
"""A restore that has been hidden for this long died with its server."""


def store(engine: Engine, saved: Saved, log: Sequence[PackedEntry], portraits: Mapping[str, bytes]) -> None:
    first, *later = _batches(log)
    with transaction(engine) as connection:
        writing.create(connection, saved, time.time() if later else None)
        writing.write_portraits(connection, saved, portraits)
        writing.write_entries(connection, saved, first)
    try:
        for batch in later:
            time.sleep(PAUSE_SECONDS)
            with transaction(engine) as connection:
                writing.write_entries(connection, saved, batch)
                if batch is later[-1]:
                    connection.execute(update(CampaignRow).where(_is(saved.code)).values(hidden_since=None))
    except Unavailable:
        with contextlib.suppress(Unavailable):
            erase(engine, saved.code)
        raise


def _batches(log: Sequence[PackedEntry]) -> Iterator[Sequence[PackedEntry]]:
    start = rows = 0
    for place, entry in enumerate(log):
        if rows >= ROWS_A_BATCH:
            yield log[start:place]
            start, rows = place, 0
        rows += 1 + len(entry.subjects)
    yield log[start:]


def mark_deleted(connection: Connection, saved: Saved) -> None:
    """From the commit on, the campaign is gone for everyone. `erase` then frees its space."""
    connection.execute(
        update(CampaignRow).where(_is(saved.code)).values(hidden_since=DELETED, revision=CampaignRow.revision + 1)
    )
    announce(connection, saved.code, saved.revision + 1)


def erase(engine: Engine, code: str) -> None:
    for table, most in ERASED_A_BATCH.items():
        key = inspect(table).primary_key
        batch = delete(table).where(tuple_(*key).in_(select(*key).where(table.campaign == code).limit(most)))
        while True:
            with transaction(engine) as connection:
                erased = connection.execute(batch).rowcount
            if erased < most:
                break
            time.sleep(PAUSE_SECONDS)
    with transaction(engine) as connection:
        connection.execute(delete(CampaignRow).where(_is(code)))


def erase_leftovers(engine: Engine) -> None:
    """Of deletions and restores that were cut short."""
    abandoned = select(CampaignRow.code).where(col(CampaignRow.hidden_since) < time.time() - ABANDONED_SECONDS)
    with transaction(engine) as connection:
        codes = list(connection.scalars(abandoned))
    for code in codes:
        erase(engine, code)


def _is(code: str) -> Any:
    return col(CampaignRow.code) == code
