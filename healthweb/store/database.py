"""Opening the database that the settings name, and using it."""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from healthweb.engine.errors import Unavailable
from healthweb.settings import Settings, StartError
from healthweb.store import failures, postgres, sqlite

FILE_NAME = "healthweb.sqlite"

logger = logging.getLogger(__name__)


def open_database(settings: Settings) -> Engine:
    """With its tables brought up to date."""
    file = sqlite_file(settings)
    return sqlite.open_file(_url(settings), file) if file else postgres.open_server(_url(settings))


def close_database(engine: Engine) -> None:
    """For a server that is stopping."""
    if engine.dialect.name == "sqlite":
        sqlite.close_file(engine)


def release_database(engine: Engine) -> None:
    """For a command that has finished, while a server may go on using the database."""
    engine.dispose()
    if engine.dialect.name == "sqlite":
        sqlite.live_file(engine).release()


def sqlite_file(settings: Settings) -> Path | None:
    url = _url(settings)
    if url.get_backend_name() != "sqlite":
        return None
    if not url.database or url.database.startswith((":memory:", "file:")):
        raise StartError("--database-url must name a file, so that campaigns outlast the server.")
    return Path(url.database)


def _url(settings: Settings) -> URL:
    with contextlib.suppress(ArgumentError, ValueError):
        url = make_url(settings.database_url or URL.create("sqlite", database=str(settings.data / FILE_NAME)))
        if url.get_backend_name() in ("sqlite", "postgresql", "postgres"):
            return url
    raise StartError("--database-url must be a URL that begins postgresql:// or sqlite:///.")


@contextlib.contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Commits on the way out, and rolls back on any exception. The database's own failures become refusals."""
    if engine.dialect.name == "sqlite":
        sqlite.live_file(engine).check()  # not by an event, since any on an engine slows every statement
    try:
        with engine.begin() as connection:
            yield connection
    except SQLAlchemyError as error:
        if engine.dialect.name == "sqlite":
            raise failures.sqlite_refusal(getattr(error, "orig", error)) from None
        reason = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
        logger.warning("The database failed: %s", reason)
        # PostgreSQL's reasons name hosts; and a connection lost during a commit leaves its outcome unknown.
        raise Unavailable("The server cannot use its database just now. Try again in a moment.") from None


@contextlib.contextmanager
def short_write(engine: Engine) -> Iterator[Connection]:
    """A `transaction` that first waits its turn among this process's others of its kind."""
    turn = sqlite.turn_to_write(engine) if engine.dialect.name == "sqlite" else contextlib.nullcontext()
    with turn, transaction(engine) as connection:
        yield connection
