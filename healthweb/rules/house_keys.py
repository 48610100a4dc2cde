"""What each game's house rules are called outside that game, so that two games cannot collide."""

from functools import cache
from typing import Any

from healthweb.engine.ruleset import RuleSet
from healthweb.rules import rule_sets

RELEASED = {
    "mage": ("lethal_overflow_kills", "cinematic_damage", "no_horror", "no_patching_up"),
    "house-games": ("resurrection", "wounds_hinder_treatment"),
    "kleptonomicon": ("full_damage_at_zero", "true_damage_stops", "beats_kept", "beats_borrowed"),
    "scale": ("scale_bonus_needs_three",),
    "masquerade": ("early_penalties", "halve_bashing", "defender_wins_equal"),
}
"""Bare names that stored campaigns and API clients already use, so that no other game may take them."""


def house_rule_key(rules: RuleSet[Any, Any], name: str) -> str:
    """What the API and a stored campaign call a house rule: its name, or "GAME.name" if another game had that first."""
    return name if _owners().get(name, rules.name) == rules.name else f"{rules.name}.{name}"


@cache
def _owners() -> dict[str, str]:
    """The game that each bare name means."""
    owners = {name: game for game, names in RELEASED.items() for name in names}
    for rules in rule_sets().values():
        for name in rules.house.model_fields:
            owners.setdefault(name, rules.name)
    return owners
