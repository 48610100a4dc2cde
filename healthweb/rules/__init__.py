"""The games. Each folder here is one rule set, found by its `RULES`; nothing else lists them."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from healthweb.engine.errors import Invalid
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.words import listed, quoted


@cache
def rule_sets() -> dict[str, RuleSet[Any, Any]]:
    folders = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    found = [importlib.import_module(f"{__name__}.{folder}").RULES for folder in folders]
    return {rules.name: rules for rules in sorted(found, key=lambda rules: (rules.place, rules.name))}


@cache
def rule_set(name: str) -> RuleSet[Any, Any]:
    if name not in rule_sets():
        raise Invalid(f"There is no rule set {quoted(name)}. Choose {listed(rule_sets(), 'or')}.", "system")
    return rule_sets()[name]
