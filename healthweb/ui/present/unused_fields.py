"""All games that are data take the same fields. A form leaves out those that would mean nothing in its game."""

from typing import Any

from healthweb.data_games.sheet import DataSheet
from healthweb.engine.fields import Spec
from healthweb.engine.ruleset import RuleSet


def _lacks_armor(sheet: type[DataSheet]) -> bool:
    return not any(track.armored for track in sheet.game.tracks)


def is_unused_on_sheet(rules: RuleSet[Any, Any], spec: Spec) -> bool:
    return issubclass(rules.sheet, DataSheet) and spec.name == "armor" and _lacks_armor(rules.sheet)


def is_unused_in_attack(rules: RuleSet[Any, Any], spec: Spec) -> bool:
    """Which injuries to `take` in a hit's place is for its target to choose."""
    if not issubclass(rules.sheet, DataSheet):
        return False
    if spec.name == "ignore_armor":
        return _lacks_armor(rules.sheet)
    return spec.name == "take" or (spec.name in ("track", "mark") and len(spec.choices) < 2)
