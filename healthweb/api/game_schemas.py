"""The OpenAPI schemas that depend on the games: actions, sheets, house rules, and the bodies that hold them."""

from typing import Any

from pydantic import TypeAdapter

from healthweb.campaign.commands.settings import NewCampaign
from healthweb.campaign.dispatch import CAMPAIGN_COMMANDS, CHARACTER_COMMANDS, LOG_COMMANDS
from healthweb.campaign.game_actions import Credit
from healthweb.campaign.house_rules import every_house_rule
from healthweb.campaign.state import MOST_CHARACTERS
from healthweb.data_games.catalogue import Catalogue
from healthweb.data_games.definition import MOST_GAMES, Definition
from healthweb.engine.action import Action
from healthweb.engine.amounts import DICE_SCHEMA, Pool
from healthweb.engine.fields import specs
from healthweb.engine.ruleset import RuleSet
from healthweb.service.seats import Claim
from healthweb.service.staff import NewStaff

Schema = dict[str, Any]

REF_PREFIX = "#/components/schemas/"
CHARACTER = {"type": "string", "minLength": 1, "description": "A character's id or name."}
CHARACTERS = {
    "type": "array",
    "items": {
        "anyOf": [CHARACTER, {"type": "object", "required": ["character"], "properties": {"character": CHARACTER}}]
    },
    "minItems": 1,
    "maxItems": MOST_CHARACTERS,
}
OWN_SHEET = {"type": "object", "description": "For a campaign's own game: `armor`, and `TRACK_size` for its tracks."}
COMMAND_ID = {"type": "string", "minLength": 1, "maxLength": 64}


def ref(name: str) -> Schema:
    return {"$ref": REF_PREFIX + name}


def game_schemas() -> dict[str, Schema]:
    """By name."""
    schemas: dict[str, Schema] = {}
    schemas["HouseRules"] = _schema_of(every_house_rule(), schemas)
    for body in (NewCampaign, Claim, NewStaff):
        schemas[body.__name__] = _with_game_fields(_schema_of(body, schemas))
    actions = [
        _action_schema("campaign", name, _schema_of(model, schemas), about_characters=name in CHARACTER_COMMANDS)
        for name, model in (CAMPAIGN_COMMANDS | CHARACTER_COMMANDS | LOG_COMMANDS).items()
    ]
    schemas |= _definition_schemas()
    for rules in Catalogue().values():
        schemas |= _sheet_schemas(rules)
        for name, model in rules.action.items():
            actions.append(_action_schema(rules.name, name, _game_action(model, schemas), about_characters=True))
    schemas |= {action["title"]: action for action in actions}
    schemas["Command"] = {"anyOf": [ref(action["title"]) for action in actions]}
    return schemas


def _schema_of(model: Any, schemas: dict[str, Schema]) -> Schema:
    """The model's own schema. Those that it refers to are added to `schemas`."""
    schema = TypeAdapter(model).json_schema(ref_template=REF_PREFIX + "{model}")
    schemas.update(schema.pop("$defs", {}))
    return schema


def _definition_schemas() -> dict[str, Schema]:
    """Its parts are named Definition-NAME, since `Answer` and others are taken."""
    schema = TypeAdapter(Definition).json_schema(ref_template=REF_PREFIX + "Definition-{model}")
    return {f"Definition-{name}": part for name, part in schema.pop("$defs").items()} | {"Definition": schema}


def _game_action(action: type[Action], schemas: dict[str, Schema]) -> Schema:
    """With who did it and with what, and with dice for its amount."""
    schema = _schema_of(action, schemas)
    fields = _schema_of(Credit, schemas)["properties"] | schema.get("properties", {})
    if action.rolls_amount():
        fields["amount"] = {"anyOf": [fields["amount"], DICE_SCHEMA, _schema_of(Pool, schemas)]}
    return schema | {"properties": fields}


def _action_schema(system: str, action: str, schema: Schema, *, about_characters: bool) -> Schema:
    """An action's own fields, with those that every command has."""
    common: Schema = {"action": {"const": action}, "command_id": COMMAND_ID}
    if about_characters:
        common |= {"character": CHARACTER, "characters": CHARACTERS}
    return _with_game_fields(
        schema
        | {
            "title": f"{system}.{action}",
            "properties": common | schema.get("properties", {}),
            "required": ["action", *schema.get("required", [])],
        }
    )


def _with_game_fields(schema: Schema) -> Schema:
    """A model types these fields loosely, since their real shape depends on the games."""
    exact = {
        "sheet": {"anyOf": [*(ref(f"Sheet-{name}") for name in Catalogue()), OWN_SHEET, {"type": "null"}]},
        "game": ref("Definition"),
        "games": {"type": "array", "items": ref("Definition"), "maxItems": MOST_GAMES},
        "house_rules": ref("HouseRules"),
        "system": {
            "anyOf": [{"enum": list(Catalogue())}, {"type": "string", "description": "One of the campaign's `games`."}]
        },
    }
    return schema | {"properties": {name: exact.get(name, field) for name, field in schema["properties"].items()}}


def _sheet_schemas(rules: RuleSet) -> dict[str, Schema]:
    """The fields of a sheet that a user writes, and the schemas that they refer to, named SYSTEM-NAME."""
    sheet = TypeAdapter(rules.sheet).json_schema(ref_template=f"{REF_PREFIX}{rules.name}-{{model}}")
    fields = {spec.name: sheet["properties"][spec.name] for spec in specs(rules.sheet)}
    parts = {f"{rules.name}-{name}": part for name, part in sheet.get("$defs", {}).items()}
    used = {name: part for name, part in parts.items() if repr(REF_PREFIX + name) in repr(fields)}
    return {f"Sheet-{rules.name}": {"type": "object", "properties": fields, "additionalProperties": False}, **used}
