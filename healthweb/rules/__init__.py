"""The games. Each folder here is one rule set, found by its `RULES`; nothing else lists them."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.words import listed, quoted


@cache
def systems() -> dict[str, RuleSet[Any, Any]]:
    folders = (one.name for one in pkgutil.iter_modules(__path__) if one.ispkg)
    found = [importlib.import_module(f"{__name__}.{folder}").RULES for folder in folders]
    return {rules.name: rules for rules in sorted(found, key=lambda rules: (rules.place, rules.name))}


def system(name: str) -> RuleSet[Any, Any]:
    if name not in systems():
        raise Invalid(f"There is no rule set {quoted(name)}. Choose {listed(systems(), 'or')}.", "system")
    return systems()[name]
