"""SQLite: one file, for one server."""

import contextlib
import logging
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from filelock import AcquireReturnProxy, FileLock, Timeout
from sqlalchemy import URL, Engine, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from healthweb.engine.errors import Unavailable
from healthweb.settings import StartError
from healthweb.store import backups, failures, schema, space
from healthweb.store.connections import DURABLE, writable
from healthweb.store.live_file import MAGIC, LiveFile, header_of, log_of

LOCK_SECONDS = 5
TURN_SECONDS = 0.5
INCREMENTAL = 2

logger = logging.getLogger(__name__)

_live_files: WeakKeyDictionary[Engine, LiveFile] = WeakKeyDictionary()


def open_file(url: URL, file: Path) -> Engine:
    engine = create_engine(url, connect_args={"timeout": LOCK_SECONDS}, hide_parameters=True)
    event.listen(engine, "connect", _set_pragmas)
    try:
        if not header_of(file).startswith(MAGIC):
            refuse_if_backed_up(file)
        file.parent.mkdir(parents=True, exist_ok=True)
        if not log_of(file).exists():  # else it has the room that it needs, and a server may want the reserve
            space.spend_reserve_if_full(file)
        backups.set_aside_stray_log(file)
        schema.check_known(backups.glimpse_revision(file))
        _migrate(engine, file)
        _allow_shrinking(engine)
        live = _live_files[engine] = LiveFile(file)
    except StartError:
        engine.dispose()
        raise
    except (DBAPIError, sqlite3.Error, OSError) as error:
        engine.dispose()
        cause = getattr(error, "orig", error)
        advice = f" It may be damaged. {backups.way_back(file)}" if backups.listed(file) else ""
        if failures.is_no_room(cause):
            advice = " Make some room on its disk, and try again."
        raise StartError(f"Cannot open the database ({cause}).{advice}") from error
    event.listen(engine, "do_connect", live.check)
    return engine


def live_file(engine: Engine) -> LiveFile:
    return _live_files[engine]


@contextlib.contextmanager
def turn_to_write(engine: Engine) -> Iterator[None]:
    """SQLite has a writer who finds it busy sleep, for longer each time. This lets the next one in at once.

    It is only a courtesy: behind a writer who is stuck, the rest go on to SQLite's own lock, and its timeout.
    """
    turn = live_file(engine).write_turn
    has_turn = turn.acquire(timeout=TURN_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            turn.release()


def refuse_if_backed_up(file: Path) -> None:
    """For a file that holds no database. Where there are backups, that is a loss, and not a first start."""
    if backups.listed(file):
        state = "is empty or ruined" if file.exists() else "is missing"
        raise StartError(f"The database {file} {state}. {backups.way_back(file)}")


def close_file(engine: Engine) -> None:
    """Leave one whole file. It is marked as having no write-ahead log, so that none is ever wrongly applied to it."""
    live = live_file(engine)
    lost = rescue_if_lost(engine)
    live.closed = True
    engine.dispose()
    live.release()
    if lost:
        return
    with contextlib.suppress(sqlite3.Error, OSError):
        space.spend_reserve_if_full(live.path)
        with contextlib.closing(writable(live.path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            connection.execute("PRAGMA journal_mode = DELETE").fetchall()
        space.keep_reserve(live.path)
    if (log := log_of(live.path)).exists() and log.stat().st_size:
        logger.warning("The latest play is still in %s. If you copy the database, copy that with it.", log)


def rescue_if_lost(engine: Engine) -> bool:
    """Whether the file was taken away. If so, saves what can be saved, and tells the terminal, once."""
    live = live_file(engine)
    fate = live.fate()
    reported, live.loss_reported = live.loss_reported, fate is not None
    if fate is None or reported:
        return fate is not None
    advice = "Stop the server, and start it again to play on from the file that is there now."
    try:
        if fate == "overwritten":
            os.truncate(log_of(live.path), 0)  # or closing would write the old file's pages into the new one
        else:
            with space.driver_connection(engine) as connection:  # it still has the old file open
                rescued = backups.back_up(live.path, "rescued", connection)
            advice = f'All play was saved. To go on from it, stop the server and run: healthweb restore "{rescued}"'
            with contextlib.suppress(Unavailable):
                space.checkpoint(engine)
    except (Unavailable, OSError):
        live.loss_reported = False  # so that it is tried again
        advice = f"The latest play could not be saved yet. {backups.way_back(live.path)}"
    failures.warn(f"The database {live.path} was {fate} while in use, so play has stopped. {advice}")
    return True


def begin_afresh(file: Path) -> Path | None:
    """Give up a lost database, which no server may be using. Returns where its remains and its backups now are."""
    if header_of(file).startswith(MAGIC) and backups.glimpse_revision(file):
        raise StartError(f"{file} holds a database, so nothing was changed. For a new one, choose another --data.")
    return backups.retire(file)


def sole_use(file: Path, if_in_use: str) -> AcquireReturnProxy:
    """Held by a server while it runs, and by whoever replaces the file."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(f"{file}.lock").acquire(timeout=0)
    except Timeout:
        raise StartError(if_in_use) from None
    except OSError as error:
        raise StartError(f"Cannot use the database in {file.parent} ({error.strerror}).") from None


def _set_pragmas(connection: Any, _record: Any) -> None:
    connection.executescript(f"{DURABLE} PRAGMA foreign_keys = ON;")


def _migrate(engine: Engine, file: Path) -> None:
    with engine.connect() as connection:
        current = schema.revision_of(connection)
        up_to_date = schema.check_known(current)
        if current is None:
            refuse_if_backed_up(file)
            connection.exec_driver_sql(f"PRAGMA auto_vacuum = {INCREMENTAL}")
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        schema.revision_of(connection)  # a read opens the log, which then stays open even if the file is deleted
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


def _allow_shrinking(engine: Engine) -> None:
    """An older file is rewritten once, which also drops the pages that its upgrade freed. It can wait for room."""
    with contextlib.suppress(Unavailable):
        with space.driver_connection(engine) as connection:
            if connection.execute("PRAGMA auto_vacuum").fetchall() == [(INCREMENTAL,)]:
                return
            connection.executescript(f"PRAGMA auto_vacuum = {INCREMENTAL}; VACUUM")
        space.checkpoint(engine)
