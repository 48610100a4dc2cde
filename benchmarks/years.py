"""What a long live game takes on disk, and what exporting and restoring it costs the other tables."""

import gzip
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import httpx

from benchmarks.recorded import Recording, meanwhile
from benchmarks.stage import healthweb
from tests import client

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


def _a_year(together: bool) -> Recording:
    year = Recording("masquerade")
    year.play("add_character", name="Vampire", count=VAMPIRES)
    cast = list(year.campaign.characters)
    for _ in range(365):
        year.play("advance", days=1)
        for group in [cast] if together else [[vampire] for vampire in cast]:
            year.play("feed", characters=group, amount=1)
    return year


async def _a_year_moved(together: bool) -> AsyncIterator[str]:
    with _a_year(together).served() as game:
        (answer,), cost = await meanwhile(game.server, lambda: game.call("GET", "/export.gz"))
        export = answer.content
        sizes = f"{len(export) / 1e6:.1f} MB, unpacking to {len(gzip.decompress(export)) / 1e6:.0f}"
        yield f"Its export is {sizes}: {cost}."
        yield f"Deleting it: {(await meanwhile(game.server, lambda: game.call('DELETE')))[1]}."
    with healthweb() as server:

        def restore() -> httpx.Response:
            return httpx.post(f"{server.url}/api/campaigns/restore", content=export, timeout=600, trust_env=False)

        yield f"Restoring it: {(await meanwhile(server, restore))[1]}."
        yield f"Six restores at once: {(await meanwhile(server, *[restore] * 6))[1]}."


async def a_year() -> AsyncIterator[str]:
    async for line in _a_year_moved(together=True):
        yield f"A year, fed together. {line}"


async def a_year_singly() -> AsyncIterator[str]:
    async for line in _a_year_moved(together=False):
        yield f"A year, fed one at a time. {line}"
