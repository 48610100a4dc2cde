"""The OpenAPI document. Each action's schema is made from its declaration, and named SYSTEM.ACTION."""

import inspect
import re
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter
from fastapi.routing import APIRoute
from pydantic import TypeAdapter

from healthweb.api import answers
from healthweb.campaign.dispatch import CAMPAIGN_COMMANDS, CHARACTER_COMMANDS, LOG_COMMANDS
from healthweb.campaign.house_rules import every_house_rule
from healthweb.campaign.state import MOST_CHARACTERS
from healthweb.engine.fields import specs
from healthweb.rules import rule_sets

Schema = dict[str, Any]

COMMAND = "Command"
REFUSALS = {
    401: "`bad_key`",
    403: "`forbidden`",
    404: "`not_found`",
    409: "`refused`, `name_taken`, `seat_taken`, `undo_conflict` or `command_id_reused`",
    413: "`too_large`",
    422: "`invalid` or `unknown_action`",
    429: "`rate_limited`, with Retry-After",
    503: "`unavailable`: the database cannot be used now",
}
NAMED = {"type": "string", "minLength": 1, "description": "A character's id or name."}
BYTES = {"type": "string", "format": "binary"}


@dataclass(frozen=True)
class Shape:
    """What a route takes and gives: each a type, the name of a schema, or a media type for plain bytes."""

    takes: Any = None
    gives: Any = None
    query: dict[str, Schema] = field(default_factory=dict)


def shape(takes: Any = None, gives: Any = None, **query: Schema) -> dict[str, Any]:
    """For a route's `openapi_extra`."""
    return {"shape": Shape(takes, gives, query)}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


class _Schemas(dict[str, Schema]):
    def of(self, model: Any) -> Schema:
        """The model's own schema. What it refers to is kept here."""
        schema = TypeAdapter(model).json_schema(ref_template="#/components/schemas/{model}")
        self.update(schema.pop("$defs", {}))
        return schema

    def content(self, what: Any) -> Schema:
        if isinstance(what, str) and "/" in what:
            return {media: {"schema": BYTES} for media in what.split()}
        name = what if isinstance(what, str) else what.__name__
        if name not in self:
            self[name] = self.of(what)
        return {"application/json": {"schema": _ref(name)}}

    def add_action(self, group: str, action: str, model: Any, *, about_characters: bool) -> Schema:
        schema: Schema = self.of(model) | {"title": f"{group}.{action}"}
        common: Schema = {
            "action": {"const": action},
            "command_id": {"type": "string", "minLength": 1, "maxLength": 64},
        }
        if about_characters:
            item = {"anyOf": [NAMED, {"type": "object", "required": ["character"], "properties": {"character": NAMED}}]}
            several = {"type": "array", "items": item, "minItems": 1, "maxItems": MOST_CHARACTERS}
            common |= {"character": NAMED, "characters": several}
        schema["properties"] = common | schema.get("properties", {})
        schema["required"] = ["action", *schema.get("required", [])]
        self[schema["title"]] = self._filled_in(schema)
        return _ref(schema["title"])

    def _filled_in(self, schema: Schema) -> Schema:
        """Fields whose real shape depends on the games."""
        exact = {
            "sheet": {"anyOf": [*(_ref(f"Sheet-{name}") for name in rule_sets()), {"type": "null"}]},
            "house_rules": _ref("HouseRules"),
            "system": {"enum": list(rule_sets())},
        }
        for name in exact.keys() & schema.get("properties", {}).keys():
            schema["properties"][name] = exact[name]
        return schema

    def add_games(self) -> None:
        self["HouseRules"] = self.of(every_house_rule())
        actions = [
            self.add_action("campaign", name, model, about_characters=name in CHARACTER_COMMANDS)
            for name, model in (CAMPAIGN_COMMANDS | CHARACTER_COMMANDS | LOG_COMMANDS).items()
        ]
        for rules in rule_sets().values():
            whole = TypeAdapter(rules.sheet).json_schema(ref_template=f"#/components/schemas/{rules.name}-{{model}}")
            written = {spec.name: whole["properties"][spec.name] for spec in specs(rules.sheet)}
            self[f"Sheet-{rules.name}"] = {"type": "object", "properties": written, "additionalProperties": False}
            used = {name: part for name, part in whole.get("$defs", {}).items() if f"-{name}'" in str(written)}
            self.update({f"{rules.name}-{name}": part for name, part in used.items()})
            actions += [self.add_action(rules.name, *named, about_characters=True) for named in rules.action.items()]
        self[COMMAND] = {"anyOf": actions}

    def operation(self, route: APIRoute) -> Schema:
        described: Shape = (route.openapi_extra or {})["shape"]
        in_path = re.findall(r"{(\w+)}", route.path)
        success: Schema = {"description": "Done."} | (
            {"content": self.content(described.gives)} if described.gives else {}
        )
        refusal = self.content(answers.Refusal)
        refusals = REFUSALS if in_path or described.takes else {}
        operation = {
            "operationId": route.name,
            "description": inspect.cleandoc(route.description),
            "security": [{}, {"key": []}] if in_path else [],
            "parameters": [
                *({"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in in_path),
                *({"name": name, "in": "query", "schema": schema} for name, schema in described.query.items()),
            ],
            "responses": {str(route.status_code or 200): success}
            | {str(status): {"description": words, "content": refusal} for status, words in refusals.items()},
        }
        if described.takes:
            operation["requestBody"] = {"required": True, "content": self.content(described.takes)}
            if isinstance(described.takes, type):
                self._filled_in(self[described.takes.__name__])
        return operation


def document(*routers: APIRouter) -> Schema:
    schemas, paths = _Schemas(), {}
    schemas.add_games()
    for route in (route for router in routers for route in router.routes):
        if isinstance(route, APIRoute):
            paths.setdefault(route.path, {})[min(route.methods or ["GET"]).lower()] = schemas.operation(route)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Healthweb", "version": version("healthweb")},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    }
