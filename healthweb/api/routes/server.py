"""About the server itself: its health, and the description of its API."""

from typing import Any

from fastapi import Request
from typing_extensions import TypeAliasType

from healthweb.api.answers import Health
from healthweb.api.dependencies import Service
from healthweb.api.openapi import REFUSALS, api_router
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
