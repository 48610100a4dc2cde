"""Opening the database, and bringing its tables up to date."""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlmodel import create_engine

from healthweb.engine.errors import Unavailable
from healthweb.settings import Settings, StartError

FILE_NAME = "healthweb.sqlite"
MIGRATIONS = Path(__file__).with_name("migrations")
LOCK_SECONDS = 5

logger = logging.getLogger(__name__)


def open_database(settings: Settings) -> Engine:
    engine = _engine(settings.database_url or f"sqlite:///{(settings.data / FILE_NAME).as_posix()}")
    try:
        _migrate(engine)
    except DBAPIError as error:
        engine.dispose()
        raise StartError(f"Cannot open the database ({_reason(error)}).") from error
    return engine


@contextlib.contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Commits on the way out, and rolls back on any exception. The database's own failures become refusals."""
    try:
        with engine.begin() as connection:
            yield connection
    except SQLAlchemyError as error:
        logger.warning("The database failed: %s", _reason(error))
        raise Unavailable(f"The server cannot use its database ({_reason(error)}), so nothing was changed.") from None


def _reason(error: SQLAlchemyError) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def _engine(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StartError("--database-url is not a database URL.") from None
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise StartError("--database-url must name an SQLite file.")
    engine = create_engine(url, connect_args={"timeout": LOCK_SECONDS}, hide_parameters=True)
    event.listen(engine, "connect", _tune_sqlite)
    return engine


def _tune_sqlite(connection: Any, _record: Any) -> None:
    # FULL syncs the write-ahead log at each commit, so an answered command survives a power cut too.
    connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with engine.connect() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        if current and current not in known:
            raise StartError("This database was written by a newer Healthweb: upgrade, or choose another with --data.")
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if current != known[0]:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.commit()
