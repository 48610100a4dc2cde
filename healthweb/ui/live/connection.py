"""One browser's socket, for sending."""

import asyncio
import contextlib
from typing import Any
from uuid import uuid4

from starlette.types import Send

from healthweb.ui.live.difference import difference
from healthweb.ui.live.store import delta_frame

MOST_QUEUED = 256
"""A page this far behind has stopped reading. It is dropped, and catches up when it reconnects."""


class Connection:
    """Socket.IO's own `emit` starts a task for each recipient of each message. This only queues text made once."""

    def __init__(self, send: Send) -> None:
        self.id, self.is_open = uuid4().hex, True
        self._queue: asyncio.Queue[str] = asyncio.Queue()
        self._writer: asyncio.Task[None] | None = asyncio.create_task(self._write(send))

    def send(self, frame: str) -> None:
        if self._queue.qsize() >= MOST_QUEUED:
            self.close()
        elif self.is_open:
            self._queue.put_nowait(frame)

    def show(self, model: Any) -> None:
        """Send a part of a page's model that no channel keeps up to date."""
        self.send(delta_frame(difference(None, model)))

    def close(self) -> None:
        self.is_open, self._queue = False, asyncio.Queue()
        if self._writer:
            self._writer.cancel()
            self._writer = None  # a cancelled task keeps its frame, which would keep the whole socket

    async def _write(self, send: Send) -> None:
        with contextlib.suppress(OSError, RuntimeError):  # how ASGI servers say that the socket has closed
            while True:
                await send({"type": "websocket.send", "text": await self._queue.get()})
        self.is_open = False
