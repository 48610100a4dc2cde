"""The servers, and live games on them."""

import asyncio
import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.clients import FloorPage, Page, last
from tests.client import Campaign
from tests.server import Server, free_port

VAMPIRE = {"max_blood": 1000}
Phones = Sequence[Page] | Sequence[FloorPage]


@dataclass
class Timings:
    seconds: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    @property
    def p95(self) -> float:
        return statistics.quantiles(self.seconds, n=20)[-1]

    def __str__(self) -> str:
        return f"median {self.median * 1000:.1f} ms, p95 {self.p95 * 1000:.1f} ms"

    def against(self, other: "Timings") -> str:
        return f"{self.median / other.median:.2f}× and {self.p95 / other.p95:.2f}×"


@contextlib.contextmanager
def healthweb(data: Path | None = None) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as scratch, Server(data or Path(scratch), "--no-rate-limits") as server:
        yield server


@contextlib.contextmanager
def floor() -> Iterator[str]:
    port = free_port()
    with tempfile.TemporaryDirectory() as scratch:
        process = subprocess.Popen([sys.executable, "-m", "benchmarks.floor", str(port), scratch])
        try:
            while process.poll() is None and not psutil.Process(process.pid).net_connections():
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
            process.wait()


def megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 1e6


def processor_seconds(server: Server) -> float:
    return sum(psutil.Process(server.pid).cpu_times()[:2])


def live_game(server: Server, characters: int, seats: int | None = None) -> tuple[Campaign, list[Page]]:
    """Vampires, each of the first `seats` with a phone of their own, not yet connected."""
    game = Campaign(server, "masquerade")
    cast = game.do("add_character", name="Vampire", count=characters, sheet=VAMPIRE)["result"]["characters"]
    return game, [Page(server.url, "play", game.code, game.seat(vampire), vampire) for vampire in cast[:seats]]


def watchers(game: Campaign) -> list[Page]:
    return [Page(game.server.url, "gm", game.code, game.key), Page(game.server.url, "screen", game.code)]


@contextlib.asynccontextmanager
async def joined(pages: Sequence[Page | FloorPage], at_once: int = 50) -> AsyncIterator[None]:
    try:
        for first in range(0, len(pages), at_once):
            await asyncio.gather(*(page.join() for page in pages[first : first + at_once]))
        yield
    finally:
        await asyncio.gather(*(page.close() for page in pages if hasattr(page, "socket")))


async def one_command(actor: Page | FloorPage, audience: Phones) -> float:
    """From a player's tap on Apply until the last of the audience has the changed card."""
    arrivals = [page.expect(page.sign_of(actor)) for page in audience]
    start = time.perf_counter()
    await actor.act()
    return await last(arrivals) - start


async def commands(phones: Phones, many: int, pause: float = 0.05) -> Timings:
    """The players take turns, with the table quiet in between."""
    seconds = []
    for number in range(many + 5):
        actor = phones[number % len(phones)]
        await actor.prepare()
        await asyncio.sleep(pause)
        seconds.append(await one_command(actor, phones))
        await asyncio.sleep(pause)
    return Timings(seconds[5:])
