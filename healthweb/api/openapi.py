"""What routes tell the OpenAPI document that FastAPI cannot see for itself, and the finished document."""

from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.openapi.utils import get_openapi

from healthweb.api.answers import Refusal
from healthweb.api.game_schemas import Schema, game_schemas, ref

Responses = dict[int | str, dict[str, Any]]

REFUSALS: Responses = {
    401: {"model": Refusal, "description": "`bad_key`"},
    403: {"model": Refusal, "description": "`forbidden`"},
    404: {"model": Refusal, "description": "`not_found`"},
    409: {
        "model": Refusal,
        "description": "`refused`, `name_taken`, `seat_taken`, `undo_conflict` or `command_id_reused`",
    },
    413: {"model": Refusal, "description": "`too_large`"},
    422: {"model": Refusal, "description": "`invalid` or `unknown_action`"},
    429: {"model": Refusal, "description": "`rate_limited`, with Retry-After"},
    503: {"model": Refusal, "description": "`unavailable`: the database cannot be used now"},
}
BYTES = {"schema": {"type": "string", "format": "binary"}}
TAKES_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": BYTES}}}
"""The `openapi_extra` of a route that reads an upload."""


def takes_json(schema_name: str) -> Schema:
    """The `openapi_extra` of a route that reads a JSON body."""
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": ref(schema_name)}}}}


def gives_file(*media_types: str) -> Responses:
    """The `responses` of a route that answers with a file."""
    return {200: {"content": dict.fromkeys(media_types, BYTES)}}


def api_router(responses: Responses = REFUSALS) -> APIRouter:
    return APIRouter(prefix="/api", responses=responses, generate_unique_id_function=lambda route: route.name)


def build_document(api: FastAPI) -> Schema:
    document = get_openapi(title="Healthweb", version=version("healthweb"), routes=api.routes)
    document["components"]["schemas"] |= game_schemas()
    for operations in document["paths"].values():
        for operation in operations.values():
            if "security" in operation:
                operation["security"].insert(0, {})  # FastAPI cannot say that the key is optional
    return document
