"""Storing and erasing whole campaigns. Each is hidden meanwhile, and goes in batches, so commands need not wait."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Engine, delete, inspect, tuple_, update
from sqlmodel import col, select

from healthweb.engine.errors import NoRoom, Unavailable
from healthweb.store import space, writing
from healthweb.store.database import transaction
from healthweb.store.packing import PackedEntry
from healthweb.store.postgres import announce
from healthweb.store.saved import Saved
from healthweb.store.tables import CampaignRow, CharacterRow, EntryRow, PortraitRow, ReceiptRow, SegmentRow, SubjectRow

ROWS_PER_BATCH = 4000
ERASED_PER_BATCH: dict[Any, int] = {
    SegmentRow: 100,
    SubjectRow: 10_000,
    EntryRow: 1000,
    ReceiptRow: 1000,
    PortraitRow: 100,
    CharacterRow: 200,
}
PAGES_PER_BATCH = 250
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
                    connection.execute(update(CampaignRow).where(_has_code(saved.code)).values(hidden_since=None))
    except Unavailable:
        with contextlib.suppress(Unavailable):
            erase(engine, saved.code)
        raise


def _batches(log: Sequence[PackedEntry]) -> Iterator[Sequence[PackedEntry]]:
    start = rows = 0
    for index, entry in enumerate(log):
        if rows >= ROWS_PER_BATCH:
            yield log[start:index]
            start, rows = index, 0
        rows += 1 + len(entry.subjects)
    yield log[start:]


def mark_deleted(engine: Engine, code: str) -> None:
    """From here on, the campaign is gone for everyone. `erase` then frees its space."""

    def mark(_limit: int) -> int:
        with transaction(engine) as connection:
            hide = (
                update(CampaignRow)
                .where(_has_code(code))
                .values(hidden_since=DELETED, revision=CampaignRow.revision + 1)
            )
            connection.execute(hide)
            announce(connection, code, connection.scalar(select(CampaignRow.revision).where(_has_code(code))) or 0)
        return 0

    _in_batches(engine, mark, 1)


def erase(engine: Engine, code: str) -> None:
    for table, limit in ERASED_PER_BATCH.items():
        _in_batches(engine, functools.partial(_erase_rows, engine, table, table.campaign == code), limit)
    _in_batches(engine, functools.partial(_erase_rows, engine, CampaignRow, _has_code(code)), 2)
    _shrink(engine)


def _erase_rows(engine: Engine, table: Any, where: Any, limit: int) -> int:
    key = inspect(table).primary_key
    with transaction(engine) as connection:
        return connection.execute(
            delete(table).where(tuple_(*key).in_(select(*key).where(where).limit(limit)))
        ).rowcount


def _shrink(engine: Engine) -> None:
    if space.file_of(engine):
        _in_batches(engine, functools.partial(space.release_free_pages, engine), PAGES_PER_BATCH)


def _in_batches(engine: Engine, batch: Callable[[int], int], limit: int) -> None:
    """Repeat until a batch does less than its limit. On a full disk, room is made and the batches get smaller."""
    made_room = False
    while True:
        try:
            if batch(limit) < limit:
                return
            made_room = False
        except NoRoom:
            file = space.file_of(engine)
            if file is None or (made_room and limit == 1):
                raise
            space.spend_reserve(file)
            with contextlib.suppress(NoRoom):
                space.checkpoint(engine)
            if made_room:
                limit = max(1, limit // 2)
            made_room = True
        time.sleep(PAUSE_SECONDS)


def erase_leftovers(engine: Engine) -> None:
    """Erase what is left of deletions and restores that were cut short."""
    abandoned = select(CampaignRow.code).where(col(CampaignRow.hidden_since) < time.time() - ABANDONED_SECONDS)
    with transaction(engine) as connection:
        codes = list(connection.scalars(abandoned))
    for code in codes:
        erase(engine, code)
    _shrink(engine)


def _has_code(code: str) -> Any:
    return col(CampaignRow.code) == code
