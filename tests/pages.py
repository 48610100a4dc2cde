"""Pages with no socket and no browser, on a real hub in this process. The test says when what they are sent arrives."""

import asyncio
import contextlib
import json
from types import SimpleNamespace
from unittest import mock
from uuid import uuid4

from healthweb.service import campaigns, commands, seats
from healthweb.service.campaign_service import CampaignService
from healthweb.service.keys import Caller
from healthweb.settings import Settings
from healthweb.store.database import open_database
from healthweb.ui.live.difference import difference
from healthweb.ui.live.hub import Hub
from healthweb.ui.live.store import delta_frame
from healthweb.ui.states import guard
from healthweb.ui.states.joining import Joining


class Page:
    """It is its own connection, its own socket, and the state that its handlers are given."""

    def __init__(self, game):
        self.game, self.hub, self.connection = game, game.hub, self
        self.router = SimpleNamespace(session=SimpleNamespace(client_ip="127.0.0.1"))
        self.id, self.is_open, self.is_slow = uuid4().hex, True, False
        self.store, self.in_flight = {}, []

    def send(self, frame):
        self.in_flight += json.loads(frame.partition(",")[2])[1]["delta"].values()
        if not self.is_slow:
            self.receive()

    def show(self, model):
        self.send(delta_frame(difference(None, model)))

    def receive(self):
        while self.in_flight:
            self.store |= self.in_flight.pop(0)

    async def call(self, handler, **arguments):
        with mock.patch.object(guard, "socket_of", lambda page: page):
            result = await handler.fn(self, **arguments)
        await self.game.settle()
        return result

    @property
    def panel(self):
        return self.store.get("panel") or {}

    @property
    def notice(self):
        return (self.store.get("notice") or {}).get("text", "")


class Game:
    def __init__(self, engine, made):
        self.service = CampaignService(engine, rate_limits=False)
        self.hub = Hub(self.service, lambda: ["http://192.168.1.5:3000"])
        self.gm = Caller(made["code"], made["gm_key"])

    @property
    def saved(self):
        return self.service.saved(self.gm.code)

    def id_of(self, name):
        return self.saved.campaign.names[name.casefold()]

    async def settle(self):
        """Until every page has been sent all that it is owed."""
        channel = self.hub.channels.get(self.gm.code)
        while channel and not channel.is_idle:
            await asyncio.sleep(0)

    async def do(self, action, /, **fields):
        answer = await self.service.run(self.gm, lambda unit: commands.command(unit, {"action": action, **fields}))
        await self.settle()
        return answer

    async def view(self):
        return await self.service.run(self.gm, commands.view)

    async def facts(self, name):
        return next(character["facts"] for character in (await self.view())["characters"] if character["name"] == name)

    async def open(self, kind, key=""):
        page = Page(self)
        await page.call(Joining.join, hello={"page": kind, "code": self.gm.code, "key": key})
        return page

    async def console(self):
        return await self.open("gm", self.gm.key)

    async def phone(self, name):
        seat = await self.service.run(self.gm, lambda unit: seats.claim(unit, {"character": name}))
        return await self.open("play", seat["seat_key"])


@contextlib.asynccontextmanager
async def hosted_game(folder, table):
    """A `Table`'s campaign, stored and served."""
    engine = open_database(Settings(data=folder, database_url=None))
    log = [(entry, table.changes[number]) for number, entry in table.entries.items()]
    game = Game(engine, campaigns.insert_campaign(engine, table.campaign, log))
    await game.view()
    try:
        yield game
    finally:
        for channel in game.hub.channels.values():
            channel.close()
        engine.dispose()
