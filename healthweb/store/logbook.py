"""One campaign's log: the latest entries from memory, and older ones from the database, a page at a time."""

import contextlib
import json
from collections.abc import Container, Iterator
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, bindparam
from sqlmodel import col, select

from healthweb.campaign.log import Change, Entry
from healthweb.engine.errors import Damaged, NotFound
from healthweb.store.database import transaction
from healthweb.store.failures import decoding
from healthweb.store.packing import unpack
from healthweb.store.reading import ENTRIES, entry_from
from healthweb.store.saved import Receipt, Saved
from healthweb.store.tables import EntryRow, ReceiptRow, SubjectRow

PAGE = 200

# Built once, since building a query costs more than running these.
_RECEIPT = select(ReceiptRow.body, ReceiptRow.answer).where(
    ReceiptRow.campaign == bindparam("code"), ReceiptRow.id == bindparam("id")
)
_ABOUT = (
    select(SubjectRow.entry, EntryRow.data, EntryRow.undone)
    .join(EntryRow, (col(EntryRow.campaign) == SubjectRow.campaign) & (col(EntryRow.id) == SubjectRow.entry))
    .where(SubjectRow.campaign == bindparam("code"), SubjectRow.character == bindparam("character"))
    .where(SubjectRow.entry <= bindparam("last"))
    .order_by(col(SubjectRow.entry).desc())
    .limit(bindparam("most"))
)


class Logbook:
    """The `History` of a saved campaign."""

    def __init__(self, engine: Engine, saved: Saved) -> None:
        self._engine, self._saved = engine, saved

    @property
    def _in_campaign(self) -> ColumnElement[bool]:
        return col(EntryRow.campaign) == self._saved.code

    @contextlib.contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._decoding(), transaction(self._engine) as connection:
            yield connection

    def _decoding(self) -> contextlib.AbstractContextManager[None]:
        return decoding(self._saved.code, "its log")

    def entry(self, number: int) -> Entry | None:
        return self._saved.recent.get(number) or next(self._stored(number + 1, col(EntryRow.id) == number), None)

    def change(self, number: int) -> Change:
        with self._reading() as connection:
            found = connection.execute(select(EntryRow.change).where(self._in_campaign, EntryRow.id == number))
            return Change.model_validate_json(unpack(found.scalar_one()))

    def standing(self, after: int = 0, by: str | None = None) -> Iterator[Entry]:
        where = [col(EntryRow.id) > after, ~col(EntryRow.undone), ~col(EntryRow.idle)]
        if by:
            where.append(col(EntryRow.author) == by)
        for entry in self.before(None, *where):
            if entry.id <= after:
                return
            if not entry.undone and not entry.idle and by in (None, entry.by):
                yield entry

    def before(self, number: int | None, *filters: ColumnElement[bool]) -> Iterator[Entry]:
        """Newest first. `filters` apply only to the database: entries that are in memory all come."""
        recent, end = self._saved.recent, self._saved.campaign.last_entry + 1
        number = end if number is None else min(number, end)
        yield from (entry for entry in reversed(recent.values()) if entry.id < number)
        yield from self._stored(min(number, min(recent, default=end)), *filters)

    def about(self, character: str, most: int) -> list[Entry]:
        """The latest entries that mention a character, oldest first. They stop short of any that is damaged."""
        parameters = {
            "code": self._saved.code,
            "character": character,
            "last": self._saved.campaign.last_entry,
            "most": most,
        }
        entries: list[Entry] = []
        with contextlib.suppress(Damaged), self._reading() as connection:
            for number, data, undone in connection.execute(_ABOUT, parameters).all():
                entries.append(self._saved.recent.get(number) or entry_from(data, undone))
        return entries[::-1]

    def undone(self) -> set[int]:
        """The ids of undone entries. Nothing else of an entry ever changes, so given these, `whole` needs no lock."""
        with self._reading() as connection:
            return set(connection.scalars(select(EntryRow.id).where(self._in_campaign, col(EntryRow.undone))))

    def whole(self, undone: Container[int]) -> Iterator[dict[str, Any]]:
        """Every entry with its change, oldest first, as JSON values."""
        for row in self._rows_from(1):
            mark = {"undone": True} if row.id in undone else {}
            with self._decoding():
                logged = {"entry": json.loads(unpack(row.data)) | mark, "change": json.loads(unpack(row.change))}
            yield logged

    def since(self, first: int) -> Iterator[tuple[Entry, Change]]:
        """Oldest first, with none marked as undone."""
        for row in self._rows_from(first):
            with self._decoding():
                logged = Entry.model_validate_json(unpack(row.data)), Change.model_validate_json(unpack(row.change))
            yield logged

    def _rows_from(self, start: int) -> Iterator[Any]:
        last = self._saved.campaign.last_entry
        query = select(EntryRow.id, EntryRow.data, EntryRow.change).where(self._in_campaign).order_by(col(EntryRow.id))
        for first in range(start, last + 1, PAGE):
            page = range(first, min(last + 1, first + PAGE))
            with self._reading() as connection:
                rows = connection.execute(query.where(col(EntryRow.id).between(page[0], page[-1]))).all()
            if len(rows) != len(page):
                raise NotFound("Part of the log is gone: the campaign may just have been deleted.")
            yield from rows

    def receipt(self, receipt_id: str) -> Receipt | None:
        with self._reading() as connection:
            row = connection.execute(_RECEIPT, {"code": self._saved.code, "id": receipt_id}).first()
            return Receipt(receipt_id, row.body, unpack(row.answer)) if row else None

    def _stored(self, before: int, *where: ColumnElement[bool]) -> Iterator[Entry]:
        while before > 1:
            query = (
                ENTRIES.where(self._in_campaign, EntryRow.id < before, *where)
                .order_by(col(EntryRow.id).desc())
                .limit(PAGE)
            )
            with self._reading() as connection:
                rows = connection.execute(query).all()
            for row in rows:
                with self._decoding():
                    entry = entry_from(*row)
                yield entry
                before = entry.id
            if len(rows) < PAGE:
                return
