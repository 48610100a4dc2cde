"""Ways into an SQLite file: as the server does, and behind its back."""

import contextlib
import sqlite3

from healthweb.store.database import open_database
from tests.hosted import hosting


@contextlib.contextmanager
def serving(settings):
    engine = open_database(settings)
    try:
        with hosting(engine) as http:
            yield http
    finally:
        engine.dispose()


def connected(file):
    return contextlib.closing(sqlite3.connect(file, isolation_level=None))


def ask(file, query):
    with connected(file) as connection:
        return connection.execute(query).fetchall()
