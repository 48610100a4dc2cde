"""What was understood of a character, a foe or a fight, for a person to check."""

from collections.abc import Iterator
from typing import Any

from healthweb.campaign.state import Campaign, Character, Foe, Prepared
from healthweb.engine.direction import isolated, isolated_within
from healthweb.engine.fields import specs
from healthweb.engine.ruleset import RuleSet
from healthweb.engine.typed import columns, to_text
from healthweb.rosters import cast_columns

SEEN = {"full": "Visibility: full", "vague": "Visibility: vague, only a word", "hidden": "Visibility: hidden"}
LONGEST_OWN_NOTES = 200


def describe(owner: Character | Foe, rules: RuleSet[Any, Any]) -> str:
    """Its game, who plays and sees it, its sheet's main amounts and whatever is not the default, and its notes."""
    parts = [rules.title]
    if isinstance(owner, Foe):
        written, usual_side = rules.sheet.new(owner.sheet).written(), "foe"
    else:
        written, usual_side = owner.sheet.written(), owner.but(chosen_side=None).side
        if owner.npc:
            parts.append("non-player")
    parts.append(SEEN[owner.visibility])
    for field, text in cast_columns.cells(owner, rules).items():
        if text and (field, text) not in (("side", usual_side), ("off_stage", "no")):
            parts.append(f"{field.replace('_', ' ').capitalize()}: {text}")
    for column in columns(rules.sheet):
        text, default = column.text(written), to_text(column.spec, column.spec.default)
        is_amount = column.spec.kind == "amount"
        if text != default or (is_amount and text != "0" and not column.section):
            parts.append(f"{column.label} {text}" if is_amount else f"{column.label}: {text}")
    if isinstance(owner, Character):
        parts += _carried(owner)
    lines = [isolated_within(" · ".join(parts))]
    if owner.notes:  # in full, since a secret may be anywhere in them
        lines.append(f"The player reads: {isolated_within(isolated(owner.notes))}")
    if owner.gm_notes:
        more = "…" if len(owner.gm_notes) > LONGEST_OWN_NOTES else ""
        lines.append(f"Only you read: {isolated_within(isolated(owner.gm_notes[:LONGEST_OWN_NOTES]))}{more}")
    return "\n".join(lines)


def _carried(character: Character) -> Iterator[str]:
    """The switches and words among the rules' own fields, then conditions and scars."""
    sheet = character.sheet
    told = {"off_stage", *(spec.name for spec in specs(type(sheet)))}
    for name, value in sheet.model_dump(exclude_defaults=True, exclude=told).items():
        if isinstance(value, bool | str):
            text = ("yes" if value else "no") if isinstance(value, bool) else value
            yield f"{name.replace('_', ' ').capitalize()}: {text}"
    for heading, names in (
        ("Conditions", [condition.name for condition in sheet.conditions]),
        ("Scars", [scar.text for scar in character.scars]),
    ):
        if names:
            yield f"{heading}: {', '.join(names)}"


def describe_fight(fight: Prepared, campaign: Campaign) -> str:
    foes = [
        f"{group.count} × {isolated(group.foe)}{', hidden' if group.visibility == 'hidden' else ''}"
        for group in fight.foes
    ]
    return isolated_within(" · ".join([*foes, *(campaign.characters[key].name for key in fight.characters)]))
