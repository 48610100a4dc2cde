"""Copies of the SQLite file, in a folder beside it. PostgreSQL has backup tools of its own."""

import contextlib
import re
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from healthweb.settings import StartError
from healthweb.store.connections import read_only, writable

LATEST_KEPT = 12
DAYS_KEPT = 14
"""Besides the latest copies, the last of each of this many days is kept. Copies made for a reason are all kept."""

_ROUTINE = re.compile(r"(\d{4}-\d\d-\d\d)T[\d-]+Z\.sqlite")


def folder_of(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def listed(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder_of(database).glob("*.sqlite"))


def back_up(database: Path, reason: str = "") -> Path:
    """Safe while the database is in use. A copy has its name only once it is whole and sound."""
    stamp = datetime.now(UTC).strftime("%Y-%m-%dT%H-%M-%S-%fZ")
    copy = folder_of(database) / f"{stamp}{'-' * bool(reason)}{reason}.sqlite"
    partial = copy.with_suffix(".partial")
    copy.parent.mkdir(exist_ok=True)
    try:
        _copy(database, partial)
        with contextlib.closing(writable(partial)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")  # so that it is one file, even when opened
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
    _rotate(database)
    return copy


def _rotate(database: Path) -> None:
    routine = [(found[1], path) for path in listed(database) if (found := _ROUTINE.fullmatch(path.name))]
    kept = {path for _, path in routine[-LATEST_KEPT:]} | set(list(dict(routine).values())[-DAYS_KEPT:])
    for _, path in routine:
        if path not in kept:
            path.unlink(missing_ok=True)


def revision_of(backup: Path) -> str:
    """The migration that a backup is at. Raises `StartError` unless it is a sound Healthweb database."""
    try:
        with contextlib.closing(read_only(backup)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchone() == ("ok",):
                connection.execute("SELECT count(*) FROM campaigns, entries WHERE 0")
                return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]
    except (sqlite3.Error, TypeError):
        pass
    raise StartError(f"{backup} is damaged, or is not a Healthweb backup. Nothing was changed.")


def glimpse_revision(database: Path) -> str | None:
    """The migration that a database is at, if it says. Any but a read-only visit would merge its write-ahead log."""
    with contextlib.suppress(sqlite3.Error, TypeError), contextlib.closing(read_only(database)) as connection:
        return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]
    return None


def put_back(backup: Path, database: Path) -> Path | None:
    """Replace the database, which no server may be using. Returns where the replaced one was kept."""
    kept = None
    incoming = database.with_suffix(".incoming")
    incoming.unlink(missing_ok=True)
    _copy(backup, incoming)
    if database.exists():
        try:
            kept = back_up(database, "before-restore")
        except sqlite3.DatabaseError:  # too damaged to copy, which may be why it is being replaced
            kept = folder_of(database) / f"{datetime.now(UTC):%Y-%m-%dT%H-%M-%SZ}.damaged"
            database.replace(kept)
            with contextlib.suppress(FileNotFoundError):
                Path(f"{database}-wal").replace(f"{kept}-wal")
    for leftover in ("-wal", "-shm"):
        Path(f"{database}{leftover}").unlink(missing_ok=True)
    incoming.replace(database)
    return kept


def _copy(source: Path, target: Path) -> None:
    with contextlib.closing(read_only(source)) as reading, contextlib.closing(writable(target)) as writing:
        reading.backup(writing)
