"""PostgreSQL: one database for several servers, which tell each other of what they commit."""

import contextlib
import threading
from collections.abc import Callable
from typing import Any

from sqlalchemy import URL, Connection, Engine, func, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlmodel import create_engine

from healthweb.settings import StartError
from healthweb.store import schema

CHANNEL = "healthweb"
MIGRATION_LOCK = 0x4845414C
# Keepalives find a database that went away without closing its connections.
CONNECTING = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 2}
# A server that freezes mid-command must not hold its campaign's row, or keep the others waiting, for long.
OPTIONS = "-c lock_timeout=5s -c idle_in_transaction_session_timeout=60s"


def open_server(url: URL) -> Engine:
    arguments = CONNECTING | {"options": f"{OPTIONS} {url.query.get('options', '')}"}
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"), connect_args=arguments, pool_pre_ping=True, hide_parameters=True
        )
    except ImportError:
        raise StartError("PostgreSQL needs Healthweb's “postgres” extra: see docs/hosting.md.") from None
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))  # servers may start together
            if not schema.check_known(schema.revision_of(connection)):
                schema.upgrade(connection)
    except DBAPIError as error:
        engine.dispose()
        raise StartError(f"Cannot open the database ({str(error.orig).splitlines()[0]}).") from error
    return engine


def announce(connection: Connection, code: str, revision: int) -> None:
    """Delivered when the transaction commits. On SQLite there is nobody to tell."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_notify(CHANNEL, f"{code} {revision}")))


def listen(engine: Engine, heard: Callable[[str, int], None], stopped: threading.Event) -> None:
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
                            heard(code, int(revision))
        stopped.wait(1)
