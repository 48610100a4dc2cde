"""About the server itself: its health, and the description of its API."""

from typing import Any

from fastapi import Request
from typing_extensions import TypeAliasType

from healthweb.api.answers import Health, ShippedGame
from healthweb.api.dependencies import Service
from healthweb.api.openapi import REFUSALS, api_router
from healthweb.data_games.shipped import shipped
from healthweb.rules import rule_sets
from healthweb.service.health import check_database

Document = TypeAliasType("dict", dict[str, Any])  # pyright: ignore[reportGeneralTypeIssues] # its published schema name

router = api_router({})


@router.get("/health", responses={503: REFUSALS[503]})
async def health(service: Service) -> Health:
    """Whether the server is ready and its database answers."""
    await check_database(service)
    return {"status": "ok"}


# Not `async`, so that the first call builds the document in a thread.
@router.get("/openapi.json", response_model=Document)
def describe_api(request: Request) -> dict[str, Any]:
    """This document."""
    return request.app.openapi()


@router.get("/games", response_model=list[ShippedGame])
async def list_games() -> list[dict[str, Any]]:
    """The games that this server comes with."""
    coded = [{"name": rules.name, "title": rules.title} for rules in rule_sets().values()]
    return coded + [
        {"name": game.name, "title": game.label, "definition": game.written()} for game in shipped().values()
    ]
