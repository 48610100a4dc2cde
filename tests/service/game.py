"""A campaign played straight through the service, on a real database, under a wall clock that the test moves."""

from healthweb.service import campaigns, commands
from healthweb.service.campaign_service import CampaignService
from healthweb.service.keys import Caller
from healthweb.service.ticker import Ticker


class Game:
    def __init__(self, engine, system="mage"):
        self.engine, self.now = engine, 1_800_000_000.25
        made = campaigns.begin(engine, {"name": "Test", "system": system})
        self.gm = Caller(made["code"], made["gm_key"])
        self.restart()

    def another_server(self):
        return CampaignService(self.engine, clock=lambda: self.now)

    def restart(self):
        """As a new process would start: knowing nothing but the database."""
        self.service = self.another_server()
        self.ticker = Ticker(self.service)

    async def wait(self, seconds):
        """Real time goes by, with the server awake."""
        for _ in range(seconds // 5):
            self.now += 5
            await self.ticker.round()

    async def do(self, action, /, on=None, **fields):
        return await (on or self.service).run(
            self.gm, lambda unit: commands.command(unit, {"action": action, **fields})
        )

    async def view(self, on=None):
        return await (on or self.service).run(self.gm, commands.view)

    async def facts(self, name="a"):
        return next(character["facts"] for character in (await self.view())["characters"] if character["name"] == name)
