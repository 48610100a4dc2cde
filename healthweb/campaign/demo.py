"""The demo: each rule set's own characters, caught mid-fight."""

from collections.abc import Iterator
from random import Random
from typing import Any

from healthweb.campaign.access import GM
from healthweb.campaign.dispatch import act
from healthweb.campaign.log import Change, Entry
from healthweb.campaign.state import Campaign, Settings
from healthweb.rules import rule_sets


def demo(dice: Random) -> tuple[Campaign, list[tuple[Entry, Change]]]:
    """The campaign, and its log."""
    campaign, log = Campaign(Settings(name="The Drowned Library", system=next(iter(rule_sets())))), []
    for command in _commands():
        step = act(campaign, GM, command, dice)
        campaign = step.campaign
        log += step.written
    return campaign, log


def _commands() -> Iterator[dict[str, Any]]:
    cast = [(rules.name, demo) for rules in rule_sets().values() for demo in rules.demo]
    cast.sort(key=lambda member: member[1].npc)
    for game, demo in cast:
        yield {"action": "add_character", "name": demo.name, "system": game, "sheet": demo.sheet, "npc": demo.npc}
    yield {"action": "add_character", "name": "Ambusher", "npc": True, "visibility": "hidden"}
    yield {"action": "start_encounter", "order": [demo.name for _, demo in cast]}
    for _, demo in reversed(cast):
        for command in demo.commands:
            yield {"character": demo.name, **command}
