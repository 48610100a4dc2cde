"""SQLite: one file, for one server."""

import sqlite3
from pathlib import Path
from typing import Any

from filelock import AcquireReturnProxy, FileLock, Timeout
from sqlalchemy import URL, Engine, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from healthweb.settings import StartError
from healthweb.store import backups, schema
from healthweb.store.connections import DURABLE

LOCK_SECONDS = 5


def open_file(url: URL, file: Path) -> Engine:
    schema.check_known(backups.glimpse_revision(file))
    engine = create_engine(url, connect_args={"timeout": LOCK_SECONDS}, hide_parameters=True)
    event.listen(engine, "connect", _tune)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        _migrate(engine, file)
    except (DBAPIError, sqlite3.Error, OSError) as error:
        engine.dispose()
        way_out = " If it is damaged, `healthweb backups` lists copies to restore." * bool(backups.listed(file))
        raise StartError(f"Cannot open the database ({getattr(error, 'orig', error)}).{way_out}") from error
    return engine


def sole_use(file: Path, if_in_use: str) -> AcquireReturnProxy:
    """Held by a server while it runs, and by whoever replaces the file."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(f"{file}.lock").acquire(timeout=0)
    except Timeout:
        raise StartError(if_in_use) from None
    except OSError as error:
        raise StartError(f"Cannot use the database in {file.parent} ({error.strerror}).") from None


def _tune(connection: Any, _record: Any) -> None:
    connection.executescript(f"{DURABLE} PRAGMA foreign_keys = ON;")


def _migrate(engine: Engine, file: Path) -> None:
    with engine.connect() as connection:
        current = schema.revision_of(connection)
        up_to_date = schema.check_known(current)
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if up_to_date:
            return
        if current:
            backups.back_up(file, "before-upgrade")
        # SQLite alters a table by dropping and remaking it, and the drop would cascade to every campaign's rows.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        # Python's sqlite3 would otherwise commit each change to a table on its own, and a failure would leave half.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        schema.upgrade(connection)
        connection.commit()
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
