"""Histories, recaps and searches in a long campaign."""

import time
from collections.abc import AsyncIterator
from functools import partial
from random import Random
from typing import Any

import httpx

from benchmarks.recorded import Recording, meanwhile
from benchmarks.stage import Timings
from tests import client

ENTRIES = 100_000
PARTY = ("Ilse", "Wren", "Dante", "Mara", "Osric", "Zoë")
WEAPONS = ("Knife", "Pistol", "Shotgun", "Claws", "Fire", "A fall", "Fists", "Sword")
READINGS = {
    "A history": "/characters/Ilse/history",
    "The recap": "/recap",
    "A search for a common word": "/log?search=pistol",
    "A search for a word in the oldest entries": "/log?search=harpoon",
    "A search for a name and a word that never meet": "/log?search=Ilse+takes+99",
    "One character's log": "/log?character=Mara",
}


def _a_long_story() -> Recording:
    """One chapter of fights, each hit with its own attacker, weapon, kind and amount, and an hour between fights."""
    story, choices = Recording("mage"), Random(0)
    for name in PARTY:
        story.play("add_character", name=name)
    story.play("add_character", name="Thug", count=14, npc=True)
    cast = list(story.campaign.characters)
    story.play("damage", character="Ilse", kind="bashing", amount=1, cause="Harpoon")
    while story.campaign.last_entry < ENTRIES:
        blows = [
            {"character": target, "kind": choices.choice(("bashing", "lethal")), "amount": choices.randint(1, 5)}
            for target in choices.sample(cast, 10)
        ]
        for blow in blows:
            story.play("damage", **blow, by=choices.choice(cast), cause=choices.choice(WEAPONS))
        for blow in blows:
            story.play("heal", **blow, by=choices.choice(PARTY))
        story.play("advance", hours=1)
    return story


def _read(game: client.Campaign, path: str, key: Any, took: list[float]) -> httpx.Response:
    start = time.perf_counter()
    answer = game.call("GET", path, key).raise_for_status()
    took.append(time.perf_counter() - start)
    return answer


async def chronicle() -> AsyncIterator[str]:
    with _a_long_story().served() as game:
        _, cost = await meanwhile(game.server, lambda: game.call("GET", "/recap", timeout=600))
        yield f"The first reading, which indexes {ENTRIES:,} entries: {cost}."
        for reading, path in READINGS.items():
            took: list[float] = []
            reads = [partial(_read, game, path, key, took) for key in (game.key, None) * 15]
            _, cost = await meanwhile(game.server, lambda reads=reads: [read() for read in reads][-1])
            yield f"{reading}: {Timings(took)}, worst {max(took) * 1000:.0f} ms. All 30: {cost}."
