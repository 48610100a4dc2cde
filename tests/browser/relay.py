"""A network that can be made slow or made to fail, on loopback, between some pages and a test server."""

import asyncio
import contextlib
import threading
from collections import deque
from collections.abc import Coroutine
from typing import Any, Literal, Self

from tests.server import Server

Fault = Literal["", "cut", "everything", "answers"]


class Relay:
    """As with a phone that leaves the Wi-Fi, the server is never told of a connection that the relay breaks."""

    def __init__(self, server: Server, delay: float = 0) -> None:
        """`delay` is in seconds, each way."""
        self._server, self._delay = server, delay
        self._fault: Fault = ""
        self._pages: list[asyncio.StreamWriter] = []
        self._upstream: list[asyncio.StreamWriter] = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        self._listener = self._await(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_: object) -> None:
        self._await(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def to(self, url: str) -> str:
        """The same page of the server, through the relay."""
        return url.replace(self._server.url, self.url, 1)

    def cut(self) -> None:
        """Break every connection, and each new one."""
        self._await(self._hang_up("cut"))

    def swallow_everything(self) -> None:
        """Connections stay open, and nothing passes."""
        self._fault = "everything"

    def swallow_answers(self) -> None:
        """The server hears the pages, and they hear nothing."""
        self._fault = "answers"

    def mend(self) -> None:
        """New connections work. The old ones are broken off, since they have lost bytes."""
        self._await(self._hang_up(""))

    def _await(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _hang_up(self, fault: Fault) -> None:
        self._fault = fault
        while self._pages:
            self._pages.pop().transport.abort()

    async def _close(self) -> None:
        self._listener.close()
        await self._hang_up("cut")
        while carrying := asyncio.all_tasks() - {asyncio.current_task()}:
            for writer in self._upstream:
                writer.transport.abort()
            await asyncio.wait(carrying, timeout=0.1)

    async def _carry(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        self._pages.append(to_page)
        with contextlib.closing(to_page), contextlib.suppress(OSError):
            if self._fault != "cut":
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
                self._upstream.append(to_server)
                await asyncio.gather(
                    self._pass_on(from_page, to_server, to_page, lost_under=("everything",)),
                    self._pass_on(from_server, to_page, to_page, lost_under=("everything", "answers")),
                )

    async def _pass_on(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        page: asyncio.StreamWriter,
        lost_under: tuple[Fault, ...],
    ) -> None:
        def passes() -> bool:
            return page in self._pages and self._fault not in lost_under

        def deliver() -> None:
            data = on_the_way.popleft()
            if passes() and not writer.is_closing():
                writer.write(data)

        on_the_way: deque[bytes] = deque()  # timers that fall due together may run in any order
        with contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                on_the_way.append(data)
                if self._delay:
                    self._loop.call_later(self._delay, deliver)
                else:
                    deliver()
        while on_the_way:
            await asyncio.sleep(self._delay)
        if passes():
            writer.close()
