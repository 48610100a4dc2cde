"""House rules. Each belongs to one game, and a campaign stores those chosen for all its games in one mapping."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from pydantic import create_model

from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.values import Frozen
from healthweb.rules import rule_sets
from healthweb.rules.house_keys import house_rule_key


@cache
def every_house_rule() -> type[Frozen]:
    """One model of all the games' house rules, by key."""
    fields: dict[str, Any] = {
        house_rule_key(rules, name): (info.annotation, info)
        for rules in rule_sets().values()
        for name, info in rules.house.model_fields.items()
    }
    return create_model("HouseRules", __base__=Frozen, **fields)


def suggested_house_rules(system: str) -> dict[str, bool | int]:
    """What a game would have a new campaign start with, by key."""
    rules = Catalogue().named(system)
    return {house_rule_key(rules, name): value for name, value in rules.suggested_house.items()}


def house_for(rules: RuleSet[Any, Any], chosen: Mapping[str, bool | int]) -> Any:
    """One game's own house rules, from all that a campaign has chosen."""
    if not rules.house.__pydantic_fields__:
        return rules.house()  # uncached, or the cache would keep every game that is data alive
    return _house(rules, tuple(chosen.items()))


@lru_cache(maxsize=256)
def _house(rules: RuleSet[Any, Any], chosen: tuple[tuple[str, bool | int], ...]) -> Frozen:
    names = {house_rule_key(rules, name): name for name in rules.house.model_fields}
    return rules.house(**{names[key]: value for key, value in chosen if key in names})
