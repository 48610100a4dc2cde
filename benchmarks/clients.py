"""Socket clients. The same light one reads from both servers, so that it weighs on both alike."""

import asyncio
import contextlib
import json
import re
import time
import uuid
from collections.abc import Iterable
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from tests.socket_page import ROOT, event_name

PATIENCE = 30


class Client:
    """Counts the times that a text arrives, without parsing any JSON."""

    socket: ClientConnection

    def __init__(self, url: str) -> None:
        self.url, self.token = url, str(uuid.uuid4())
        self.received = 0
        self.dropped = False
        self.awaited = ""
        """The last frame that was waited for."""
        self._wanted, self._missing = "", 0
        self._arrived: asyncio.Future[float] | None = None
        self._reading: asyncio.Task[None] | None = None

    async def open(self, auth: Any = None) -> None:
        address = f"{self.url.replace('http', 'ws')}/_event/?token={self.token}&EIO=4&transport=websocket"
        self.socket = await connect(address, proxy=None, ping_interval=None, max_size=None, open_timeout=PATIENCE)
        await self.socket.recv()
        self._reading = asyncio.create_task(self._read())
        await self.socket.send("40/_event," + json.dumps(auth or {}))

    async def close(self) -> None:
        if self._reading:
            self._reading.cancel()
        self.socket.transport.abort()

    def expect(self, text: str, times: int = 1) -> asyncio.Future[float]:
        """When it has come that many times."""
        self._wanted, self._missing = text, times
        self._arrived = asyncio.get_running_loop().create_future()
        return self._arrived

    async def emit(self, *event: Any) -> None:
        await self.socket.send("42/_event," + json.dumps(event))

    async def _read(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for frame in self.socket:
                if frame == "2":
                    await self.socket.send("3")
                else:
                    self.hear(str(frame))
        self.dropped = True

    def hear(self, frame: str) -> None:
        self.received += len(frame)
        if self._arrived and not self._arrived.done():
            self._missing -= frame.count(self._wanted)
            if self._missing <= 0:
                self.awaited = frame
                self._arrived.set_result(time.perf_counter())


async def last(arrivals: Iterable[asyncio.Future[float]]) -> float:
    return max(await asyncio.wait_for(asyncio.gather(*arrivals), PATIENCE))


class Page(Client):
    """Speaks to Healthweb as a browser does, from Reflex's handshake on."""

    def __init__(self, url: str, page: str, code: str, key: str = "", character: str = "") -> None:
        super().__init__(url)
        self.page, self.code, self.key, self.character = page, code, key, character
        self.hurt, self.version = False, 0

    def _event(self, name: str, /, **payload: Any) -> dict[str, Any]:
        path = f"/{self.page}/{self.code}"
        return {"name": name, "payload": payload, "router_data": {"pathname": path, "asPath": path}}

    async def call(self, handler: str, **payload: Any) -> None:
        await self.emit("event", self._event(event_name(handler), **payload))

    async def ask(self, handler: str, **payload: Any) -> None:
        """And wait for the answer."""
        answered = self.expect('"heard"')
        await self.call(handler, **payload)
        await last([answered])
        if found := re.search(r'"version":(\d+)', self.awaited):
            self.version = int(found[1])

    async def join(self) -> Self:
        greeted = self.expect("hw.hello()")
        await self.open({"event": self._event(f"{ROOT}.hydrate_and_load", vars={})})
        await last([greeted])
        await self.ask("Joining.join", hello={"page": self.page, "code": self.code, "key": self.key})
        return self

    async def prepare(self) -> None:
        """Fill in a form: a wound and its healing by turns, each of which changes the level that all phones show."""
        self.hurt = not self.hurt
        await self.ask("Acting.choose", action="damage" if self.hurt else "heal")
        await self.ask("Acting.tap", name="amount", value="3")

    def sign_of(self, actor: "Page | FloorPage") -> str:
        """What arrives with a command's effect. A player's own card comes apart from the party's."""
        return '"me"' if actor is self else f'"c-{actor.character}"'

    async def act(self) -> None:
        await self.call("Acting.apply", version=self.version)


class FloorPage(Client):
    """The same doings, for the floor, with messages of the sizes that Healthweb sent."""

    def __init__(self, url: str, character: str, snapshot: int, update: int) -> None:
        super().__init__(url)
        self.character, self._snapshot, self._update = character, snapshot, update

    async def join(self) -> Self:
        connected = self.expect('"sid"')
        await self.open()
        await last([connected])
        joined = self.expect('"me"')
        await self.emit("join", self._snapshot)
        await last([joined])
        return self

    async def prepare(self) -> None: ...

    def sign_of(self, actor: "Page | FloorPage") -> str:
        return f'"c-{actor.character}"'

    async def act(self) -> None:
        await self.emit("command", f"c-{self.character}", self._update)
