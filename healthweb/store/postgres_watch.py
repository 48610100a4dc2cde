"""Gives up on a PostgreSQL that has frozen. Its kernel still acknowledges every packet, so no TCP timeout fires, and
its own timeouts are frozen with it: only the client can tell.

This module needs the optional driver, so it is imported late.
"""

import math
import time
from collections.abc import Generator
from typing import Any

import psycopg
from psycopg.waiting import Ready

SILENT_SECONDS = 4
"""Longer than `lock_timeout`, so that a wait for a row is not taken for a freeze."""
RETRY_SECONDS = 1


class WatchedConnection(psycopg.Connection[Any]):
    """Closes itself when the server has been silent for too long. SQLAlchemy then discards its whole pool."""

    wait_forever = False
    """Set for work that may rightly take any time."""
    connector: "Connector"

    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        return super().wait(gen if self.wait_forever else self._watched(gen), *arguments, **options)

    def _watched(self, operation: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes an operation when its socket is ready, and with nothing ready several times a second."""
        try:
            awaited = next(operation)
            while True:
                began = time.monotonic()
                ready = yield awaited
                while not ready:
                    if time.monotonic() > began + SILENT_SECONDS:
                        self.connector.note_silence(began)
                        self.close()
                        raise psycopg.OperationalError(f"no answer for {SILENT_SECONDS} seconds")
                    ready = yield operation.send(ready)
                if ready & Ready.R:
                    self.connector.note_answer()
                awaited = operation.send(ready)
        except StopIteration as finished:
            return finished.value


class Connector:
    """Just after a silence it refuses at once, or each command in a campaign's queue would wait one out in turn.

    An answer on any connection since that silence began shows that the server is there, and ends the refusals.
    """

    def __init__(self) -> None:
        self._silent_from = self._silent_until = self._answered_at = -math.inf

    def connect(self, *arguments: Any, **options: Any) -> WatchedConnection:
        began = time.monotonic()
        if self._answered_at < self._silent_from and began < self._silent_until + RETRY_SECONDS:
            raise psycopg.OperationalError("it was not answering a moment ago")
        try:
            connection = WatchedConnection.connect(*arguments, **options)
        except psycopg.errors.ConnectionTimeout:
            self.note_silence(began)
            raise
        connection.connector = self
        return connection

    def note_silence(self, began: float) -> None:
        self._silent_from, self._silent_until = max(began, self._silent_from), time.monotonic()

    def note_answer(self) -> None:
        self._answered_at = time.monotonic()
