"""Copies of the SQLite file, in a folder beside it. PostgreSQL has backup tools of its own."""

import contextlib
import filecmp
import logging
import os
import re
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

from healthweb.settings import StartError
from healthweb.store import failures, survey
from healthweb.store.connections import read_only, writable
from healthweb.store.live_file import AT_REST, MAGIC, header_of, log_of

LATEST_KEPT = 12
HALF_HOURS_KEPT_FOR = timedelta(days=1)
DAYS_KEPT = 14
"""Besides the latest copies, the first of each recent half hour is kept, and the last of each of this many days.
Copies made with a `reason`, such as an upgrade, are all kept."""
DAMAGED = "with-damage"
"""Marks a routine copy in which some campaign cannot be read. Such copies are rotated apart from the sound ones."""

_STAMP = "%Y-%m-%dT%H-%M-%S-%fZ"
_STAMPED = re.compile(r"\d{4}-\d\d-\d\dT[\d-]+Z")

logger = logging.getLogger(__name__)


def folder_of(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def listed(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder_of(database).glob("*.sqlite"))


def way_back(database: Path) -> str:
    """Advice on what to do about a database that is lost."""
    found = [path for path in listed(database) if _STAMPED.match(path.name)] or listed(database)
    if not found:
        return "There are no backups. To begin again with no campaigns, run `healthweb begin-afresh`."
    return (
        f"Its backups are in {folder_of(database)}, and `healthweb backups` lists them.\n"
        f'  To go on from the latest:    healthweb restore "{found[-1]}"\n'
        "  To begin with no campaigns:  healthweb begin-afresh\n"
        "Give any --data or --database-url before the command."
    )


def way_to_mend(database: Path) -> str:
    return (
        "Stop the server and run `healthweb mend`: it brings back only what is damaged, "
        f"from the backups in {folder_of(database)}."
    )


def back_up(database: Path, reason: str = "", source: sqlite3.Connection | None = None) -> Path:
    """Safe while the database is in use. A copy has its name only once it is whole and sound."""
    stamp, folder = _stamp(), folder_of(database)
    partial = folder / f"{stamp}.partial"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with contextlib.closing(writable(partial)) as connection:
            with contextlib.nullcontext(source) if source else contextlib.closing(read_only(database)) as reading:
                reading.backup(connection)
            connection.execute("PRAGMA journal_mode = DELETE")  # so that it is one file, even when opened
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
        if reason:
            return partial.replace(folder / f"{stamp}-{reason}.sqlite")
        return _keep_routine_copy(partial, database)
    finally:
        partial.unlink(missing_ok=True)


def _keep_routine_copy(partial: Path, database: Path) -> Path:
    found = survey.of_copy(partial)
    for damage in found.damaged.values():
        failures.warn(f"{damage.finding} {way_to_mend(database)}")
    ending = ".sqlite" if found.sound else f"-{DAMAGED}.sqlite"
    earlier = [path for path in listed(database) if _STAMPED.fullmatch(path.name.removesuffix(ending))]
    if earlier and filecmp.cmp(earlier[-1], partial, shallow=False):
        earlier[-1].touch()
        return earlier[-1]
    copy = partial.replace(partial.with_name(partial.stem + ending))
    _rotate([*earlier, copy])
    return copy


def _rotate(copies: list[Path]) -> None:
    recent = (datetime.now(UTC) - HALF_HOURS_KEPT_FOR).strftime(_STAMP)
    last_of_day: dict[str, Path] = {}
    first_of_half_hour: dict[tuple[str, bool], Path] = {}
    for path in copies:
        day, hour, minute = path.name[:10], path.name[:13], path.name[14:16]
        last_of_day[day] = path
        if path.name > recent:
            first_of_half_hour.setdefault((hour, minute >= "30"), path)
    kept = {*copies[-LATEST_KEPT:], *first_of_half_hour.values(), *list(last_of_day.values())[-DAYS_KEPT:]}
    for path in copies:
        if path not in kept:
            path.unlink(missing_ok=True)


def clear_unfinished(database: Path) -> None:
    """Remove the copies that a kill cut short. Only for whoever has sole use of the database."""
    for path in [*folder_of(database).glob("*.partial*"), database.with_suffix(".incoming")]:
        with contextlib.suppress(OSError):
            path.unlink()


def set_aside_stray_log(database: Path) -> None:
    """A backup that was copied over the database by hand would be ruined by the old file's write-ahead log."""
    header, log = header_of(database), log_of(database)
    if header.startswith(MAGIC) and header.endswith(AT_REST) and log.exists():
        if log.stat().st_size:
            folder_of(database).mkdir(exist_ok=True)
            kept = shutil.copyfile(log, folder_of(database) / f"{_stamp()}.stray-wal")
            logger.warning("%s belonged to a database that has been replaced. It is now %s.", log, kept)
            os.truncate(log, 0)  # a server may still have it open
        _remove_logs(database)


def retire(database: Path) -> Path | None:
    """Move a lost database's remains and backups to a folder where no new backup will push them out."""
    folder = folder_of(database)
    for remains in (database, log_of(database)):
        if remains.exists():
            folder.mkdir(exist_ok=True)
            remains.replace(folder / f"{remains.name}.damaged")
    _remove_logs(database)
    return folder.replace(f"{folder}-until-{_stamp()}") if folder.exists() else None


def _stamp() -> str:
    return datetime.now(UTC).strftime(_STAMP)


def _remove_logs(database: Path) -> None:
    for leftover in ("-wal", "-shm"):
        Path(f"{database}{leftover}").unlink(missing_ok=True)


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
    """The migration that a database is at, if it says. Read-only, so that its write-ahead log is not merged."""
    with contextlib.suppress(sqlite3.Error, TypeError), contextlib.closing(read_only(database)) as connection:
        return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]
    return None


def put_back(backup: Path, database: Path) -> Path | None:
    """Replace the database, which no server may be using. Returns where the replaced one was kept."""
    kept = None
    incoming = database.with_suffix(".incoming")
    incoming.unlink(missing_ok=True)
    _copy(backup, incoming)
    set_aside_stray_log(database)
    if header_of(database):
        try:
            kept = back_up(database, "before-restore")
        except sqlite3.DatabaseError:  # too damaged to copy, which may be why it is being replaced
            kept = folder_of(database) / f"{datetime.now(UTC):%Y-%m-%dT%H-%M-%SZ}.damaged"
            kept.parent.mkdir(exist_ok=True)
            database.replace(kept)
            with contextlib.suppress(FileNotFoundError):
                log_of(database).replace(log_of(kept))
    _remove_logs(database)
    incoming.replace(database)
    return kept


def _copy(source: Path, target: Path) -> None:
    with contextlib.closing(read_only(source)) as reading, contextlib.closing(writable(target)) as writing:
        reading.backup(writing)
