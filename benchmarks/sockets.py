"""Phones, against the floor."""

import asyncio
import random
import time
import uuid
from collections.abc import AsyncIterator

from benchmarks import stage
from benchmarks.clients import FloorPage, Page, last
from benchmarks.stage import Phones, Timings, commands, floor, healthweb, joined, live_game, watchers

ENVELOPE = 40
"""Bytes of the floor's message that are not its padding."""
PONG = b"\x81\x81\0\0\0\x003"


async def _sizes(phones: list[Page]) -> tuple[int, int]:
    """What a phone is sent when it joins, and for someone else's command."""
    snapshot = phones[-1].received
    await phones[0].prepare()
    await stage.one_command(phones[0], phones)
    return snapshot - ENVELOPE, phones[-1].received - snapshot - ENVELOPE


def _floor_pages(url: str, phones: list[Page], sizes: tuple[int, int]) -> list[FloorPage]:
    return [FloorPage(url, phone.character, *sizes) for phone in phones]


async def latency() -> AsyncIterator[str]:
    for many, times in ((8, 200), (300, 60), (1000, 30)):
        with healthweb() as server:
            game, phones = live_game(server, many)
            async with joined([*watchers(game), *phones]):
                sizes = await _sizes(phones)
                ours = await commands(phones, times, 0.01 + many / 5000)
                dropped = sum(phone.dropped for phone in phones)
        with floor() as url:
            async with joined(pages := _floor_pages(url, phones, sizes)):
                bare = await commands(pages, times, 0.01 + many / 5000)
        yield f"To the last of {many} phones: {ours}. Floor: {bare}. So {ours.against(bare)}; {dropped} dropped."


async def _join_at_once(phones: Phones) -> float:
    start = time.perf_counter()
    await asyncio.gather(*(phone.join() for phone in phones))
    return time.perf_counter() - start


async def _act_at_once(phones: Phones) -> float:
    await asyncio.gather(*(phone.prepare() for phone in phones))
    await asyncio.sleep(0.5)
    arrivals = [phone.expect('"c-', len(phones)) for phone in phones]
    start = time.perf_counter()
    await asyncio.gather(*(phone.act() for phone in phones))
    return await last(arrivals) - start


async def bursts() -> AsyncIterator[str]:
    with healthweb() as server:
        game, phones = live_game(server, 300)
        async with joined(watchers(game)):
            joining = await _join_at_once(phones)
            sizes = await _sizes(phones)
            acting = await _act_at_once(phones)
            spent = sum(
                (shown["facts"]["level"] == "Bruised") == phone.hurt
                for shown, phone in zip(game.view()["characters"], phones, strict=True)
            )
            await asyncio.gather(*(phone.close() for phone in phones))
    with floor() as url:
        pages = _floor_pages(url, phones, sizes)
        bare_joining, bare_acting = await _join_at_once(pages), await _act_at_once(pages)
        await asyncio.gather(*(page.close() for page in pages))
    yield f"300 phones joining at once: {joining:.2f} s. Floor: {bare_joining:.2f} s. So {joining / bare_joining:.2f}×."
    yield f"300 acting at once: {acting:.2f} s. Floor: {bare_acting:.2f} s. So {acting / bare_acting:.2f}×."
    yield f"Of those 300 commands, {spent} were applied."


async def _play(phones: list[Page], rng: random.Random, seconds: float, mean_pause: float) -> list[float]:
    took, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        actor = rng.choice(phones)
        await asyncio.sleep(rng.uniform(0, mean_pause))
        await actor.prepare()
        await asyncio.sleep(rng.uniform(0, mean_pause))
        took.append(await stage.one_command(actor, phones))
    return took


async def tables() -> AsyncIterator[str]:
    """Each table fills in a form and applies it every 3 seconds on average: a fast fight."""
    with healthweb() as server:
        games = [live_game(server, 6) for _ in range(100)]
        async with joined([*watchers(games[0][0]), *games[0][1]]):
            alone = Timings(await _play(games[0][1], random.Random(0), 30, 0.3))
        async with joined([page for game, phones in games for page in (*watchers(game), *phones)]):
            played = await asyncio.gather(
                *(_play(phones, random.Random(seed), 30, 3) for seed, (_, phones) in enumerate(games))
            )
    together = Timings([seconds for table in played for seconds in table])
    yield f"100 tables of 6: {together}. One table: {alone}. So {together.against(alone)}."


async def memory() -> AsyncIterator[str]:
    """In each round 30 phones reconnect, 10 of them as new tabs, and 3 players act."""
    rng, readings = random.Random(0), []
    with healthweb() as server:
        game, phones = live_game(server, 300)
        async with joined([*watchers(game), *phones]):
            readings.append(stage.megabytes(server))
            for round_ in range(1, 81):
                leaving = rng.sample(phones, 30)
                await asyncio.gather(*(phone.close() for phone in leaving))
                for phone in leaving[:10]:
                    phone.token = str(uuid.uuid4())
                await asyncio.gather(*(phone.join() for phone in leaving))
                for actor in leaving[:3]:
                    await actor.prepare()
                    await stage.one_command(actor, phones)
                if round_ % 20 == 0:
                    readings.append(stage.megabytes(server))
    said = ", ".join(f"{reading:.0f}" for reading in readings)
    yield f"Server memory with 300 phones, at the start and after each 600 reconnects and 60 commands: {said} MB."


async def _pile_up(*, freeze: bool) -> tuple[Timings, float]:
    """After 300 commands that each change 291 cards: the time to the phones that read, and the server's memory."""
    with healthweb() as server:
        game, phones = live_game(server, 300, seats=9)
        crowd = [f"Vampire {number}" for number in range(10, 301)]
        async with joined(phones):
            line = phones[0].socket.transport
            if freeze:
                line.pause_reading()
            for number in range(1, 301):
                game.do("damage" if number % 2 else "heal", characters=crowd, kind="lethal", amount=3)
                if freeze and not line.is_closing():
                    line.write(PONG)  # so that only what piles up for it can get it dropped
                await asyncio.sleep(0.01)
            return await commands(phones[1:], 100, 0.01), stage.megabytes(server)


async def frozen_phone() -> AsyncIterator[str]:
    for freeze, words in ((False, "all phones reading"), (True, "one phone frozen")):
        took, megabytes = await _pile_up(freeze=freeze)
        yield f"With {words}: {took} to the other 8, and {megabytes:.0f} MB."
