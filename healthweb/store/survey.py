"""Looking through a SQLite database for damage."""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine, select

from healthweb.engine.errors import Damaged
from healthweb.store import reading
from healthweb.store.connections import read_only
from healthweb.store.failures import decoding, is_damage
from healthweb.store.packing import unpack
from healthweb.store.tables import EntryRow, ReceiptRow


@dataclass(frozen=True)
class Survey:
    codes: list[str] | None
    """Of all the campaigns. None if even they cannot be read."""
    damaged: dict[str, Damaged]
    pages_sound: bool

    @property
    def sound(self) -> bool:
        return self.pages_sound and self.codes is not None and not self.damaged


def of_database(engine: Engine, *, whole_logs: bool) -> Survey:
    """Old log entries, which are most of a file, are read only if asked for, or if some page is damaged."""
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")  # so that every read sees the same snapshot
        pages_sound = _pages_sound(connection)
        try:
            with decoding("", ""):
                codes = reading.codes(connection)
        except Damaged:
            return Survey(None, {}, pages_sound)
        damaged = {}
        for code in codes:
            try:
                with decoding(code, "part of it"):
                    reading.read(connection, code, None)
                if whole_logs or not pages_sound:
                    _read_log_and_portraits(connection, code)
            except Damaged as damage:
                damaged[code] = damage
    return Survey(codes, damaged, pages_sound)


def of_copy(file: Path) -> Survey:
    engine = create_engine("sqlite://", creator=lambda: read_only(file), poolclass=NullPool)
    return of_database(engine, whole_logs=True)


def _pages_sound(connection: Connection) -> bool:
    try:
        return connection.exec_driver_sql("PRAGMA quick_check(1)").scalars().all() == ["ok"]
    except DBAPIError as error:
        if is_damage(error.orig or error):
            return False
        raise


def _read_log_and_portraits(connection: Connection, code: str) -> None:
    with decoding(code, "its log"):
        for column, owner in (
            (EntryRow.data, EntryRow.campaign),
            (EntryRow.change, EntryRow.campaign),
            (ReceiptRow.answer, ReceiptRow.campaign),
        ):
            with connection.scalars(select(column).where(owner == code)) as found:
                for packed in found:
                    unpack(packed)
    with decoding(code, "a portrait"):
        reading.portraits(connection, code)
