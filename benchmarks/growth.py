"""Whether one command costs more in a larger campaign, or an older one."""

import asyncio
import contextlib
import tempfile
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks import stage
from benchmarks.clients import last
from benchmarks.stage import VAMPIRE, Timings, healthweb, joined, live_game, watchers
from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import act
from healthweb.campaign.state import Campaign, Settings
from healthweb.service.campaigns import insert_campaign
from healthweb.settings import Settings as ServerSettings
from healthweb.store.database import open_database
from tests import client

HITS = 960


async def characters() -> AsyncIterator[str]:
    """Eight phones, a console and a screen watch both. They take turns, so that any drift falls on both."""
    with healthweb() as server:
        games = {many: live_game(server, many, seats=8) for many in (8, 300)}
        pages = {many: [*watchers(game), *phones] for many, (game, phones) in games.items()}
        cost, sent = dict.fromkeys(games, 0.0), dict.fromkeys(games, 0)
        async with joined([*pages[8], *pages[300]]):
            for _ in range(3):
                for many, (game, phones) in games.items():
                    cost[many] -= stage.processor_seconds(server)
                    sent[many] -= sum(page.received for page in pages[many])
                    for number in range(HITS // 3):
                        target = phones[number % 8].character
                        arrivals = [page.expect(f'"c-{target}"') for page in pages[many]]
                        game.do("heal" if number // 8 % 2 else "damage", character=target, kind="lethal", amount=3)
                        await last(arrivals)
                    await asyncio.sleep(0.1)
                    cost[many] += stage.processor_seconds(server)
                    sent[many] += sum(page.received for page in pages[many])
    each = {many: f"{cost[many] / HITS * 1000:.2f} ms and {sent[many] // HITS:,} bytes" for many in games}
    ratios = f"{cost[300] / cost[8]:.2f}× and {sent[300] / sent[8]:.2f}×"
    yield f"Server time and bytes for one hit: {each[300]} with 300 characters, {each[8]} with 8. So {ratios}."


def _with_a_log(data: Path, entries: int) -> dict[str, str]:
    campaign, dice = Campaign(Settings(name="Old", system="masquerade")), Random(0)
    step = act(campaign, GM, {"action": "add_character", "name": "Vampire", "sheet": VAMPIRE}, dice)
    ((entry, change),) = act(
        step.campaign, GM, {"action": "spend_blood", "character": "Vampire", "amount": 1}, dice
    ).written
    log = [*step.written, *((entry.but(id=number), change) for number in range(2, entries + 1))]
    with contextlib.ExitStack() as stack:
        engine = open_database(ServerSettings(data=data, database_url=None))
        stack.callback(engine.dispose)
        return insert_campaign(engine, replace(step.campaign, last_entry=entries), log)


def _by_turns(games: dict[int, client.Campaign], series: str) -> str:
    took: dict[int, list[float]] = {entries: [] for entries in games}
    for number in range(300):
        for entries, game in games.items():
            start = time.perf_counter()
            game.do("spend_blood", character="Vampire", amount=1, command_id=f"{series} {number}")
            took[entries].append(time.perf_counter() - start)
    old, new = Timings(took[100_000]), Timings(took[100])
    return f"{old}. After 100: {new}. So {old.against(new)}."


async def long_log() -> AsyncIterator[str]:
    """Each in a database, and a server, of its own. Through the API, with a command id."""
    with contextlib.ExitStack() as stack:
        games = {}
        for entries in (100, 100_000):
            data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            keys = _with_a_log(data, entries)
            games[entries] = game = client.Campaign(stack.enter_context(healthweb(data)))
            game.code, game.key = keys["code"], keys["gm_key"]
        await asyncio.sleep(5)  # for the backup that a server takes as it starts
        yield f"A command after 100,000 entries that are being indexed, as after a restore: {_by_turns(games, 'first')}"
        games[100_000].call("GET", "/recap").raise_for_status()  # which waits for the index
        yield f"A command after 100,000 entries: {_by_turns(games, 'second')}"


async def long_advance() -> AsyncIterator[str]:
    with healthweb() as server:
        game, _ = live_game(server, 200, seats=0)
        start = time.perf_counter()
        game.do("advance", years=10_000)
        yield f"10,000 years for 200 hungry vampires, through the API: {time.perf_counter() - start:.2f} s."
