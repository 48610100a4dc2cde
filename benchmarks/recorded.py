"""Campaigns that are played in memory and then stored, and what a job on one costs another table."""

import asyncio
import contextlib
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import httpx

from benchmarks import stage
from benchmarks.stage import healthweb
from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import act
from healthweb.campaign.state import Campaign, Settings
from healthweb.service.campaigns import insert_packed
from healthweb.settings import Settings as ServerSettings
from healthweb.store.database import open_database
from healthweb.store.packing import pack_entry
from tests import client
from tests.server import Server


class Recording:
    def __init__(self, system: str) -> None:
        self.campaign, self._dice, self._log = Campaign(Settings(name="Recorded", system=system)), Random(0), []

    def play(self, action: str, **fields: object) -> None:
        step = act(self.campaign, GM, {"action": action, **fields}, self._dice)
        self.campaign = step.campaign
        self._log.extend(pack_entry(*logged) for logged in step.written)

    @contextlib.contextmanager
    def served(self) -> Iterator[client.Campaign]:
        with tempfile.TemporaryDirectory() as folder:
            engine = open_database(ServerSettings(data=Path(folder), database_url=None))
            keys = insert_packed(engine, self.campaign, self._log, {})
            engine.dispose()
            with healthweb(Path(folder)) as server:
                game = client.Campaign(server)
                game.code, game.key = keys["code"], keys["gm_key"]
                yield game


async def meanwhile(server: Server, *jobs: Callable[[], httpx.Response]) -> tuple[list[httpx.Response], str]:
    """Do the jobs at once, while another table gives a command every 50 ms. Returns their answers, and the cost."""
    other, waits, memory = client.Campaign(server), [], []
    other.add("Ilse")
    start, processor = time.perf_counter(), stage.processor_seconds(server)
    working = asyncio.gather(*map(asyncio.to_thread, jobs))
    while not working.done():
        asked = time.perf_counter()
        other.do("set_rest", character="Ilse", resting=len(waits) % 2 == 1)
        waits.append(time.perf_counter() - asked)
        memory.append(stage.megabytes(server))
        await asyncio.sleep(0.05)
    cost = (
        f"{time.perf_counter() - start:.1f} s, {stage.processor_seconds(server) - processor:.1f} s of CPU, "
        f"{max(memory):.0f} MB at most; another table's worst wait {max(waits):.2f} s"
    )
    return [answer.raise_for_status() for answer in working.result()], cost
