"""Storing the log's index, and reading it."""

import contextlib
from collections.abc import Callable, Iterator
from functools import cached_property

from sqlalchemy import Engine, delete, func, insert
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, select

from healthweb.campaign.chronicle.index import Kind, Rows, Segment, Span
from healthweb.campaign.chronicle.indexing import segments
from healthweb.campaign.log import Change, Entry
from healthweb.store.database import transaction
from healthweb.store.logbook import Logbook
from healthweb.store.packed_rows import DamagedIndex, PackedRows, RecentTexts
from healthweb.store.packing import pack
from healthweb.store.saved import Saved
from healthweb.store.tables import SegmentRow

_recent = RecentTexts()


def _indexed_to(engine: Engine, code: str) -> int:
    with transaction(engine) as connection:
        latest = select(SegmentRow.last).where(SegmentRow.campaign == code).order_by(col(SegmentRow.first).desc())
        return connection.scalar(latest.limit(1)) or 0


def extend(engine: Engine, saved: Saved, pause: Callable[[int], None]) -> bool:
    """Store the next segment, and say whether there were enough entries to fill one.

    `pause` is called before each entry, outside any transaction, with how many are left to index.
    """

    def unindexed() -> Iterator[tuple[Entry, Change]]:
        for entry, change in Logbook(engine, saved).since(_indexed_to(engine, saved.code) + 1):
            pause(saved.campaign.last_entry - entry.id)
            yield entry, change

    segment, is_full = next(segments(saved.campaign, unindexed()), (None, False))
    if segment is None or not is_full:
        return False
    packed = {kind: pack(rows) for kind, rows in segment.rows.items()}
    row = {"campaign": saved.code, "first": segment.first, "last": segment.last, **packed}
    # Segments end where the log alone decides, so another server that got there first has stored the same.
    with transaction(engine) as connection, contextlib.suppress(IntegrityError):
        connection.execute(insert(SegmentRow), row)
        return True
    return False


def clear(engine: Engine, code: str) -> None:
    with transaction(engine) as connection:
        connection.execute(delete(SegmentRow).where(col(SegmentRow.campaign) == code))


class StoredIndex:
    """The `Index` of one revision. Given which entries were undone at that revision, it needs no lock."""

    def __init__(self, engine: Engine, saved: Saved, undone: frozenset[int]) -> None:
        self._engine, self._saved, self.undone = engine, saved, undone
        self._log = Logbook(engine, saved)

    def entry(self, number: int) -> Entry | None:
        entry = self._log.entry(number)
        return entry and entry.but(undone=number in self.undone)

    def spans(self, kind: Kind, first: int, last: int) -> Iterator[Span]:
        if last > self._stored_to:
            for segment in reversed(self._unstored):
                if segment.first <= last and segment.last >= first:
                    yield Span(segment.first, segment.last, Rows(segment.rows[kind]))
        query = (
            select(SegmentRow.first, SegmentRow.last, getattr(SegmentRow, kind))
            .where(SegmentRow.campaign == self._saved.code, SegmentRow.last >= first)
            .where(SegmentRow.first <= min(last, self._stored_to))
            .order_by(col(SegmentRow.first).desc())
        )
        with transaction(self._engine) as connection:
            stored = connection.execute(query).all()
        for start, end, packed in stored:
            yield Span(start, end, PackedRows(packed, _recent))

    @cached_property
    def _stored_to(self) -> int:
        """Clearing the index while another server extends it can leave a gap, which counts as damage."""
        with transaction(self._engine) as connection:
            bounds = select(func.sum(col(SegmentRow.last) - SegmentRow.first + 1), func.max(SegmentRow.last))
            covered, last = connection.execute(bounds.where(SegmentRow.campaign == self._saved.code)).one()
        if covered != last:
            raise DamagedIndex
        return last or 0

    @cached_property
    def _unstored(self) -> list[Segment]:
        return [segment for segment, _ in segments(self._saved.campaign, self._log.since(self._stored_to + 1))]
