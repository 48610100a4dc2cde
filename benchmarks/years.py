"""What a long live game takes on disk, and what exporting and restoring it costs the other tables."""

import asyncio
import contextlib
import gzip
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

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

VAMPIRES = 300


async def one_hit() -> AsyncIterator[str]:
    with healthweb() as server:
        game = client.Campaign(server)
        game.add("Ilse")
        game.do("edit_character", character="Ilse", notes="n" * 9000, gm_notes="g" * 9000)
        before = len(game.call("GET", "/export").content)
        game.hit("Ilse", 3)
        yield f"One hit on a character with long notes: {len(game.call('GET', '/export').content) - before:,} bytes."


async def ninety_nights() -> AsyncIterator[str]:
    """Through the API. Feeding one at a time, each with a command id as from a phone, is the dearest way to play."""
    for together in (True, False):
        with tempfile.TemporaryDirectory() as folder:
            with healthweb(Path(folder)) as server:
                game = client.Campaign(server, "masquerade")
                cast = game.do("add_character", name="Vampire", count=VAMPIRES)["result"]["characters"]
                for night in range(90):
                    game.do("advance", days=1)
                    for group in [cast] if together else [[vampire] for vampire in cast]:
                        named: dict[str, Any] = {"characters": group} if together else {"character": group[0]}
                        game.do("feed", amount=1, command_id=f"{night} {group[0]}", **named)
            size = (Path(folder) / "healthweb.sqlite").stat().st_size
        yield f"90 nights, fed {'together' if together else 'one at a time'}: {size / 1e6:.1f} MB on disk."


@contextlib.contextmanager
def _a_year(together: bool) -> Iterator[client.Campaign]:
    campaign, dice, log = Campaign(Settings(name="A year", system="masquerade")), Random(0), []

    def play(action: str, **fields: object) -> None:
        nonlocal campaign
        step = act(campaign, GM, {"action": action, **fields}, dice)
        campaign = step.campaign
        log.extend(pack_entry(*logged) for logged in step.written)

    play("add_character", name="Vampire", count=VAMPIRES)
    cast = list(campaign.characters)
    for _ in range(365):
        play("advance", days=1)
        for group in [cast] if together else [[vampire] for vampire in cast]:
            play("feed", characters=group, amount=1)
    with tempfile.TemporaryDirectory() as folder:
        engine = open_database(ServerSettings(data=Path(folder), database_url=None))
        keys = insert_packed(engine, campaign, log, {})
        engine.dispose()
        with healthweb(Path(folder)) as server:
            game = client.Campaign(server)
            game.code, game.key = keys["code"], keys["gm_key"]
            yield game


async def _meanwhile(server: Server, *jobs: Callable[[], httpx.Response]) -> tuple[list[httpx.Response], str]:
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


async def _a_year_moved(together: bool) -> AsyncIterator[str]:
    with _a_year(together) as game:
        (answer,), cost = await _meanwhile(game.server, lambda: game.call("GET", "/export.gz"))
        export = answer.content
        sizes = f"{len(export) / 1e6:.1f} MB, unpacking to {len(gzip.decompress(export)) / 1e6:.0f}"
        yield f"Its export is {sizes}: {cost}."
        yield f"Deleting it: {(await _meanwhile(game.server, lambda: game.call('DELETE')))[1]}."
    with healthweb() as server:

        def restore() -> httpx.Response:
            return httpx.post(f"{server.url}/api/campaigns/restore", content=export, timeout=600, trust_env=False)

        yield f"Restoring it: {(await _meanwhile(server, restore))[1]}."
        yield f"Six restores at once: {(await _meanwhile(server, *[restore] * 6))[1]}."


async def a_year() -> AsyncIterator[str]:
    async for line in _a_year_moved(together=True):
        yield f"A year, fed together. {line}"


async def a_year_singly() -> AsyncIterator[str]:
    async for line in _a_year_moved(together=False):
        yield f"A year, fed one at a time. {line}"
