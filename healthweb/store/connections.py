"""Connections to a SQLite file that do not go through SQLAlchemy, and what every connection that writes must set."""

import sqlite3
from pathlib import Path
from urllib.parse import quote

# FULL syncs at each commit, so an answered command survives a power cut. On macOS only fullfsync reaches the disk.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"


def read_only(path: Path) -> sqlite3.Connection:
    # With its slashes encoded, the server of a network share is not taken for a URI's host, which SQLite refuses.
    return sqlite3.connect(f"file:{quote(bytes(path.absolute()), safe='')}?mode=ro", uri=True)


def writable(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path)
    try:
        connection.executescript(DURABLE)
    except sqlite3.Error:
        connection.close()
        raise
    return connection
