"""The demo: each rule set's own characters, caught mid-fight."""

from collections.abc import Iterator
from typing import Any

from healthweb.rules import systems


def demo_campaign() -> dict[str, Any]:
    return {"name": "The Drowned Library", "system": next(iter(systems()))}


def demo_commands() -> Iterator[dict[str, Any]]:
    cast = [(rules.name, demo) for rules in systems().values() for demo in rules.demo]
    cast.sort(key=lambda member: member[1].npc)
    for game, demo in cast:
        yield {"action": "add_character", "name": demo.name, "system": game, "sheet": demo.sheet, "npc": demo.npc}
    yield {"action": "add_character", "name": "Ambusher", "npc": True, "visibility": "hidden"}
    yield {"action": "start_encounter", "order": [demo.name for _, demo in cast]}
    for _, demo in reversed(cast):
        for command in demo.commands:
            yield {"character": demo.name, **command}
