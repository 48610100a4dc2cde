"""Opening the database, and bringing its tables up to date."""

import contextlib
import logging
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import AcquireReturnProxy, FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlmodel import create_engine

from healthweb.engine.errors import Unavailable
from healthweb.settings import Settings, StartError
from healthweb.store import backups

FILE_NAME = "healthweb.sqlite"
MIGRATIONS = Path(__file__).with_name("migrations")
LOCK_SECONDS = 5

logger = logging.getLogger(__name__)


def open_database(settings: Settings) -> Engine:
    file = sqlite_file(settings)
    if file is None:
        raise StartError("--database-url must name an SQLite file.")
    check_known(backups.glimpse_revision(file))
    engine = create_engine(_url(settings), connect_args={"timeout": LOCK_SECONDS}, hide_parameters=True)
    event.listen(engine, "connect", _tune_sqlite)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        _migrate(engine, file)
    except (DBAPIError, sqlite3.Error, OSError) as error:
        engine.dispose()
        way_out = " If it is damaged, `healthweb backups` lists copies to restore." * bool(backups.listed(file))
        raise StartError(f"Cannot open the database ({_reason(error)}).{way_out}") from error
    return engine


def sqlite_file(settings: Settings) -> Path | None:
    url = _url(settings)
    if url.get_backend_name() != "sqlite":
        return None
    if not url.database or url.database.startswith((":memory:", "file:")):
        raise StartError("--database-url must name a file, so that campaigns outlast the server.")
    return Path(url.database)


def sole_use(file: Path, if_in_use: str) -> AcquireReturnProxy:
    """Held by a server while it runs, and by whoever replaces the file."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(f"{file}.lock").acquire(timeout=0)
    except Timeout:
        raise StartError(if_in_use) from None
    except OSError as error:
        raise StartError(f"Cannot use the database in {file.parent} ({error.strerror}).") from None


@contextlib.contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Commits on the way out, and rolls back on any exception. The database's own failures become refusals."""
    try:
        with engine.begin() as connection:
            yield connection
    except SQLAlchemyError as error:
        logger.warning("The database failed: %s", _reason(error))
        raise Unavailable(f"The server cannot use its database ({_reason(error)}), so nothing was changed.") from None


def _reason(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def _url(settings: Settings) -> URL:
    try:
        return make_url(settings.database_url or URL.create("sqlite", database=str(settings.data / FILE_NAME)))
    except (ArgumentError, ValueError):
        raise StartError("--database-url is not a database URL.") from None


def _tune_sqlite(connection: Any, _record: Any) -> None:
    # FULL syncs the write-ahead log at each commit, so an answered command survives a power cut too.
    connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def check_known(revision: str | None) -> bool:
    """Refuses a migration from a newer version. Returns whether it is this version's latest."""
    known = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
    if revision and revision not in known:
        raise StartError("This database was written by a newer Healthweb, and is left untouched. Upgrade to open it.")
    return revision == known[0]


def _migrate(engine: Engine, file: Path) -> None:
    with engine.connect() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        up_to_date = check_known(current)
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if up_to_date:
            return
        if current:
            backups.back_up(file, "before-upgrade")
        # SQLite alters a table by dropping and remaking it, and the drop would cascade to every campaign's rows.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        # Python's sqlite3 would otherwise commit each change to a table on its own, and a failure would leave half.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
