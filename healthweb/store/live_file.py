"""Notices when the SQLite file is deleted or replaced under a running server, which SQLite itself would not."""

import os
import threading
from pathlib import Path
from typing import Literal

from healthweb.engine.errors import Unavailable

MAGIC = b"SQLite format 3\0"
HEADER_BYTES = 20
IN_USE, AT_REST = b"\2\2", b"\1\1"
"""How the header ends: with a write-ahead log, or without, as in a backup or a file that a server has closed."""

Fate = Literal["deleted or moved", "replaced", "overwritten"]


class LiveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.closed = False
        self.loss_reported = False
        self.write_turn = threading.Lock()
        """See `sqlite.turn_to_write`."""
        self._last_stat = path.stat()
        self._overwritten = False
        self._descriptor: int | None = None
        """Stays open, since closing any descriptor of a file drops all the locks that SQLite holds on it."""
        self._lock = threading.Lock()

    def fate(self) -> Fate | None:
        """What has happened to the file, if anything. It costs one `stat`, unless the file has been written."""
        if self._overwritten:
            return "overwritten"
        try:
            now = self.path.stat()
        except OSError:
            return "deleted or moved"
        if not os.path.samestat(now, self._last_stat):
            return "replaced"
        if (now.st_mtime_ns, now.st_size) != (self._last_stat.st_mtime_ns, self._last_stat.st_size):
            if not self._header().endswith(IN_USE):
                self._overwritten = True
                return "overwritten"
            self._last_stat = now
        return None

    def check(self, *_: object) -> None:
        if self.closed:
            raise Unavailable("The server is stopping. Ask again once it is back.")
        if fate := self.fate():
            raise Unavailable(
                f"The server's database file was {fate} while in use, so nothing was changed. "
                "The server's terminal says what to do."
            )

    def release(self) -> None:
        with self._lock:
            if self._descriptor is not None:
                os.close(self._descriptor)
                self._descriptor = None

    def _header(self) -> bytes:
        with self._lock:
            if self._descriptor is None:
                self._descriptor = os.open(self.path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            os.lseek(self._descriptor, 0, os.SEEK_SET)
            return os.read(self._descriptor, HEADER_BYTES)


def header_of(path: Path) -> bytes:
    """Of a file that this process does not have open. Empty if there is no such file."""
    try:
        with path.open("rb") as file:
            return file.read(HEADER_BYTES)
    except FileNotFoundError:
        return b""


def log_of(database: Path) -> Path:
    return Path(f"{database}-wal")
