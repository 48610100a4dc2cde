"""PostgreSQL: one database for several servers, which tell each other of what they commit."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import URL, Connection, Engine, event, func, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlmodel import create_engine

from healthweb.settings import StartError
from healthweb.store import schema

CHANNEL = "healthweb"
MIGRATION_LOCK = 0x4845414C
# Keepalives find a database that went away without closing its connections.
CONNECTING = {"connect_timeout": 4, "keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 2}
# A server that freezes mid-command must not hold its campaign's row, or keep the others waiting, for long.
# PgBouncer refuses these as start-up options. Any that the URL's own `options` gives is left as it is.
SET_TIMEOUTS = """
    SELECT set_config(name, wanted, false)
    FROM (VALUES ('lock_timeout', '3s'), ('idle_in_transaction_session_timeout', '60s')) AS ours (name, wanted)
    JOIN pg_settings USING (name) WHERE source <> 'client'
"""


def open_server(url: URL) -> Engine:
    try:
        engine = _engine(url)
    except ImportError:
        raise StartError("PostgreSQL needs Healthweb's “postgres” extra: see docs/hosting.md.") from None
    try:
        with _transaction_without_timeouts(engine) as connection:
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))  # servers may start together
            if not schema.check_known(schema.revision_of(connection)):
                schema.upgrade(connection)
    except DBAPIError as error:
        engine.dispose()
        raise StartError(f"Cannot open the database ({str(error.orig).splitlines()[0]}).") from error
    return engine


def _engine(url: URL) -> Engine:
    from healthweb.store.postgres_watch import Connector

    connector = Connector()
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"), connect_args=CONNECTING, pool_pre_ping=True, hide_parameters=True
    )

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, arguments: Any, options: Any) -> Any:
        return connector.connect(*arguments, **options)

    @event.listens_for(engine, "connect")
    def set_timeouts(connection: Any, _record: Any) -> None:
        connection.execute(SET_TIMEOUTS)
        connection.commit()

    return engine


@contextlib.contextmanager
def _transaction_without_timeouts(engine: Engine) -> Iterator[Connection]:
    """On a connection that never returns to the pool."""
    with engine.begin() as connection:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
        driver: Any = connection.connection.driver_connection
        driver.wait_forever = True
        connection.detach()
        yield connection


def announce(connection: Connection, code: str, revision: int) -> None:
    """Delivered when the transaction commits. On SQLite there is nobody to tell."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_notify(CHANNEL, f"{code} {revision}")))


def listen(engine: Engine, on_commit: Callable[[str, int], None], stopped: threading.Event) -> None:
    """Blocks until `stopped`. What is missed while the database is away, the ticker finds by comparing revisions."""
    import psycopg

    while not stopped.is_set():
        with contextlib.suppress(psycopg.Error, SQLAlchemyError):
            pooled = engine.raw_connection()
            connection: Any = pooled.driver_connection
            pooled.detach()
            with contextlib.closing(connection):
                connection.autocommit = True
                connection.execute(f"LISTEN {CHANNEL}")
                while not stopped.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        code, _, revision = notice.payload.partition(" ")
                        if revision.isdecimal():
                            on_commit(code, int(revision))
        stopped.wait(1)
