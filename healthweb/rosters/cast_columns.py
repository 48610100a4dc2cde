"""The columns for side, alias, tags, off stage, initiative and attacks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from healthweb.campaign.cast import check_attacks, harming_actions
from healthweb.campaign.commands.roster import AddCharacter
from healthweb.campaign.state import Character, Foe
from healthweb.engine.amounts import Sum
from healthweb.engine.fields import specs
from healthweb.engine.parsing import parse
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import from_text, to_text, whole_number
from healthweb.engine.typed_attacks import attacks_from_text, attacks_to_text
from healthweb.rosters.headers import CAST, key

CAUTIONS = {
    "alias": "became the only name that players see for them. Leave the column out if it means something else.",
    "attacks": "became saved attacks, where a bare number is the amount of harm. Check them.",
}
"""For the columns of someone's own spreadsheet that may have meant something else."""

_SPECS = {spec.name: spec for spec in specs(AddCharacter)}


def are_ours(keys: Sequence[str]) -> bool:
    """Whether a header has all those that every export has."""
    return all(key(field) in keys for field in CAST if field != "off_stage")


def read_cell(field: str, text: str, rules: RuleSet[Any, Any]) -> Any:
    """A value that `add_character` takes, or a refusal."""
    spec, harming = _SPECS[field], harming_actions(rules)
    if field == "initiative" and (number := whole_number(text)) is not None:
        text = with_modifier(rules.initiative, number)
    value = attacks_from_text(harming, text) if field == "attacks" else from_text(spec, text, spec.label)
    check_attacks(rules, parse(AddCharacter, {field: value}).attacks or ())
    return value


def with_modifier(roll: str, modifier: int) -> str:
    """In place of any that the roll has."""
    return str(replace(Sum.read(roll), modifier=modifier))


def cells(owner: Character | Foe, rules: RuleSet[Any, Any]) -> dict[str, str]:
    attacks = [attack.model_dump(mode="json") for attack in owner.attacks]
    written = {field: to_text(_SPECS[field], getattr(owner, field)) for field in CAST[:-1] if hasattr(owner, field)}
    return written | {"attacks": attacks_to_text(harming_actions(rules), attacks)}
