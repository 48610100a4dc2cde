"""House rules: one flat set of names for the campaign, since its games can be mixed."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from pydantic import create_model

from healthweb.engine.ruleset import RuleSet
from healthweb.engine.values import Frozen
from healthweb.rules import rule_sets


@cache
def every_house_rule() -> type[Frozen]:
    fields: dict[str, Any] = {
        name: (info.annotation, info)
        for rules in rule_sets().values()
        for name, info in rules.house.model_fields.items()
    }
    return create_model("HouseRules", __base__=Frozen, **fields)


def house_for(rules: RuleSet[Any, Any], chosen: Mapping[str, bool | int]) -> Any:
    return _house(rules.house, tuple(chosen.items()))


@lru_cache(maxsize=256)
def _house(model: type[Frozen], chosen: tuple[tuple[str, bool | int], ...]) -> Frozen:
    return model(**{name: value for name, value in chosen if name in model.model_fields})
