"""A command whose dice have yet to be rolled, as it would go if they all fell the target's way."""

from collections.abc import Mapping
from typing import Any

from healthweb.engine.action import Action
from healthweb.engine.amounts import rolled_amount
from healthweb.engine.dice import MOST_DICE
from healthweb.engine.fields import specs


def luckiest(action: type[Action], fields: Mapping[str, Any], pools: Mapping[str, int | None]) -> dict[str, Any]:
    """`fields` are one target's, and known to be good. `pools` are the dice that their sheet gives for each roll."""
    lucky = dict(fields)
    for spec in specs(action):
        given = fields.get(spec.name)
        if spec.name == "amount" and action.about.harms and (dice := rolled_amount(given)):
            lucky["amount"] = min(max(dice.least, spec.least or 0), spec.most or dice.most)
        elif spec.kind == "roll" and given and "pool" in given:
            pool = min(given["pool"] or pools.get(spec.name) or 1, MOST_DICE)
            lucky[spec.name] = {name: part for name, part in given.items() if name != "pool"} | {"dice": [10] * pool}
    return lucky
